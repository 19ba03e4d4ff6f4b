#include "image/blocks/flat_colors.hpp"
#include "image/blocks/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "image/blocks/encode_kernel.cpp"
#include <hwy/foreach_target.h>

#include "image/blocks/channel_encoder-inl.hpp"
#include "image/blocks/color_encoder-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mingl::HWY_NAMESPACE {

void encode_lanes(PixelFormat format, Quality quality, const Texels& texels, std::byte* stored) {
    constexpr int red = 0;
    constexpr int green = 8;
    constexpr int alpha = 24;
    switch (format) {
    case PixelFormat::dxt1:
    case PixelFormat::dxt1a:
        store_blocks(encode_colors(texels, format, quality), stored);
        break;
    case PixelFormat::dxt3:
        store_blocks(encode_explicit_alpha(texels), encode_colors(texels, format, quality), stored);
        break;
    case PixelFormat::bc4:
        store_blocks(encode_channel(texels, red, quality), stored);
        break;
    case PixelFormat::bc5:
        store_blocks(encode_channel(texels, red, quality), encode_channel(texels, green, quality),
                     stored);
        break;
    default:
        store_blocks(encode_channel(texels, alpha, quality), encode_colors(texels, format, quality),
                     stored);
    }
}

void encode_row(PixelFormat format, Quality quality, const Texel* rows, std::size_t blocks,
                std::byte* stored) {
    const std::size_t block_bytes = layout_of(format).block_bytes;
    for (std::size_t block = 0; block < blocks; block += hn::Lanes(Floats())) {
        Texels texels;
        load_texels(rows + block * block_side, blocks * block_side, texels);
        encode_lanes(format, quality, texels, stored + block * block_bytes);
    }
}

}  // namespace mingl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mingl {

HWY_EXPORT(encode_row);

void encode_blocks(PixelFormat format, Quality quality, const Texel* texels, std::size_t blocks,
                   std::byte* stored) {
    HWY_DYNAMIC_DISPATCH(encode_row)(format, quality, texels, blocks, stored);
}

}  // namespace mingl
#endif
