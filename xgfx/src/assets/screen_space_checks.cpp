#include <xcore/error.hpp>

#include "assets/effect_checks.hpp"

namespace xgfx::detail {
namespace {

void check_metres(float metres, std::string_view name) {
    if (!std::isfinite(metres) || metres <= 0.0F) {
        xcore::reject(name, " is ", metres, " metres; it must be finite and above 0");
    }
}

void check_share_above_zero(float share, std::string_view name) {
    if (!(share > 0.0F && share <= 1.0F)) {
        xcore::reject(name, " is ", share, "; it must be above 0 and at most 1");
    }
}

}  // namespace

void check(const AmbientOcclusion& occlusion) {
    check_metres(occlusion.radius, "the ambient occlusion's radius");
    if (!(occlusion.strength >= 0.0F && occlusion.strength <= 8.0F)) {
        xcore::reject("the ambient occlusion's strength is ", occlusion.strength,
                      ", not from 0 to 8");
    }
}

void check(const Reflections& reflections) {
    check_metres(reflections.max_distance, "the reflections' max_distance");
    check_metres(reflections.thickness, "the reflections' thickness");
    check_share_above_zero(reflections.max_roughness, "the reflections' max_roughness");
}

void check(const MotionBlur& blur) {
    if (!(blur.shutter >= 0.0F && blur.shutter <= 1.0F)) {
        xcore::reject("the motion blur's shutter is ", blur.shutter, " seconds, not from 0 to 1");
    }
    check_share_above_zero(blur.max_length, "the motion blur's max_length");
}

void check(const ReflectionBillboardDesc& billboard) {
    check_metres(billboard.size.x, "the width in the reflection billboard's size");
    check_metres(billboard.size.y, "the height in the reflection billboard's size");
    const glm::vec4& color = billboard.color;
    if (!xcore::is_finite(color) || glm::any(glm::lessThan(color, glm::vec4(0.0F))) ||
        color.a > 1.0F) {
        xcore::reject("the reflection billboard's color is (", color.r, ", ", color.g, ", ",
                      color.b, ", ", color.a,
                      "); each part must be finite and at least 0, and alpha at most 1");
    }
    if (billboard.image.is_cube()) {
        xcore::reject("the reflection billboard's image is a cube map");
    }
}

}  // namespace xgfx::detail
