#include "image/blocks/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "image/blocks/decode_kernel.cpp"
#include <hwy/foreach_target.h>

#include "image/blocks/block_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mingl::HWY_NAMESPACE {

constexpr int alpha_shift = 24;
constexpr int opaque = ~0x00FFFFFF;

using Palette = std::array<Int, 4>;

// Adds the channel that has `Bits` bits from bit `First` of each endpoint.
template <int First, int Bits>
HWY_INLINE void add_to_palette(Int endpoints, Mask four_colors, int shift, Palette& palette) {
    const Float start = expand<Bits>(to_float(bit_field<First, Bits>(endpoints)));
    const Float end = expand<Bits>(to_float(bit_field<First + 16, Bits>(endpoints)));
    const Float step = (end - start) * hn::IfThenElse(four_colors, splat(1.0F / 3), splat(0.5F));
    const std::array values{start, end, start + step, hn::IfThenElseZero(four_colors, end - step)};
    for (std::size_t index = 0; index < palette.size(); ++index) {
        const Int value = hn::NearestInt(values[index]);
        palette[index] = hn::Or(palette[index], hn::ShiftLeftSame(value, shift));
    }
}

// Leaves alpha at 0 unless the format is a DXT1.
void decode_colors(const Words& block, PixelFormat format, Texels& texels) {
    const bool is_dxt1 = format == PixelFormat::dxt1 || format == PixelFormat::dxt1a;
    const Int limit = is_dxt1 ? bit_field<16, 16>(block.low) : splat(-1);
    const Mask four_colors = hn::RebindMask(Floats(), hn::Gt(bit_field<0, 16>(block.low), limit));
    const Int alpha = splat(is_dxt1 ? opaque : 0);
    Palette palette{alpha, alpha, alpha, alpha};
    if (format == PixelFormat::dxt1a) {
        palette[3] = select(four_colors, alpha, splat(0));
    }
    add_to_palette<11, 5>(block.low, four_colors, 0, palette);
    add_to_palette<5, 6>(block.low, four_colors, 8, palette);
    add_to_palette<0, 5>(block.low, four_colors, 16, palette);
    Int indices = block.high;
    for (Int& texel : texels) {
        const auto odd = hn::TestBit(indices, splat(1));
        texel = hn::IfThenElse(hn::TestBit(indices, splat(2)),
                               hn::IfThenElse(odd, palette[3], palette[2]),
                               hn::IfThenElse(odd, palette[1], palette[0]));
        indices = hn::ShiftRight<2>(indices);
    }
}

// Adds a BC4 block as the byte that starts at bit `shift`.
void add_channel(const Words& block, int shift, Texels& texels) {
    const Float start = to_float(bit_field<0, 8>(block.low));
    const Float end = to_float(bit_field<8, 8>(block.low));
    const Float steps = hn::IfThenElse(hn::Gt(start, end), splat(7.0F), splat(5.0F));
    const Float step = (end - start) / steps;
    Int indices = hn::Or(bit_field<16, 16>(block.low), hn::ShiftLeft<16>(block.high));
    for (int texel = 0; texel < block_texels; ++texel) {
        if (texel == block_texels / 2) {
            indices = hn::ShiftRight<8>(block.high);
        }
        const Float index = to_float(bit_field<0, 3>(indices));
        const Float extreme = hn::IfThenElseZero(hn::Eq(index, splat(7.0F)), splat(255.0F));
        Float value = hn::MulAdd(index - splat(1.0F), step, start);
        value = hn::IfThenElse(hn::Gt(index, steps), extreme, value);
        value = hn::IfThenElse(hn::Eq(index, splat(0.0F)), start, value);
        value = hn::IfThenElse(hn::Eq(index, splat(1.0F)), end, value);
        texels[texel] = hn::Or(texels[texel], hn::ShiftLeftSame(hn::NearestInt(value), shift));
        indices = hn::ShiftRight<3>(indices);
    }
}

void add_explicit_alpha(const Words& block, Texels& texels) {
    for (int texel = 0; texel < block_texels; ++texel) {
        const Int word = texel < block_texels / 2 ? block.low : block.high;
        const Int code = bit_field<0, 4>(hn::ShiftRightSame(word, texel % 8 * 4));
        const Int alpha = hn::Or(code, hn::ShiftLeft<4>(code));
        texels[texel] = hn::Or(texels[texel], hn::ShiftLeft<alpha_shift>(alpha));
    }
}

void decode_lanes(PixelFormat format, const std::byte* stored, Texels& texels) {
    Words first;
    Words second;
    switch (format) {
    case PixelFormat::dxt1:
    case PixelFormat::dxt1a:
        load_blocks(stored, first);
        decode_colors(first, format, texels);
        break;
    case PixelFormat::dxt3:
        load_blocks(stored, first, second);
        decode_colors(second, format, texels);
        add_explicit_alpha(first, texels);
        break;
    case PixelFormat::bc4:
        load_blocks(stored, first);
        texels.fill(splat(opaque));
        add_channel(first, 0, texels);
        break;
    case PixelFormat::bc5:
        load_blocks(stored, first, second);
        texels.fill(splat(opaque));
        add_channel(first, 0, texels);
        add_channel(second, 8, texels);
        break;
    default:
        load_blocks(stored, first, second);
        decode_colors(second, format, texels);
        add_channel(first, alpha_shift, texels);
    }
}

void decode_row(PixelFormat format, const std::byte* stored, std::size_t blocks, Texel* rows) {
    const std::size_t block_bytes = layout_of(format).block_bytes;
    for (std::size_t block = 0; block < blocks; block += hn::Lanes(Floats())) {
        Texels texels;
        decode_lanes(format, stored + block * block_bytes, texels);
        store_texels(texels, rows + block * block_side, blocks * block_side);
    }
}

}  // namespace mingl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mingl {

HWY_EXPORT(decode_row);

void decode_blocks(PixelFormat format, const std::byte* stored, std::size_t blocks, Texel* texels) {
    HWY_DYNAMIC_DISPATCH(decode_row)(format, stored, blocks, texels);
}

}  // namespace mingl
#endif
