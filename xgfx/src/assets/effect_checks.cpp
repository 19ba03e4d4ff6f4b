#include "assets/effect_checks.hpp"

namespace xgfx::detail {

void check(const Effects& effects) {
    check(effects.ambient_occlusion.value_or(AmbientOcclusion()));
    check(effects.reflections.value_or(Reflections()));
    check(effects.motion_blur.value_or(MotionBlur()));
}

}  // namespace xgfx::detail
