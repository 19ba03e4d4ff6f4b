#pragma once

#include <mingl/image.hpp>

namespace xgfx::detail {

/// Between the four nearest texels of an `rgba8` image. `share` is 0 and 1 at its corner texels.
[[nodiscard]] inline glm::vec4 sample_map(const mingl::Image& map, glm::vec2 share) {
    const glm::ivec2 last = map.size() - 1;
    const xcore::ByteView bytes = map.pixels();
    const auto texel = [&](int x, int y) {
        const std::size_t first = 4 * (static_cast<std::size_t>(y) * (last.x + 1) + x);
        const auto channel = [&](std::size_t index) {
            return static_cast<float>(bytes[first + index]);
        };
        return glm::vec4(channel(0), channel(1), channel(2), channel(3)) / 255.0F;
    };
    const glm::vec2 place = glm::clamp(share, 0.0F, 1.0F) * glm::vec2(last);
    const glm::ivec2 lower = place;
    const glm::ivec2 upper = glm::min(lower + 1, last);
    const glm::vec2 between = place - glm::vec2(lower);
    return glm::mix(glm::mix(texel(lower.x, lower.y), texel(upper.x, lower.y), between.x),
                    glm::mix(texel(lower.x, upper.y), texel(upper.x, upper.y), between.x),
                    between.y);
}

}  // namespace xgfx::detail
