#pragma once

#include <mingl/color.hpp>
#include <mingl/window.hpp>
#include <xcore/error.hpp>

namespace test {

[[nodiscard]] inline mingl::Window headless(glm::ivec2 size = {64, 64}) {
    return mingl::Window({.size = size, .headless = true});
}

/// What a linear colour reads back as.
[[nodiscard]] inline glm::vec4 encoded(const glm::vec3& linear, float alpha = 1.0F) {
    return {mingl::linear_to_srgb(linear.r), mingl::linear_to_srgb(linear.g),
            mingl::linear_to_srgb(linear.b), alpha};
}

/// An image from 0xRRGGBBAA values, top row first.
[[nodiscard]] inline mingl::Image image_of(glm::ivec2 size,
                                           const std::vector<std::uint32_t>& pixels,
                                           mingl::PixelFormat format = mingl::PixelFormat::srgba8) {
    xcore::ByteWriter writer(std::endian::big);
    for (const std::uint32_t pixel : pixels) {
        writer.write(pixel);
    }
    return {size, format, writer.bytes()};
}

struct Comparison {
    int covered = 0;          ///< Pixels that are not clear in either picture.
    double overlap = 0.0;     ///< The share of those that are not clear in both.
    double mean_error = 0.0;  ///< Of red, green and blue where both are, from 0 to 255.
};

/// Throws unless both pictures have pixels, one size and four bytes a pixel.
inline void require_comparable(const mingl::Image& first, const mingl::Image& second) {
    const auto bytes = mingl::byte_size(mingl::PixelFormat::srgba8, first.size());
    if (first.size() != second.size() || first.pixels().size() != bytes ||
        second.pixels().size() != bytes) {
        xcore::reject("the pictures differ in size or format");
    }
}

/// Of two pictures on a clear background.
[[nodiscard]] inline Comparison compare(const mingl::Image& first, const mingl::Image& second) {
    require_comparable(first, second);
    const xcore::ByteView left = first.pixels();
    const xcore::ByteView right = second.pixels();
    int either = 0;
    int both = 0;
    int error = 0;
    for (std::size_t pixel = 0; pixel < left.size(); pixel += 4) {
        const bool in_left = left[pixel + 3] != std::byte{0};
        const bool in_right = right[pixel + 3] != std::byte{0};
        either += in_left || in_right ? 1 : 0;
        both += in_left && in_right ? 1 : 0;
        for (std::size_t channel = 0; channel < 3 && in_left && in_right; ++channel) {
            error += std::abs(static_cast<int>(left[pixel + channel]) -
                              static_cast<int>(right[pixel + channel]));
        }
    }
    return {either, static_cast<double>(both) / std::max(either, 1),
            error / (3.0 * std::max(both, 1))};
}

}  // namespace test
