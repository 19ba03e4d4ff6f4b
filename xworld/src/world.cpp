#include <xworld/world.hpp>

#include <xcore/profile.hpp>

#include "bad_objects.hpp"
#include "built_in_types.hpp"
#include "levels/level_library.hpp"
#include "loaders.hpp"
#include "simulation/simulation.hpp"
#include "world_state.hpp"

#include <algorithm>

namespace xworld {
namespace {

template <typename Work>
void run_forgiving(World& world, const Work& work) {
    try {
        work();
    } catch (const std::exception& error) {
        if (!detail::forgives(world, error)) {
            throw;
        }
    }
}

}  // namespace

detail::WorldState::WorldState() = default;
detail::WorldState::~WorldState() = default;

World::World(const WorldOptions& options)
    : random(options.seed), state_(std::make_unique<detail::WorldState>()) {
    state_->options = options;
    detail::set_up_assets(assets, options);
    detail::add_built_in_types(objects);
    state_->simulation = std::make_unique<detail::Simulation>(*this);
    static_cast<void>(detail::library_of(*this));  // It must hear of a restored save.
}

// The objects go while the rest is whole, since a component's destructor may use the world.
World::~World() {
    state_->extensions.clear();
    objects.clear();
    state_->each_system([](System& system) { system.world_ = nullptr; });
}

void World::tick(const xgame::Tick& tick) {
    if (!std::isfinite(tick.seconds) || tick.seconds < 0.0F) {
        xcore::reject("a tick cannot last ", tick.seconds, " seconds");
    }
    if (state_->is_ticking) {
        xcore::reject("World::tick was called during a tick");
    }
    const xcore::ProfileScope scope("World");
    const auto clear = [](bool* flag) { *flag = false; };
    const std::unique_ptr<bool, decltype(clear)> ticking(&state_->is_ticking, clear);
    *ticking = true;
    detail::Simulation& simulation = *state_->simulation;
    const auto run = [&](Stage stage) {
        state_->each_system([&](System& system) {
            if (system.stage_ == stage && (system.runs_on_replica_ || !is_replica())) {
                run_forgiving(*this, [&] { system.tick(tick); });
            }
        });
    };

    std::erase(state_->systems, nullptr);
    assets.update();
    state_->each_extension([this](detail::Extension& extension) { extension.before_tick(*this); });
    run(Stage::first);
    // So the handlers see the same whether or not a save has just swept and updated the world.
    simulation.hierarchy.kill_orphans();
    objects.sweep();
    simulation.names.update();
    simulation.update();
    if (!is_replica()) {
        objects.tick(tick);
    }
    run(Stage::rules);
    run(Stage::steering);
    simulation.move_characters(tick.seconds);
    run(Stage::physics);
    if (!is_replica()) {
        simulation.run_triggers();
    }
    simulation.animations.tick(tick.seconds);

    simulation.hierarchy.kill_orphans();
    objects.sweep();
    simulation.outlines.drop_unused();
    ++state_->ticks;
    state_->seconds += tick.seconds;
    run(Stage::last);
    state_->teleported.clear();
}

std::uint64_t World::ticks() const {
    return state_->ticks;
}

double World::seconds() const {
    return state_->seconds;
}

bool World::is_replica() const {
    return state_->is_replica;
}

Object World::find(std::string_view name) {
    return state_->simulation->names.find(name);
}

Object World::get(std::string_view name) {
    return state_->simulation->names.get(name);
}

Transform World::world_transform(Object object) const {
    return state_->simulation->placements.of(object);
}

void World::set_world_transform(Object object, const Transform& transform) {
    if (!is_valid(transform)) {
        xcore::reject("the transform for ", detail::title_of(objects, object), " is not finite");
    }
    const auto* parent = objects.find<const Parent>(object);
    const Transform local = parent != nullptr && objects.alive(parent->object)
                                ? detail::relative_to(world_transform(parent->object), transform)
                                : transform;
    if (auto* own = objects.find<Transform>(object)) {
        *own = local;
    } else {
        objects.add(object, local);
    }
}

void World::teleport(Object object, const Transform& transform) {
    set_world_transform(object, transform);
    detail::Simulation& simulation = *state_->simulation;
    simulation.hierarchy.update_links();
    simulation.hierarchy.collect(object, state_->family);
    for (const Object moved : state_->family) {
        state_->teleported.push_back(moved);
        simulation.solids.mark_teleported(moved);
        if (auto* character = objects.find<Character>(moved)) {
            character->placed_at.reset();
            character->state = {};
        }
    }
}

std::span<const Object> World::teleported() const {
    return state_->teleported;
}

std::vector<Object> World::children(Object object) {
    detail::Hierarchy& hierarchy = state_->simulation->hierarchy;
    hierarchy.update_links();
    const std::span<const Object> below = hierarchy.children(object);
    std::vector<Object> sorted(below.begin(), below.end());
    std::ranges::sort(sorted, {}, [this](Object child) { return objects.id_of(child); });
    return sorted;
}

void World::kill(Object object) {
    detail::Hierarchy& hierarchy = state_->simulation->hierarchy;
    hierarchy.update_links();
    hierarchy.collect(object, state_->family);
    std::ranges::sort(state_->family, {}, [this](Object one) { return objects.id_of(one); });
    for (const Object dying : state_->family) {
        objects.kill(dying);
    }
}

void World::update_solids() {
    state_->simulation->update();
}

xgame::Collider World::collider_of(Object object) const {
    return state_->simulation->solids.collider_of(object);
}

Object World::object_of(xgame::Collider collider) const {
    return state_->simulation->solids.object_of(collider);
}

std::optional<ObjectHit> World::raycast(const xcore::Ray& ray, float max_distance,
                                        const xgame::CollisionFilter& filter) {
    update_solids();
    const auto hit = solids.raycast(ray, max_distance, filter);
    return hit ? std::optional(ObjectHit{*hit, object_of(hit->collider)}) : std::nullopt;
}

std::shared_ptr<xcore::HeightField> World::height_field(Object object) {
    update_solids();
    return std::as_const(*this).height_field(object);
}

std::shared_ptr<xcore::HeightField> World::height_field(Object object) const {
    return state_->simulation->terrains.field_of(object);
}

std::optional<ColliderGeometry> collider_geometry(World& world, Object object, bool convex) {
    const auto* collider = world.objects.find<const Collider>(object);
    if (collider == nullptr) {
        return std::nullopt;
    }
    std::shared_ptr<detail::Outline> used;
    return detail::make_geometry(world.objects, object, *collider, convex,
                                 world.state().simulation->outlines, used);
}

}  // namespace xworld
