// Without a prefab, nobody can tell which of an instance's values are overrides. So what the level
// says of such an instance is held back from the blueprint and kept word for word, and the prefab's
// stand-in gets an empty object for each one that the level refers to.

#include "levels/prefab_copies.hpp"

#include "levels/level_library.hpp"
#include "levels/node_components.hpp"
#include "levels/prefab_survey.hpp"

#include <xworld/components/identity.hpp>

#include <xcore/fields/standard_types.hpp>
#include <xcore/log.hpp>

namespace xworld::detail {

// NOLINTBEGIN(misc-use-internal-linkage): `type_of` finds them by their argument.
void describe(xcore::FieldTable<LevelFile::Override>& table) {
    table.field("path", &LevelFile::Override::path)
        .field("components", &LevelFile::Override::components);
}

void describe(xcore::FieldTable<LevelFile::Entry>& table) {
    using Entry = LevelFile::Entry;
    table.field("id", &Entry::id)
        .field("is_numbered", &Entry::is_numbered)
        .field("name", &Entry::name)
        .field("parent", &Entry::parent)
        .field("parent_part", &Entry::parent_part)
        .field("prefab", &Entry::prefab)
        .field("components", &Entry::components)
        .field("overrides", &Entry::overrides);
}

void describe(xcore::FieldTable<LevelFile>& table) {
    table.field("path", &LevelFile::path)
        .field("bytes", &LevelFile::bytes)
        .field("is_model", &LevelFile::is_model)
        .field("is_stand_in", &LevelFile::is_stand_in)
        .field("entries", &LevelFile::entries)
        .field("namesakes", &LevelFile::namesakes);
}
// NOLINTEND(misc-use-internal-linkage)

namespace {

/// Maps each missing prefab to the paths of the objects in it that are referred to.
using MissingPrefabs = std::map<std::string, std::set<std::string>>;

// Leaves the entry its name and its place, and returns the rest as `UnknownData::components`.
Value hold_back(LevelFile::Entry& entry) {
    Value held = Value::Map();
    Value given = std::exchange(entry.components, Value::Map());
    for (auto& [name, value] : given.as_map()) {
        const bool is_identity = (name == "name" || name == "parent") && !value.is_null();
        if (is_identity || name == "transform") {
            entry.components[name] = value;
        }
        if (!is_identity) {
            held[name] = std::move(value);
        }
    }
    Value& overrides = held["overrides"] = Value::Map();
    for (const LevelFile::Override& change : std::exchange(entry.overrides, {})) {
        overrides[change.path].merge(change.components);
    }
    return held;
}

std::set<std::string> references_of(const World& world, const LevelFile& level) {
    std::set<std::string> paths;
    const auto note = [&](const Value& name) {
        paths.insert(name.is_text() ? name.as_text() : ".");
        return xcore::AnyHandle();
    };
    const xcore::References references{{}, note};
    const ComponentReading reading{world.objects, world.assets.files(), level, references,
                                   [](const auto& /*subject*/, const auto& /*explain*/) {}};
    const auto scan = [&](const Value& components) {
        try {
            Blueprint::Node scratch;
            lay_components(scratch, components.is_null() ? Value::Map() : components, reading);
        } catch (const xcore::Error&) {
            return;  // The blueprint's builder reports it, and says where it is.
        }
    };
    for (const LevelFile::Entry& entry : level.entries) {
        scan(entry.components);
        for (const LevelFile::Override& change : entry.overrides) {
            scan(change.components);
        }
    }
    return paths;
}

void find_wanted_parts(const World& world, const LevelFile& level, MissingPrefabs& missing) {
    const auto want = [&](const LevelFile::Entry& instance, const std::string& part) {
        if (const auto found = missing.find(instance.prefab);
            found != missing.end() && !part.empty()) {
            found->second.insert(part);
        }
    };
    std::map<std::string, const LevelFile::Entry*> by_name;
    for (const LevelFile::Entry& entry : std::span(level.entries).subspan(1)) {
        by_name.emplace(entry.name, &entry);
        by_name[entry.id] = &entry;
        want(level.entries[entry.parent], entry.parent_part);
    }
    for (const std::string& path : references_of(world, level)) {
        const std::size_t slash = path.find('/');
        const auto head = by_name.find(path.substr(0, slash));
        if (head == by_name.end() && path != ".") {
            want(level.entries[0], path);
        } else if (head != by_name.end() && slash != std::string::npos) {
            want(*head->second, path.substr(slash + 1));
        }
    }
}

}  // namespace

void PrefabCopies::add(LevelFile file) {
    const std::string path = file.path;
    copies_[path] = xcore::to_value(file);
    files_[path] = std::make_shared<LevelFile>(std::move(file));
    blueprints_.clear();
}

std::shared_ptr<const LevelFile> PrefabCopies::file(const std::string& path) {
    if (const auto known = files_.find(path); known != files_.end()) {
        return known->second;
    }
    if (const Value* copy = copies_.find(path)) {
        return files_[path] = std::make_shared<LevelFile>(xcore::from_value<LevelFile>(*copy));
    }
    auto read = level_file_of(world_, level_source(world_, path));
    copies_[path] = xcore::to_value(*read);
    return files_[path] = std::move(read);
}

BlueprintSources PrefabCopies::sources(std::set<std::string>* warned) {
    return {world_.objects, world_.assets.files(),
            [this](const std::string& path) { return file(path); }, warned};
}

std::shared_ptr<const Blueprint> PrefabCopies::blueprint(const std::string& path) {
    std::shared_ptr<const Blueprint>& known = blueprints_[path];
    if (!known) {
        known = std::make_shared<Blueprint>(make_blueprint(file(path), sources()));
    }
    return known;
}

Blueprint PrefabCopies::expand(LevelFile level, std::set<std::string>* warned) {
    return make_blueprint(std::make_shared<LevelFile>(std::move(level)), sources(warned));
}

// Returns the error if the prefab, or one inside it, has no file. Other errors show later.
std::optional<std::string> PrefabCopies::find_missing(const std::string& path) const {
    const auto read = [this](const std::string& inner) {
        return level_file_of(world_, level_source(world_, inner));
    };
    try {
        LevelFiles all;
        static_cast<void>(
            read_prefabs(read(path), {world_.objects, world_.assets.files(), read}, all));
    } catch (const xcore::Error& error) {
        if (error.code() == xcore::ErrorCode::not_found) {
            return error.what();
        }
    }
    return std::nullopt;
}

Blueprint PrefabCopies::expand_leniently(LevelFile level, bool warns) {
    MissingPrefabs missing;
    std::set<std::string> checked{""};
    for (const LevelFile::Entry& entry : level.entries) {
        const auto error =
            checked.insert(entry.prefab).second ? find_missing(entry.prefab) : std::nullopt;
        if (error) {
            missing[entry.prefab] = {};
        }
        if (error && warns) {
            xcore::log(xcore::LogLevel::warning,
                       xcore::concat(level.path, ": ", *error, " (the instances of ", entry.prefab,
                                     " are kept, but not shown)"));
        }
    }
    if (!missing.empty()) {
        find_wanted_parts(world_, level, missing);
    }
    std::map<std::string, Value> held;
    for (LevelFile::Entry& entry : level.entries) {
        if (missing.contains(entry.prefab)) {
            held[entry.id] = hold_back(entry);
        }
    }
    for (const auto& [path, parts] : missing) {
        LevelFile stand_in{.path = path, .is_stand_in = true, .entries = {{}}};
        for (const std::string& part : parts) {
            stand_in.entries.push_back({.id = part});
        }
        add(std::move(stand_in));
    }
    std::set<std::string> warned;
    Blueprint blueprint = expand(std::move(level), warns ? &warned : nullptr);
    for (Blueprint::Node& node : blueprint.nodes) {
        if (const auto kept = held.find(node.path); kept != held.end()) {
            component_of<UnknownData>(node).components = std::move(kept->second);
        }
    }
    return blueprint;
}

bool PrefabCopies::is_stale() {
    return std::ranges::any_of(copies_.as_map(), [this](const Value::Member& copy) {
        const bool is_missing = find_missing(copy.name).has_value();
        if (is_missing || copy.value.at("is_stand_in").as_bool()) {
            return is_missing != copy.value.at("is_stand_in").as_bool();
        }
        return xcore::to_value(*level_file_of(world_, level_source(world_, copy.name))) !=
               copy.value;
    });
}

}  // namespace xworld::detail
