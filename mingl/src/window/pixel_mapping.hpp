#pragma once

#include <xcore/geometry/math.hpp>

namespace mingl::detail {

/// A cursor position in the back buffer's pixels. Systems report it in the window's own units,
/// which on macOS and Wayland are larger than pixels.
[[nodiscard]] inline glm::vec2 to_pixels(glm::dvec2 cursor, glm::ivec2 window_size,
                                         glm::ivec2 buffer_size) {
    if (window_size.x <= 0 || window_size.y <= 0) {
        return glm::vec2(cursor);
    }
    return glm::vec2(cursor * glm::dvec2(buffer_size) / glm::dvec2(window_size));
}

}  // namespace mingl::detail
