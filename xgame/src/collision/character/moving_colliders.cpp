// Continuous collision with moving colliders, by relative motion. Seen from a collider that has
// moved, it is the character that came the other way. So the capsule is swept against the collider
// where that is now, from where it would be had it moved along. What is left of the sweep at a hit
// pushes the character along the normal. Slow colliders cannot reach the capsule's axis in one
// tick, and are left to depenetration.

#include "collision/character/moving_colliders.hpp"

namespace xgame::detail {

Vector follow_colliders(const CharacterSolver& solver, const Vector& feet,
                        const ColliderMotion& motion) {
    const CapsuleQuery& capsule = solver.capsule();
    const Colliders& colliders = capsule.colliders;
    const Vector center = feet + up * (capsule.height / 2);
    const auto fast_travel = [&](Collider collider) -> std::optional<Vector> {
        const Vector travel = colliders.travel(collider, motion.since, center);
        const bool is_fast = glm::length(travel) > capsule.radius / 2 &&
                             glm::distance(travel, motion.carry) <= motion.max_travel;
        return is_fast && collider != motion.floor ? std::optional(travel) : std::nullopt;
    };
    const auto is_moving = [&](Collider collider) {
        return collider == motion.floor || fast_travel(collider);
    };
    Vector end = solver.slide(feet, motion.carry, std::cref(is_moving));
    if (colliders.revision() == motion.since) {
        return end;
    }

    // A collider's way is taken to be straight. The sweep is of a thinner capsule, so that another
    // character who really went round this one does not push it.
    const double inset = 0.2 * capsule.radius;
    const CapsuleQuery inner{colliders, capsule.filter, capsule.radius - inset,
                             capsule.height - 2 * inset};
    const auto push_by = [&](Collider pusher) {
        const std::optional<Vector> travel = fast_travel(pusher);
        if (!travel) {
            return;
        }
        const auto is_other = [pusher](Collider collider) { return collider != pusher; };
        const Vector relative = end - feet - *travel;
        if (const auto hit =
                inner.sweep(feet + *travel + up * inset, relative, std::cref(is_other))) {
            const Vector& normal = hit->contact.normal;
            const double depth = -glm::dot(relative, normal) * (1.0 - hit->time);
            solver.contacts().add(*hit);
            end = solver.slide(end, normal * depth, std::cref(is_moving));
        }
    };
    // A push up a slope or along a wall falls short, so it is repeated.
    const Vector half_size(capsule.radius, capsule.height / 2, capsule.radius);
    const SweptBox nearby(center + motion.carry, half_size + motion.max_travel, Vector(0.0));
    for (int iteration = 0; iteration < max_slide_iterations; ++iteration) {
        const Vector before = end;
        colliders.search_moved(nearby, motion.since, capsule.filter, std::cref(push_by));
        if (glm::distance(before, end) < skin_width) {
            break;
        }
    }
    return end;
}

}  // namespace xgame::detail
