#pragma once

#include "collision/character/contact_list.hpp"
#include "collision/character/ground_detector.hpp"

namespace xgame::detail {

/// Where a move leaves the feet, and what they are on.
struct MoveResult {
    Vector feet;
    std::optional<GroundContact> ground;
    /// The part of the move that only put the feet on a step or back on the ground. It is no part
    /// of the character's velocity.
    Vector snap{0.0};
};

/// The moves that a character's tick is made of. All are swept, each has a bounded loop, and each
/// adds what it touches to the contact list.
class CharacterSolver {
public:
    CharacterSolver(const Colliders& colliders, const CharacterOptions& options,
                    ContactList& contacts)
        : capsule_{colliders, options.filter, options.radius, options.height},
          detector_(capsule_, options),
          options_(options),
          contacts_(contacts) {}

    [[nodiscard]] const CapsuleQuery& capsule() const { return capsule_; }
    [[nodiscard]] ContactList& contacts() const { return contacts_; }

    /// Moves along whatever is in the way.
    [[nodiscard]] Vector slide(Vector feet, const Vector& move,
                               const IgnoreCollider& ignore = {}) const;
    /// Moves out of what it overlaps, as far as there is room.
    [[nodiscard]] Vector depenetrate(Vector feet) const;
    /// Moves down, and off what is too steep, until it stands on something.
    [[nodiscard]] MoveResult descend(Vector feet, double drop) const;
    /// Moves on to ground within the snap distance, if there is any.
    [[nodiscard]] MoveResult snap_to_ground(const Vector& feet) const;
    /// Makes a horizontal move through the air, which gains no height on steep slopes.
    [[nodiscard]] Vector fly(const Vector& feet, const Vector& move) const;
    /// Lays a horizontal move, well under the radius, along the ground and over steps.
    [[nodiscard]] MoveResult walk(const Vector& feet, const GroundContact& ground,
                                  const Vector& move) const;

private:
    struct GroundSlide {
        Vector feet;
        ClipPlanes walls;  // What it met that is neither ground nor a step.
        bool met_step = false;
    };

    [[nodiscard]] GroundSlide slide_on_ground(Vector feet, Vector ground_normal, const Vector& move,
                                              ClipPlanes planes, double highest_step) const;
    [[nodiscard]] MoveResult land(const Vector& feet, double drop, double max_shift) const;
    [[nodiscard]] MoveResult step_up(const Vector& feet, const GroundContact& ground,
                                     const Vector& move, const ClipPlanes& walls) const;

    CapsuleQuery capsule_;
    GroundDetector detector_;
    const CharacterOptions& options_;
    ContactList& contacts_;
};

}  // namespace xgame::detail
