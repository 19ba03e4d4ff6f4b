#include <xgfx/effects.hpp>

namespace xgfx {

Effects Effects::cinematic() {
    return {.ambient_occlusion = AmbientOcclusion(),
            .bloom = Bloom(),
            .tone_curve = ToneCurve::filmic,
            .antialiasing = true,
            .dithering = true};
}

}  // namespace xgfx
