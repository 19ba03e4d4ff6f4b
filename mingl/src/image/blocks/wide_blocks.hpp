#pragma once

// The block formats that are no `PixelFormat`, and are decoded to 16 bits a channel as they load.

#include "image/blocks/kernels.hpp"

namespace mingl {

using WideBlock = std::array<glm::u16vec4, block_texels>;

/// Each gives texels of `rgba16f`.
[[nodiscard]] WideBlock decode_bc6h(const std::byte* stored);
[[nodiscard]] WideBlock decode_signed_bc6h(const std::byte* stored);

/// Each gives texels of `rgba16`, in which 0 to 1 stands for -1 to 1 as in any normal map. Those
/// of BC5 have in blue the Z that gives them unit length.
[[nodiscard]] WideBlock decode_signed_bc4(const std::byte* stored);
[[nodiscard]] WideBlock decode_signed_bc5(const std::byte* stored);

}  // namespace mingl
