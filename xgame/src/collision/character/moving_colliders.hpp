#pragma once

#include "collision/character/character_solver.hpp"

namespace xgame::detail {

/// The metres that a collider can go in a tick, beyond what was expected, without having been
/// teleported: 100 m/s, but no less than 1 m for the sake of very short ticks.
[[nodiscard]] inline double max_travel(double seconds) {
    return glm::max(100.0 * seconds, 1.0);
}

/// What has happened round a character since its last tick.
struct ColliderMotion {
    std::uint64_t since;  ///< The colliders' revision at that tick.
    Collider floor;       ///< What it stood on, or null.
    Vector carry;         ///< How far that floor takes it.
    double max_travel;    ///< A collider that went further, relative to the floor, was teleported.
};

/// Returns where the floor carries the feet, and where fast colliders push them.
[[nodiscard]] Vector follow_colliders(const CharacterSolver& solver, const Vector& feet,
                                      const ColliderMotion& motion);

}  // namespace xgame::detail
