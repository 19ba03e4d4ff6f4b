// Decodes BC7, as the chapter on BPTC in the Khronos Data Format Specification describes it.

#include "image/blocks/bptc.hpp"
#include "image/pixel_layout.hpp"

namespace mingl {
namespace {

using namespace bptc;

enum class LowBit { none, per_endpoint, per_subset };

struct Mode {
    int subsets;
    int partition_bits;
    int rotation_bits;
    int index_choice_bits;
    int color_bits;
    int alpha_bits;
    LowBit low_bit;
    int index_bits;
    int second_index_bits;
};

constexpr std::array<Mode, 8> modes{{
    {3, 4, 0, 0, 4, 0, LowBit::per_endpoint, 3, 0},
    {2, 6, 0, 0, 6, 0, LowBit::per_subset, 3, 0},
    {3, 6, 0, 0, 5, 0, LowBit::none, 2, 0},
    {2, 6, 0, 0, 7, 0, LowBit::per_endpoint, 2, 0},
    {1, 0, 2, 1, 5, 6, LowBit::none, 2, 3},
    {1, 0, 2, 0, 7, 8, LowBit::none, 2, 2},
    {1, 0, 0, 0, 7, 7, LowBit::per_endpoint, 4, 0},
    {2, 6, 0, 0, 5, 5, LowBit::per_endpoint, 2, 0},
}};

using Endpoints = std::array<glm::ivec4, 6>;

Endpoints read_endpoints(BitReader& bits, const Mode& mode) {
    Endpoints storage{};
    const std::span endpoints(storage.data(), 2 * mode.subsets);
    glm::ivec4 width(glm::ivec3(mode.color_bits), mode.alpha_bits);
    for (int channel = 0; channel < 4; ++channel) {
        for (glm::ivec4& endpoint : endpoints) {
            endpoint[channel] = bits.take(width[channel]);
        }
    }
    if (mode.low_bit != LowBit::none) {
        width += 1;
        int low = 0;
        for (std::size_t index = 0; index < endpoints.size(); ++index) {
            if (mode.low_bit == LowBit::per_endpoint || index % 2 == 0) {
                low = bits.take(1);
            }
            endpoints[index] = endpoints[index] << 1 | low;
        }
    }
    for (glm::ivec4& endpoint : endpoints) {
        endpoint = endpoint << (8 - width);
        endpoint = endpoint | endpoint >> width;
        if (mode.alpha_bits == 0) {
            endpoint.a = 255;
        }
    }
    return storage;
}

std::array<Texel, block_texels> decode(const std::byte* stored) {
    std::array<Texel, block_texels> texels{};
    const int mode_number = std::countr_zero(static_cast<std::uint8_t>(stored[0]));
    if (mode_number >= std::ssize(modes)) {
        return texels;  // A reserved mode is clear black.
    }
    const Mode& mode = modes[mode_number];
    BitReader bits(stored);
    bits.take(mode_number + 1);
    const Partition partition{mode.subsets, bits.take(mode.partition_bits)};
    const int rotation = bits.take(mode.rotation_bits);
    const bool swapped_indices = bits.take(mode.index_choice_bits) != 0;
    const Endpoints endpoints = read_endpoints(bits, mode);
    Weights color = read_weights(bits, mode.index_bits, partition);
    Weights alpha =
        mode.second_index_bits != 0 ? read_weights(bits, mode.second_index_bits, partition) : color;
    if (swapped_indices) {
        std::swap(color, alpha);
    }
    for (int texel = 0; texel < block_texels; ++texel) {
        const glm::ivec4* pair = &endpoints[2 * partition.subset_of(texel)];
        const glm::ivec4 weight(glm::ivec3(color[texel]), alpha[texel]);
        glm::ivec4 value = (pair[0] * (64 - weight) + pair[1] * weight + 32) >> 6;
        if (rotation != 0) {
            std::swap(value.a, value[rotation - 1]);
        }
        texels[texel] = Texel(value);
    }
    return texels;
}

}  // namespace

void decode_bc7_block(const std::byte* stored, Texel* texels, std::size_t pitch) {
    const auto block = decode(stored);
    for (int y = 0; y < block_side; ++y) {
        std::copy_n(&block[y * block_side], block_side, texels + y * pitch);
    }
}

}  // namespace mingl
