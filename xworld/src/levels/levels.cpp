#include <xworld/levels.hpp>

#include "levels/instances.hpp"
#include "levels/level_library.hpp"

#include <xworld/collider_geometry.hpp>
#include <xworld/components/identity.hpp>

#include <xcore/profile.hpp>
#include <xgame/change_tracker.hpp>

namespace xworld {
namespace {

using detail::library_of;

void check_placement(const World& world, std::string_view path, const LevelOptions& options) {
    if (!xcore::is_valid(options.transform)) {
        xcore::reject(path,
                      " cannot be placed by a transform that is not finite or has no rotation");
    }
    if (options.parent && !world.objects.alive(options.parent)) {
        xcore::fail(xcore::ErrorCode::invalid_handle, path,
                    " cannot be placed below a dead object");
    }
}

std::vector<Object> place_blueprint(World& world, const detail::Blueprint& blueprint,
                                    const LevelOptions& options) {
    std::vector<Object> objects = detail::instantiate(world, blueprint);
    const auto* own = world.objects.find<const Transform>(objects[0]);
    Transform placed = own != nullptr ? combine(options.transform, *own) : options.transform;
    // Through the type, so that change trackers need not watch it.
    world.objects.move_in(objects[0], placed);
    if (options.parent) {
        Parent parent{options.parent};
        world.objects.move_in(objects[0], parent);
    }
    return objects;
}

Object announce_spawned(World& world, std::span<const Object> objects) {
    for (const Object object : objects) {
        world.objects.send(object, Spawned{objects[0]});
    }
    return objects[0];
}

// Indexes the parts from the first `find_part` on, so a game that never asks pays nothing.
class PartFinder final : public detail::Extension {
public:
    Object find(World& world, Object instance, std::string_view id) {
        before_tick(world);
        const auto [first, last] = parts_.equal_range({instance, std::string(id)});
        const auto found = std::find_if(first, last, [&](const auto& entry) {
            return detail::is_at_or_below(world.objects, entry.second, instance);
        });
        return found != last ? found->second : Object();
    }

    void before_tick(World& world) override {
        if (!tracker_) {
            tracker_.emplace(world.objects);
        }
        tracker_->update([this](Object object, const Part* now, const Part* before) {
            if (before != nullptr) {
                const auto [first, last] = parts_.equal_range({before->instance, before->id});
                const auto own = std::find_if(
                    first, last, [object](const auto& entry) { return entry.second == object; });
                parts_.erase(own, own == last ? own : std::next(own));
            }
            if (now != nullptr && now->instance) {
                parts_.emplace(std::pair(now->instance, now->id), object);
            }
        });
    }

private:
    std::optional<xgame::ChangeTracker<Part>> tracker_;
    std::multimap<std::pair<Object, std::string>, Object> parts_;
};

}  // namespace

void describe(xcore::FieldTable<Instance>& table) {
    table.name("instance")
        .internal()
        .field("file", &Instance::file, {.edited = false, .replicated = true});
}

void describe(xcore::FieldTable<Part>& table) {
    table.name("part_of")
        .internal()
        .field("instance", &Part::instance, {.edited = false, .replicated = true})
        .field("id", &Part::id, {.edited = false, .replicated = true});
}

Object load_level(World& world, std::string_view path, const LevelOptions& options) {
    const xcore::ProfileScope scope("Load level");
    const auto blueprint = library_of(world).fresh_blueprint(world, path);
    check_placement(world, path, options);
    const std::vector<Object> objects = place_blueprint(world, *blueprint, options);
    world.update_solids();
    return announce_spawned(world, objects);
}

void unload_level(World& world, Object level) {
    if (world.objects.alive(level)) {
        world.kill(level);
        world.update_solids();
        library_of(world).forget_unused(world);
    }
}

Object spawn(World& world, std::string_view prefab, const Transform& transform, Object parent) {
    const auto blueprint = library_of(world).blueprint(world, prefab);
    check_placement(world, prefab, {transform, parent});
    return announce_spawned(world, place_blueprint(world, *blueprint, {transform, parent}));
}

Object spawn_prepared(World& world, std::string_view prefab, const LevelOptions& options,
                      const std::function<void(Object root)>& prepare) {
    const auto blueprint = library_of(world).blueprint(world, prefab);
    check_placement(world, prefab, options);
    const std::vector<Object> objects = place_blueprint(world, *blueprint, options);
    try {
        prepare(objects[0]);
    } catch (...) {
        world.kill(objects[0]);
        throw;
    }
    return announce_spawned(world, objects);
}

Object find_part(World& world, Object instance, std::string_view path) {
    if (!world.objects.alive(instance)) {
        return {};
    }
    const std::size_t slash = path.find('/');
    const Object part =
        world.state().extension<PartFinder>().find(world, instance, path.substr(0, slash));
    return slash == std::string_view::npos ? part : find_part(world, part, path.substr(slash + 1));
}

void reload_levels(World& world) {
    world.assets.reload();
    library_of(world).refresh(world);
}

}  // namespace xworld
