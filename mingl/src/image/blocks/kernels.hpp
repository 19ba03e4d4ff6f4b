#pragma once

#include <mingl/image_processing.hpp>

#include <glm/gtc/type_precision.hpp>

// A kernel's texels are four rows, one after the other, that are `blocks` blocks wide. Its formats
// are the linear twins.

namespace mingl {

static_assert(std::endian::native == std::endian::little, "the kernels read bytes as words");

using Texel = glm::u8vec4;

inline constexpr int block_texels = 16;

/// The SIMD kernels take a multiple of this many blocks.
inline constexpr std::size_t block_group = 8;

void decode_blocks(PixelFormat format, const std::byte* stored, std::size_t blocks, Texel* texels);

void encode_blocks(PixelFormat format, Quality quality, const Texel* texels, std::size_t blocks,
                   std::byte* stored);

/// One block, into rows that are `pitch` texels apart.
void decode_bc7_block(const std::byte* stored, Texel* texels, std::size_t pitch);

}  // namespace mingl
