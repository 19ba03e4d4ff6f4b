// Decodes signed BC4 and BC5, as the chapter on RGTC in the Khronos Data Format Specification
// describes them: a channel has two ends, and three bits for each texel pick a value between them.

#include "image/blocks/wide_blocks.hpp"

#include <cmath>
#include <cstring>

namespace mingl {
namespace {

std::array<float, block_texels> read_signed_channel(const std::byte* stored) {
    const auto end = [stored](int index) { return static_cast<std::int8_t>(stored[index]); };
    std::array<float, 8> values{0, 0, 0, 0, 0, 0, -1, 1};
    for (const int index : {0, 1}) {
        values[index] = std::max(static_cast<float>(end(index)) / 127.0F, -1.0F);
    }
    const int steps = end(0) > end(1) ? 7 : 5;
    for (int step = 1; step < steps; ++step) {
        values[step + 1] =
            glm::mix(values[0], values[1], static_cast<float>(step) / static_cast<float>(steps));
    }
    std::uint64_t picks = 0;
    std::memcpy(&picks, stored + 2, 6);
    std::array<float, block_texels> texels{};
    for (float& texel : texels) {
        texel = values[picks & 7U];
        picks >>= 3U;
    }
    return texels;
}

glm::u16vec4 to_unsigned_texel(const glm::vec3& value) {
    return {glm::round((value * 0.5F + 0.5F) * float{UINT16_MAX}), UINT16_MAX};
}

}  // namespace

WideBlock decode_signed_bc4(const std::byte* stored) {
    WideBlock texels{};
    std::ranges::transform(read_signed_channel(stored), texels.begin(),
                           [](float x) { return to_unsigned_texel({x, -1, -1}); });
    return texels;
}

WideBlock decode_signed_bc5(const std::byte* stored) {
    WideBlock texels{};
    std::ranges::transform(
        read_signed_channel(stored), read_signed_channel(stored + 8), texels.begin(),
        [](float x, float y) {
            return to_unsigned_texel({x, y, std::sqrt(std::max(1.0F - x * x - y * y, 0.0F))});
        });
    return texels;
}

}  // namespace mingl
