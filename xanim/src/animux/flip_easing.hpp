#pragma once

#include "poses/pose_layout.hpp"

namespace xanim::detail {

/// Turns the flips of a lasting blend into quick turns.
///
/// A blend takes the short arc between its rotations, and as two pass 180 degrees apart the short
/// arc changes sides. No blend can be both continuous and always on the short arc. So the flip is
/// taken up by an offset for that joint, which then shrinks to nothing, as in inertialization
/// (Bollo, "Inertialization: High-Performance Animation Transitions in Gears of War", 2018).
class FlipEasing {
public:
    /// Allocates, the first time.
    void make_room(const SkeletonData& skeleton);

    /// Room for the pose in which every rotation keeps its way round.
    [[nodiscard]] float* unflipped() { return unflipped_.data(); }
    /// Takes up the joints in which `pose` differs from that. Says whether there were any.
    bool absorb_flips(std::span<const float> pose);

    void advance(double seconds) { seconds_ += static_cast<float>(seconds); }
    /// Shrinks the offsets by the time that has passed, and applies what is left of them.
    void apply(std::span<float> pose);
    [[nodiscard]] bool is_active() const { return active_; }
    void reset();

private:
    xcore::CArray<float> unflipped_;
    xcore::CArray<glm::quat> offsets_;  // By joint.
    float seconds_ = 0.0F;
    bool active_ = false;
};

}  // namespace xanim::detail
