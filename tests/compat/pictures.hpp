#pragma once

// Small images for the programs that draw.

#include <mingl/image.hpp>
#include <xcore/bytes.hpp>

#include "compat/check.hpp"

#include <cstddef>

namespace compat {

/// `count` pixels of four bytes.
[[nodiscard]] inline xcore::Bytes pixels_of(const glm::vec4& color, int count) {
    xcore::Bytes bytes;
    for (int index = 0; index < 4 * count; ++index) {
        bytes.push_back(static_cast<std::byte>(static_cast<int>(color[index % 4] * 255.0F)));
    }
    return bytes;
}

[[nodiscard]] inline mingl::Image image_of(const glm::vec4& color, glm::ivec2 size = {4, 4},
                                           mingl::PixelFormat format = mingl::PixelFormat::srgba8) {
    return {size, format, pixels_of(color, size.x * size.y)};
}

[[nodiscard]] inline glm::vec4 middle_of(const mingl::Image& image) {
    return image.pixel(image.size() / 2);
}

}  // namespace compat
