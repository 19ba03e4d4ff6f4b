#pragma once

#include <xgfx/screen_space.hpp>

#include <optional>

namespace xgfx {

/// What is done to a picture besides lighting it. Each effect is off by default, and then costs
/// nothing. They need the `gl3` tier and float targets; other devices draw without them.
struct Effects {
    std::optional<AmbientOcclusion> ambient_occlusion{};
    std::optional<Reflections> reflections{};
    std::optional<MotionBlur> motion_blur{};
};

}  // namespace xgfx
