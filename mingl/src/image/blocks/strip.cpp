#include "image/blocks/strip.hpp"

#include "image/pixel_layout.hpp"

#include <cmath>

namespace mingl {
namespace {

constexpr std::size_t group_width = block_group * block_side;
constexpr std::size_t most_block_bytes = 16;

}  // namespace

Strip::Strip(int width)
    : width_(width),
      blocks_((width + group_width - 1) / group_width * block_group),
      pitch_(blocks_ * block_side),
      texels_(pitch_ * block_side),
      stored_(blocks_ * most_block_bytes) {}

void Strip::decode(PixelFormat format, const std::byte* stored) {
    if (linear_twin(format) == PixelFormat::bc7) {
        for (int x = 0; x < width_; x += block_side) {
            decode_bc7_block(stored + byte_size(format, {x, 1}), &texels_[x], pitch_);
        }
        return;
    }
    std::copy_n(stored, byte_size(format, {width_, 1}), stored_.begin());
    decode_blocks(linear_twin(format), stored_.data(), blocks_, texels_.data());
}

void Strip::encode(PixelFormat format, Quality quality, std::byte* stored) {
    encode_blocks(linear_twin(format), quality, texels_.data(), blocks_, stored_.data());
    std::copy_n(stored_.begin(), byte_size(format, {width_, 1}), stored);
}

void Strip::pad(int rows) {
    const int period = (width_ - 1) % block_side + 1;
    for (int y = 0; y < rows; ++y) {
        for (std::size_t x = width_; x < pitch_; ++x) {
            row(y)[x] = row(y)[x - period];
        }
    }
    for (int y = rows; y < block_side; ++y) {
        std::copy_n(row(y - rows), pitch_, row(y));
    }
}

void Strip::pack_normals() {
    // Red is 1, so that a shader can take X as red times alpha from this and from an XYZ map.
    for (Texel& texel : texels_) {
        texel = Texel(255, texel.g, 0, texel.r);
    }
}

void Strip::unpack_normals() {
    constexpr float middle = 127.5F;
    for (Texel& texel : texels_) {
        const glm::vec2 across = glm::vec2(texel.a, texel.g) - middle;
        const float z = std::sqrt(std::max(middle * middle - glm::dot(across, across), 0.0F));
        texel = Texel(texel.a, texel.g, z + middle + 0.5F, 255);
    }
}

}  // namespace mingl
