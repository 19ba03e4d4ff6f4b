#pragma once

#include <xanim/clip.hpp>

namespace xanim {

/// A move of the whole model, in the model's space as it was before the move.
struct RootMotion {
    glm::vec3 translation{0.0F};
    float yaw = 0.0F;  ///< Radians about +Y, after the translation.
};

struct RootMotionOptions {
    std::string joint{};    ///< That carries the motion. By default the first whose position moves.
    bool yaw = true;        ///< Whether turning is taken out.
    bool vertical = false;  ///< Whether rising and falling are.
};

/// A clip that stays on the spot, and hands to the game the way that `clip` goes. Throws if there
/// is no such joint, or the motion has been taken out already.
[[nodiscard]] Clip extract_root_motion(const Clip& clip, const RootMotionOptions& options = {});

/// The motion that was taken out of a clip, between two times. Times outside the clip count as
/// further loops. Throws if one is not finite.
[[nodiscard]] RootMotion root_motion(const Clip& clip, float from, float to);

/// Where a model at `transform` is after `motion`.
[[nodiscard]] xcore::Transform moved_by(const xcore::Transform& transform,
                                        const RootMotion& motion);

}  // namespace xanim
