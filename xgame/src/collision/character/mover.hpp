#pragma once

#include "collision/character/surroundings.hpp"

namespace xgame::detail {

/// Where the feet are, and what they are on.
struct Stance {
    Vector feet;
    std::optional<Footing> footing;
};

/// The moves that a character's tick is made of. All are swept, and each has a bounded loop.
class Mover {
public:
    Mover(const Colliders& colliders, const CharacterOptions& options)
        : surroundings_(colliders, options), options_(options) {}

    /// Along whatever is in the way.
    [[nodiscard]] Vector slide(Vector feet, const Vector& move, Collider also_ignore = {}) const;
    /// Out of what it overlaps, as far as there is room.
    [[nodiscard]] Vector escape(Vector feet) const;
    /// Down, and off what is too steep, until it stands on something.
    [[nodiscard]] Stance descend(Vector feet, double drop) const;
    /// On to ground within the snap distance, if there is any.
    [[nodiscard]] Stance settle(const Vector& feet) const;
    /// A level `stride` through the air, which gains no height on steep slopes.
    [[nodiscard]] Vector fly(const Vector& feet, const Vector& stride) const;
    /// A level `stride`, well under the radius, laid along the ground and over steps.
    [[nodiscard]] Stance walk(const Vector& feet, const Footing& footing,
                              const Vector& stride) const;

private:
    struct Glide {
        Vector feet;
        bool blocked = false;
    };

    [[nodiscard]] Glide glide(Vector feet, Vector ground_normal, const Vector& stride) const;
    [[nodiscard]] Stance land(const Vector& feet, double drop, double max_shift) const;
    [[nodiscard]] Stance step_up(const Vector& feet, const Footing& footing,
                                 const Vector& stride) const;

    Surroundings surroundings_;
    const CharacterOptions& options_;
};

}  // namespace xgame::detail
