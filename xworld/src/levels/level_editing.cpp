#include <xworld/level_editing.hpp>

#include "levels/level_layout.hpp"
#include "levels/node_components.hpp"
#include "levels/prefab_copies.hpp"

#include <xworld/components/identity.hpp>
#include <xworld/levels.hpp>

#include <xcore/files/files.hpp>
#include <xcore/profile.hpp>

namespace xworld {
namespace {

using detail::Blueprint;
using detail::LevelLayout;
using detail::PrefabCopies;

PrefabCopies copies_in(World& world, Object root) {
    return PrefabCopies(world, world.objects.get<const EditedLevel>(root).prefabs);
}

// It goes through the type, so that change trackers need not watch the component.
void keep_copies(World& world, Object root, const PrefabCopies& copies) {
    EditedLevel level{copies.copies()};
    world.objects.move_in(root, level);
}

LevelLayout edited_layout(World& world, Object top, PrefabCopies& copies) {
    return {world, top, [&copies](const std::string& path) { return copies.blueprint(path); }};
}

// Gives an object the components of a node, and leaves it the internal ones that no file gives.
void become_node(xgame::Objects& objects, Object object, const Blueprint::Node& node,
                 std::span<const Object> made) {
    for (const xcore::ConstAnyRef component : objects.components_of(object)) {
        const xcore::Type& type = *component.type;
        if (!type.is_internal || &type == &xcore::type_of<UnknownData>() ||
            &type == &xcore::type_of<Instance>()) {
            objects.remove(object, type);
        }
    }
    for (const xcore::Any& component : node.components) {
        objects.move_in(object, detail::copy_for(component.ref(), made).ref());
    }
}

// Makes the blueprint's objects. One of `former` serves the node with its path, or else dies.
Object build_level(World& world, const Blueprint& blueprint, const PrefabCopies& copies,
                   std::map<std::string, Object> former) {
    xgame::Objects& objects = world.objects;
    std::vector<Object> made;
    for (const Blueprint::Node& node : blueprint.nodes) {
        const auto old = former.extract(node.path);
        made.push_back(old ? old.mapped() : objects.spawn());
    }
    for (std::size_t node = 0; node < made.size(); ++node) {
        become_node(objects, made[node], blueprint.nodes[node], made);
    }
    for (const auto& [path, object] : former) {
        objects.kill(object);
    }
    objects.remove<Instance>(made[0]);
    if (const std::string& base = blueprint.nodes[0].prefab; !base.empty()) {
        objects.add(made[0], Instance{base});
    }
    keep_copies(world, made[0], copies);
    return made[0];
}

// The text is loaded on trial, so that no file is replaced by one that does not load.
std::string checked_json(World& world, Object top, const LevelLayout& layout, PrefabCopies& copies,
                         const std::filesystem::path& file) {
    const std::string name = file.empty() ? "the level" : xcore::to_utf8(file);
    std::string json;
    detail::LevelFile parsed = xcore::with_context(name, [&] {
        json = xcore::to_json(detail::write_level(world.objects, top, layout));
        return detail::parse_level(name, json);
    });
    const Blueprint trial = copies.expand(std::move(parsed));
    for (const auto& [path, prefab] : trial.files) {
        std::error_code ignored;
        const auto place = path != name ? world.assets.files().locate(path) : std::nullopt;
        if (place && std::filesystem::equivalent(*place, file, ignored)) {
            xcore::reject(name, " would contain itself, since it has an instance of ", path);
        }
    }
    return json;
}

}  // namespace

void describe(xcore::FieldTable<EditedLevel>& table) {
    table.name("edited_level")
        .internal()
        .field("prefabs", &EditedLevel::prefabs, {.edited = false});
}

Object open_level(World& world, std::string_view json, const OpenLevelOptions& options) {
    const xcore::ProfileScope scope("Open level");
    world.objects.add_types<EditedLevel>();
    // A blueprint lists its files by name, and this one's must not be that of a prefab.
    const std::string name = "'" + options.name + "'";
    PrefabCopies copies(world);
    const Blueprint blueprint = copies.expand_leniently(
        xcore::with_context(name, [&] { return detail::parse_level(name, json); }), options.warns);
    return build_level(world, blueprint, copies, {});
}

std::string level_json(World& world, Object root, const std::filesystem::path& file) {
    const xcore::ProfileScope scope("Write level");
    world.objects.check_types_are_named();
    PrefabCopies copies = copies_in(world, root);
    return checked_json(world, root, edited_layout(world, root, copies), copies, file);
}

Object place_prefab(World& world, Object root, std::string_view prefab) {
    const std::string path = xcore::normal_path(prefab);
    PrefabCopies copies = copies_in(world, root);
    const auto blueprint = copies.blueprint(path);
    for (const auto& [inner, file] : blueprint->files) {
        if (file->is_stand_in) {
            xcore::fail(xcore::ErrorCode::not_found, inner, " or a prefab in it is missing");
        }
    }
    const Object instance = detail::instantiate(world, *blueprint)[0];
    Parent parent{root};
    world.objects.move_in(instance, parent);
    keep_copies(world, root, copies);
    return instance;
}

void extract_prefab(World& world, Object root, Object object, const std::filesystem::path& file,
                    std::string_view prefab) {
    const std::string path = xcore::normal_path(prefab);
    PrefabCopies copies = copies_in(world, root);
    const LevelLayout level = edited_layout(world, root, copies);
    if (object == root || !level.contains(object)) {
        xcore::reject("a prefab is made of an object below the level's root");
    }
    const LevelLayout layout = edited_layout(world, object, copies);
    world.objects.each<const Instance>([&](Object other, const Instance& instance) {
        if (layout.contains(other) && copies.file(instance.file)->is_stand_in) {
            xcore::fail(xcore::ErrorCode::not_found, instance.file,
                        " or a prefab in it is missing");
        }
        if (instance.file == path) {
            xcore::reject("the level has instances of ", path, "; open that file to change it");
        }
    });
    const std::string json = checked_json(world, object, layout, copies, file);
    xcore::write_file(file, xcore::bytes_of(json));

    copies.add(detail::parse_level(path, json));
    keep_copies(world, root, copies);
    for (const auto& [entry, id] : layout.entries()) {
        world.objects.add(entry, Part{object, id});
    }
    // An override cannot make an object an instance, so it leaves the prefab that it came from.
    if (level.item(object).node != 0) {
        world.objects.remove<Part>(object);
    }
    world.objects.add(object, Instance{path});
    if (auto* unknown = world.objects.find<UnknownData>(object)) {
        unknown->components.take("overrides");  // They are the new file's now.
    }
}

// The level is written against the old prefabs and read against the new, just as if it were saved,
// closed and opened.
bool update_prefabs(World& world, Object root) {
    world.assets.reload();
    PrefabCopies before = copies_in(world, root);
    if (!before.is_stale()) {
        return false;
    }
    const LevelLayout layout = edited_layout(world, root, before);
    const std::string json = xcore::to_json(detail::write_level(world.objects, root, layout));
    PrefabCopies after(world);
    const Blueprint blueprint =
        after.expand_leniently(detail::parse_level("the level", json), false);
    std::map<std::string, Object> former;
    for (const Object object : world.objects.all()) {
        if (layout.contains(object)) {
            former[object == root ? "" : layout.path_of(object)] = object;
        }
    }
    build_level(world, blueprint, after, std::move(former));
    return true;
}

}  // namespace xworld
