#pragma once

#include "fbx/fbx_curves.hpp"

#include <functional>

namespace xgfx::importing::fbx {

/// The values that are sampled together for one node. A single number travels in the position's X.
struct Sample {
    glm::dvec3 position{0.0};
    glm::dquat rotation{1.0, 0.0, 0.0, 0.0};
    glm::dvec3 scale{1.0};
    glm::dvec3 helper_scale{1.0};
    double time = 0.0;  ///< Seconds of the file's time.
};

/// Turns a motion that `curves` drive into samples, such that straight lines and short arcs between
/// them follow it closely all through `span`. Two samples at one time make a jump.
[[nodiscard]] std::vector<Sample> sample_motion(const std::function<Sample(double time)>& motion,
                                                std::span<const Curve* const> curves,
                                                const TimeSpan& span, Budget& budget);

}  // namespace xgfx::importing::fbx
