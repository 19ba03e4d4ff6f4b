#pragma once

#include <xgfx/text_layout.hpp>

namespace xgfx::detail {

/// Where an anchor is in its block, from (0, 0) at the top left to (1, 1).
[[nodiscard]] inline glm::vec2 share_of(Anchor anchor) {
    const int index = static_cast<int>(anchor);
    return glm::vec2(glm::ivec2(index % 3, index / 3)) / 2.0F;
}

}  // namespace xgfx::detail
