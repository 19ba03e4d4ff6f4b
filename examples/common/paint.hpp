#pragma once

#include <mingl/color.hpp>
#include <mingl/image.hpp>

#include <functional>

namespace examples {

/// Gives the linear colour of a picture at a point from (0, 0), its top left, to (1, 1).
using Painter = std::function<glm::vec4(glm::vec2 uv)>;

/// Returns a picture that is made by code. The format is `srgba8`, `rgba8` or `rgba32f`.
[[nodiscard]] mingl::Image paint(glm::ivec2 size, mingl::PixelFormat format, const Painter& color);
/// Returns a square one in `srgba8`.
[[nodiscard]] mingl::Image paint(int size, const Painter& color);

}  // namespace examples
