#pragma once

#include <xcore/geometry/math.hpp>

#include <cstdint>
#include <vector>

namespace xgfx::detail {

/// How much of each pixel a glyph covers, top row first.
struct GlyphBitmap {
    glm::ivec2 offset{0};  ///< From the pen on the baseline to the top left corner; Y is down.
    glm::ivec2 size{0};
    std::vector<std::uint8_t> coverage{};
    int scale = 1;  ///< A glyph that was too large has been drawn this many times smaller.
};

/// A clear bitmap that holds the box between two corners.
[[nodiscard]] inline GlyphBitmap bitmap_round(glm::vec2 lower, glm::vec2 upper) {
    const glm::ivec2 offset(glm::floor(lower));
    const glm::ivec2 size = glm::ivec2(glm::ceil(upper)) - offset;
    return {offset, size, std::vector<std::uint8_t>(static_cast<std::size_t>(size.x) * size.y)};
}

}  // namespace xgfx::detail
