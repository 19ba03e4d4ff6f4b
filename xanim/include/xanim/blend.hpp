#pragma once

// Mixing poses. Every function throws if the skeletons differ or a weight is not finite, and lets
// its result be one of its inputs.

#include <xanim/joint_mask.hpp>
#include <xanim/pose.hpp>

namespace xanim {

struct WeightedPose {
    const Pose* pose = nullptr;  ///< Not owned. Null throws.
    float weight = 1.0F;         ///< From 0 to a million.
    JointMask mask{};            ///< Multiplies the weight.
};

/// The weighted mean of any number of poses. Where the weights add up to less than 1 the rest pose
/// makes up the difference. Rotations take the short arc, and never jump as the weights change.
void blend(std::span<const WeightedPose> poses, Pose& result);

/// Moves `pose` part of the way to `target`. The weight is clamped to between 0 and 1.
void blend_towards(const Pose& target, float weight, Pose& pose, const JointMask& mask = {});

/// What `add` must add to `reference` to make `pose`.
void difference(const Pose& pose, const Pose& reference, Pose& result);

/// Adds part of a difference to `pose`. Positions and morph weights are summed, scales multiply,
/// and a joint turns about its own axes. The weight is clamped to between 0 and 1.
void add(const Pose& difference, float weight, Pose& pose, const JointMask& mask = {});

}  // namespace xanim
