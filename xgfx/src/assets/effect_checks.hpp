#pragma once

#include <xgfx/effects.hpp>

namespace xgfx::detail {

/// Each throws if a number is not finite or is out of its range.
void check(const Effects& effects);
void check(const AmbientOcclusion& occlusion);
void check(const Reflections& reflections);
void check(const MotionBlur& blur);
void check(const ReflectionBillboardDesc& billboard);

}  // namespace xgfx::detail
