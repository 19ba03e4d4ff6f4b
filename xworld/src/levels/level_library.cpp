#include "levels/level_library.hpp"

#include "levels/instances.hpp"

#include <xworld/levels.hpp>

#include <xcore/log.hpp>
#include <xcore/profile.hpp>

namespace xworld::detail {
namespace {

using Blueprints = std::map<std::string, std::shared_ptr<const Blueprint>, std::less<>>;

bool holds_json_level(xcore::AssetSource& source) {
    const std::string path = xcore::to_lower(source.path());
    if (path.ends_with(".gltf") || path.ends_with(".glb") || path.ends_with(".xmodel")) {
        return false;
    }
    if (path.ends_with(".json")) {
        return true;
    }
    const std::string_view text = xcore::text_of(source.bytes());
    const std::size_t start = text.find_first_not_of(" \t\r\n\xEF\xBB\xBF");
    return start == std::string_view::npos || text[start] == '{' || text[start] == '/';
}

LevelSource read_level_source(xcore::AssetSource& source) {
    if (!holds_json_level(source)) {
        return {.model = source.share<xcore::ModelOutline>(source.path())};
    }
    const std::string_view text = xcore::text_of(source.bytes());
    return {.json = xcore::with_context(source.path(), [&] {
                return std::make_shared<LevelFile>(parse_level(source.path(), text));
            })};
}

// An inner instance that its level has updated is left alone.
void update_instances(World& world, const Blueprints& before, const Blueprints& after) {
    xgame::Objects& objects = world.objects;
    const PartIndex parts(objects, objects.all());
    std::set<Object> updated;
    std::vector<std::pair<Object, std::vector<Object>>> added;
    for (const Object root :
         outer_instances_first(objects, objects.owners_of(xcore::type_of<Instance>()))) {
        const auto* instance = objects.find<const Instance>(root);
        const auto old = instance != nullptr ? before.find(instance->file) : before.end();
        const bool is_servers = world.is_replica() && objects.id_of(root) < first_local_id;
        if (old == before.end() || updated.contains(root) || is_servers) {
            continue;
        }
        const Blueprint& now = *after.at(old->first);
        added.emplace_back(root, std::vector<Object>());
        const std::vector<Object> members =
            update_instance(world, root, *old->second, now, parts, added.back().second);
        for (std::size_t node = 1; node < members.size(); ++node) {
            if (!now.nodes[node].prefab.empty()) {
                updated.insert(members[node]);
            }
        }
    }
    world.update_solids();
    for (const auto& [root, newcomers] : added) {
        for (const Object object : newcomers) {
            objects.send(object, Spawned{root});
        }
    }
}

}  // namespace

xcore::Asset<LevelSource> level_source(World& world, std::string_view path) {
    if (!world.assets.has_loader<LevelSource>()) {
        world.assets.add_loader<LevelSource>("level", read_level_source);
    }
    return world.assets.load<LevelSource>(path);
}

std::shared_ptr<const LevelFile> level_file_of(const World& world,
                                               const xcore::Asset<LevelSource>& source) {
    source.wait();
    if (const std::optional<xcore::Error> error = source.error()) {
        throw xcore::Error(*error);
    }
    if (source->json) {
        return source->json;
    }
    return xcore::with_context(source.path(), [&] {
        return std::make_shared<LevelFile>(
            level_of_model(source.path(), *source->model, world.objects));
    });
}

bool LevelLibrary::Record::is_stale(const World& world) const {
    return types_revision != world.objects.types_revision() ||
           std::ranges::any_of(inputs, [](const Input& input) {
               return input.source.revision() != input.revision;
           });
}

void LevelLibrary::build(World& world, const std::string& path, Record& record) {
    const xcore::ProfileScope scope("Read level");
    const std::vector<Input> kept_alive = std::exchange(record.inputs, {});
    record.types_revision = world.objects.types_revision();
    record.has_failed = true;
    const auto read = [&](const std::string& file) {
        const auto stamp = world.assets.files().stamp(xcore::normal_path(file));
        const xcore::Asset<LevelSource> source = level_source(world, file);
        source.wait();
        record.inputs.push_back({source, source.revision(), stamp});
        return level_file_of(world, source);
    };
    try {
        record.blueprint = std::make_shared<Blueprint>(
            make_blueprint(read(path), {world.objects, world.assets.files(), read, &warned_}));
    } catch (const xcore::Error& error) {
        std::string message = error.what();
        for (const Input& input : record.inputs) {
            const std::string guest = world.assets.files().guest_of(input.source.path());
            if (message.find(input.source.path()) != std::string::npos &&
                message.find(guest) == std::string::npos) {
                message += xcore::concat(" (from ", guest, ")");
            }
        }
        xcore::fail(error.code(), message);
    }
    record.has_failed = false;
}

std::shared_ptr<const Blueprint> LevelLibrary::blueprint(World& world, std::string_view path) {
    auto found = records_.find(path);
    if (found == records_.end()) {
        const std::string normal = xcore::normal_path(path);
        found = records_.find(normal);
        if (found == records_.end()) {
            Record record;
            build(world, normal, record);
            return records_.emplace(normal, std::move(record)).first->second.blueprint;
        }
    }
    if (found->second.types_revision == world.objects.types_revision()) {
        return found->second.blueprint;
    }
    refresh(world);
    return blueprint(world, path);
}

std::shared_ptr<const Blueprint> LevelLibrary::fresh_blueprint(World& world,
                                                               std::string_view path) {
    check_files(world);
    const auto found = records_.find(xcore::normal_path(path));
    const auto has_error = [](const Input& input) { return input.source.error().has_value(); };
    if (found == records_.end()) {
        return blueprint(world, path);
    }
    if (const Record& record = found->second; record.has_failed || record.is_stale(world) ||
                                              std::ranges::any_of(record.inputs, has_error)) {
        Record trial;  // An error is thrown before any instance has changed.
        build(world, found->first, trial);
        refresh(world);
    }
    return blueprint(world, path);
}

Blueprint LevelLibrary::trial_blueprint(World& world, LevelFile file) {
    const auto read = [&](const std::string& path) {
        return level_file_of(world, level_source(world, path));
    };
    return make_blueprint(std::make_shared<LevelFile>(std::move(file)),
                          {world.objects, world.assets.files(), read});
}

void LevelLibrary::check_files(World& world) const {
    for (const auto& [path, record] : records_) {
        for (const Input& input : record.inputs) {
            if ((input.stamp && input.stamp->is_fresh) ||
                input.stamp != world.assets.files().stamp(input.source.path())) {
                world.assets.reload();
                return;
            }
        }
    }
}

void LevelLibrary::refresh(World& world) {
    const xcore::ProfileScope scope("Levels");
    if (std::ranges::none_of(records_,
                             [&](const auto& entry) { return entry.second.is_stale(world); })) {
        return;
    }
    Blueprints before;
    Blueprints after;
    for (auto& [path, record] : records_) {
        try {
            if (const std::shared_ptr<const Blueprint> old = record.blueprint;
                record.is_stale(world)) {
                build(world, path, record);
                before[path] = old;
                after[path] = record.blueprint;
            }
        } catch (const xcore::Error& error) {
            xcore::log(xcore::LogLevel::warning,
                       xcore::concat(error.what(), " (the previous version stays in use)"));
        }
    }
    if (!before.empty()) {
        update_instances(world, before, after);
    }
}

void LevelLibrary::forget_unused(const World& world) {
    std::set<std::string_view> used;
    for (const Object root : world.objects.owners_of(xcore::type_of<Instance>())) {
        used.insert(world.objects.get<Instance>(root).file);
    }
    std::erase_if(records_, [&](const auto& entry) {
        return !used.contains(entry.first) && entry.second.blueprint.use_count() == 1;
    });
}

// The restored objects are taken to have been made from the files as they are now.
void LevelLibrary::after_restore(World& world) {
    std::set<std::string> files;
    world.objects.each<const Instance>([&](Object root, const Instance& instance) {
        const auto* part = world.objects.find<const Part>(root);
        if (part == nullptr || !world.objects.alive(part->instance)) {
            files.insert(instance.file);
        }
    });
    forget_unused(world);
    for (const std::string& file : files) {
        try {
            if (!records_.contains(file)) {
                static_cast<void>(blueprint(world, file));
            }
        } catch (const xcore::Error& error) {
            xcore::log(xcore::LogLevel::warning,
                       xcore::concat(error.what(), " (its objects stay as they were saved)"));
        }
    }
}

}  // namespace xworld::detail
