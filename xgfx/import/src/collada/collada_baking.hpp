#pragma once

#include <xcore/geometry/transform.hpp>

#include <functional>
#include <vector>

namespace xgfx::importing::collada {

/// A transform at a time, or just before it, which differs where the motion jumps.
using Motion = std::function<xcore::Transform(float time, bool just_before)>;

struct Sample {
    float time = 0.0F;
    xcore::Transform transform{};
};

/// Keys that follow a motion when they are interpolated linearly. A jump is two keys at one time.
/// `times` rise, and the motion is smooth between them. Without `refines` it is taken for straight.
[[nodiscard]] std::vector<Sample> bake_motion(const Motion& motion, std::span<const float> times,
                                              bool refines);

}  // namespace xgfx::importing::collada
