#pragma once

#include "body_set.hpp"

namespace xgame::detail {

/// What the game does to the colliders round the bodies: what has changed, how fast it moves, and
/// which of them are characters. Its cost follows the changes, and not the size of the level.
class LevelWatch {
public:
    explicit LevelWatch(BodySet& bodies);

    /// These wake the bodies that may have been disturbed. Doing so twice is the same as once.
    void notice_removals();
    void notice_changes();
    void add_pusher(const Pusher& pusher);
    void begin_step(float seconds);
    void end_step();

    /// Returns how a collider moves in this step, at whose end it already is.
    [[nodiscard]] Motion motion_of(Collider collider) const;
    /// Returns null unless the collider is a character in this step.
    [[nodiscard]] const Pusher* pusher(Collider collider) const;
    /// Returns how far beyond its bounds a moving collider can touch a body in this step.
    [[nodiscard]] float reach() const { return reach_; }

private:
    struct SeenField {
        Collider collider;
        std::uint64_t revision = 0;
    };

    void notice(const ColliderLog::Change& change);
    void notice_edits(bool wakes);
    void lift_out_of(const PhysicsAccess::Entry& ground);

    BodySet& bodies_;
    std::vector<SeenField> fields_;
    std::vector<SeenField> next_fields_;
    std::vector<Pusher> pushers_;
    float seconds_ = 0.0F;
    float reach_ = 0.0F;
};

}  // namespace xgame::detail
