#pragma once

#include <mingl/image.hpp>

#include <span>

// Runs of uncompressed pixels as floats.

namespace mingl {

/// Integers are scaled to 0 to 1. Missing channels are 0, and missing alpha is 1.
void read_pixels(PixelFormat format, const std::byte* stored, std::span<glm::vec4> values);

/// Integers are clamped and rounded to the nearest, and NaN becomes 0 in them.
void write_pixels(PixelFormat format, std::span<const glm::vec4> values, std::byte* stored);

/// The same two, but the floats are in linear light if the format is sRGB.
void read_light(PixelFormat format, const std::byte* stored, std::span<glm::vec4> values);
void write_light(PixelFormat format, std::span<const glm::vec4> values, std::byte* stored);

}  // namespace mingl
