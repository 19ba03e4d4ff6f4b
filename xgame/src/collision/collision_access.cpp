#include <xgame/detail/collision_access.hpp>

#include "collision/character/moving_colliders.hpp"

namespace xgame::detail {

std::uint64_t CollisionAccess::settle(const CollisionWorld& world) {
    return world.colliders().observe();
}

void CollisionAccess::heed_since(CharacterController& character, std::uint64_t revision) {
    if (character.world_revision_) {
        character.world_revision_ = revision;
    }
}

void CollisionAccess::set_motion(CollisionWorld& world, Collider collider,
                                 const std::optional<xcore::Transform>& from) {
    world.colliders().set_motion(collider, from);
}

std::uint32_t CollisionAccess::swap_layers(CollisionWorld& world, Collider collider,
                                           std::uint32_t layers) {
    return world.colliders().swap_layers(collider, layers);
}

// The reach covers fast colliders, and the rays with which the ground detector examines a step.
Surroundings CollisionAccess::surroundings(const CollisionWorld& world, const glm::dvec3& feet,
                                           const CharacterOptions& options, float seconds) {
    const double slope = std::tan(double{options.max_slope} + 1e-4);
    const double steps = glm::clamp(1.0 / slope, 1.5, 10.0) + slope + 2.0;
    const double reach = glm::max(
        max_travel(seconds), options.snap_distance + options.step_height * steps + options.radius);
    const Vector half_size(options.radius, options.height / 2.0, options.radius);
    return world.colliders().surroundings({feet + up * half_size.y, half_size + reach, Vector(0.0)},
                                          options.filter);
}

}  // namespace xgame::detail
