#pragma once

#include <xgfx/light.hpp>

#include <algorithm>
#include <numbers>

namespace xgfx::importing {

/// The intensity of a Blender light whose power is 1: a watt for a lamp, which spreads over a
/// sphere, and a watt on a square metre for a sun. A matt surface needs pi of those to show as 1.
[[nodiscard]] inline float intensity_of_a_watt(LightKind kind) {
    constexpr float pi = std::numbers::pi_v<float>;
    return kind == LightKind::directional ? 1.0F / pi : 1.0F / (4.0F * pi * pi);
}

/// For a light whose file gives no range: where it has fallen to a hundredth of white.
[[nodiscard]] inline float natural_range(const LightDesc& light) {
    const glm::vec3 light_at_one_metre = glm::abs(light.color * light.intensity);
    const float brightest =
        std::max({light_at_one_metre.r, light_at_one_metre.g, light_at_one_metre.b});
    return std::max(10.0F * std::sqrt(brightest), 0.01F);
}

/// Takes angles from the axis, and brings them into the range that a spot light may have.
inline void set_cone(LightDesc& light, float inner, float outer) {
    light.outer_angle = std::clamp(outer, 0.0F, std::numbers::pi_v<float> / 2.0F);
    light.inner_angle = std::clamp(inner, 0.0F, light.outer_angle);
}

}  // namespace xgfx::importing
