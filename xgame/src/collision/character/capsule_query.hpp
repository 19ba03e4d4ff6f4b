#pragma once

#include "collision/world/colliders.hpp"

namespace xgame::detail {

/// Metres that a character keeps between itself and all else.
inline constexpr double skin_width = 0.002;

/// The most surfaces that one sliding move meets.
inline constexpr int max_slide_iterations = 8;

[[nodiscard]] inline Vector horizontal(const Vector& vector) {
    return {vector.x, 0.0, vector.z};
}

/// Whether a move, in metres, is too short to count.
[[nodiscard]] inline bool is_negligible(const Vector& move) {
    return squared(move) < 1e-14;
}

/// Says which colliders a sweep passes through. Pass a lambda through `std::cref`, so that nothing
/// is allocated.
using IgnoreCollider = std::function<bool(Collider)>;

/// Queries of the world with an upright capsule, grown by the skin width and placed by its feet.
struct CapsuleQuery {
    const Colliders& colliders;
    CollisionFilter filter;
    double radius;
    double height;

    /// Finds the first thing in the way, with a time from 0 to 1. What the capsule already touches
    /// or overlaps is in the way only if the move would take it further in.
    [[nodiscard]] std::optional<ColliderImpact> sweep(const Vector& feet, const Vector& move,
                                                      const IgnoreCollider& ignore = {}) const;
    /// Visits the contacts whose distance is at most `limit`.
    void for_each_contact(const Vector& feet, double limit,
                          const std::function<void(const ColliderImpact&)>& visit) const;
    [[nodiscard]] std::optional<ColliderImpact> deepest_overlap(const Vector& feet) const;
};

}  // namespace xgame::detail
