#pragma once

#include <xgame/collision/character_controller.hpp>

#include "collision/world/colliders.hpp"

namespace xgame::detail {

/// Metres that a character keeps between itself and all else.
inline constexpr double skin = 0.002;

/// Metres by which a step or a drop may pass its limit, so that one made to measure counts.
inline constexpr double leeway = 0.001;

[[nodiscard]] inline Vector level_part(const Vector& vector) {
    return {vector.x, 0.0, vector.z};
}

/// What holds a character up.
struct Footing {
    Collider collider;
    Vector point;
    Vector normal;  ///< Of the plane in which it walks on.
    double level;   ///< The height from which steps and drops are measured.
};

/// The world as a character's capsule meets it. Positions are those of the feet.
class Surroundings {
public:
    Surroundings(const Colliders& colliders, const CharacterOptions& options);

    /// The first thing in the way, with a time from 0 to 1. What the capsule already touches or
    /// overlaps is in the way only if the move would take it further in.
    [[nodiscard]] std::optional<ColliderImpact> sweep(const Vector& feet, const Vector& move,
                                                      Collider also_ignore = {}) const;
    [[nodiscard]] std::optional<ColliderImpact> deepest_overlap(const Vector& feet) const;
    /// What the capsule stands on, if anything, given one thing that it touches.
    [[nodiscard]] std::optional<Footing> footing(const Vector& feet,
                                                 const ColliderImpact& touched) const;

    [[nodiscard]] bool is_walkable(const Vector& normal) const { return normal.y >= least_rise_; }

private:
    [[nodiscard]] ConvexShape capsule_at(const Vector& feet) const;
    template <typename Visit>
    void for_each_contact(const Vector& feet, double limit, const Visit& visit) const;
    [[nodiscard]] std::optional<double> ground_below(const Vector& point) const;
    [[nodiscard]] bool is_step(const Vector& feet, const Contact& contact) const;

    const Colliders& colliders_;
    const CharacterOptions& options_;
    double least_rise_;  // The Y of the steepest walkable normal.
};

}  // namespace xgame::detail
