#pragma once

#include <mingl/image_files.hpp>
#include <mingl/image_processing.hpp>

#include "support/catch.hpp"

namespace test {

/// Gives a pixel's four bytes.
using Painter = std::function<glm::ivec4(int x, int y)>;

[[nodiscard]] mingl::Image paint(glm::ivec2 size, const Painter& painter,
                                 mingl::PixelFormat format = mingl::PixelFormat::rgba8);

/// Slow waves in all four channels, under a little noise.
[[nodiscard]] mingl::Image waves(glm::ivec2 size);

/// Every byte is random.
[[nodiscard]] mingl::Image random_image(const mingl::ImageDesc& desc, std::uint64_t seed = 1);

[[nodiscard]] xcore::Bytes bytes(std::initializer_list<int> values);

/// A level of a face as an image of its own.
[[nodiscard]] mingl::Image part_of(const mingl::Image& image, int level, int face = 0);

/// `pixel` from 0 to 255.
[[nodiscard]] glm::ivec4 bytes_at(const mingl::Image& image, glm::ivec2 position);

/// Of any channel of any pixel in the first level, from 0 to 255.
[[nodiscard]] int largest_difference(const mingl::Image& a, const mingl::Image& b);

/// Over the channels from `first` up to `end`.
[[nodiscard]] double psnr(const mingl::Image& a, const mingl::Image& b, int first, int end);

/// Whether every level and face has the same size and bytes.
[[nodiscard]] bool same_pixels(const mingl::Image& a, const mingl::Image& b);

[[nodiscard]] std::vector<mingl::PixelFormat> all_formats();

}  // namespace test
