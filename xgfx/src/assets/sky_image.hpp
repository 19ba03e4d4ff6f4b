#pragma once

#include <xgfx/environment.hpp>

namespace xgfx::detail {

/// A sky's panorama or cube map as the renderer wants it: a cube of finite numbers.
struct SkyImage {
    SkyImage() = default;
    explicit SkyImage(const mingl::Image& image);

    mingl::Image source;
    mingl::Image shown;  ///< What half floats cannot hold is cut off in this one.
    mingl::Image light;  ///< Times `light_scale` this has all of the light, however bright the sun.
    float light_scale = 1.0F;
    Ambient ambient;  ///< The nearest that two colours come to its light.
};

/// The gradient's colour in a direction whose Y is `height`.
[[nodiscard]] glm::vec3 sky_color(const Sky& sky, float height);
/// The nearest that two colours come to the gradient's light.
[[nodiscard]] Ambient ambient_of_gradient(const Sky& sky);

}  // namespace xgfx::detail
