#pragma once

#include <xcore/geometry/math.hpp>

namespace mingl {

/// Pixels, counted from the top left.
struct Rect {
    glm::ivec2 position{0};
    glm::ivec2 size{0};

    friend bool operator==(const Rect&, const Rect&) = default;
};

}  // namespace mingl
