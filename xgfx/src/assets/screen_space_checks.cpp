#include "assets/effect_checks.hpp"

namespace xgfx::detail {

void check(const AmbientOcclusion& /*occlusion*/) {}
void check(const Reflections& /*reflections*/) {}
void check(const MotionBlur& /*blur*/) {}
void check(const ReflectionBillboardDesc& /*billboard*/) {}

}  // namespace xgfx::detail
