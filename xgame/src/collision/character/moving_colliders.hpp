#pragma once

#include "collision/character/character_solver.hpp"

namespace xgame::detail {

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
