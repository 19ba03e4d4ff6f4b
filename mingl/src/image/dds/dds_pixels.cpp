#include "image/dds/dds.hpp"
#include "image/pixel_layout.hpp"
#include "image/pixel_rows.hpp"

#include <cstring>
#include <vector>

namespace mingl::dds {
namespace {

void unpack_masked(const Encoding& encoding, xcore::ByteView row, std::span<glm::vec4> values) {
    for (int channel = 0; channel < 4; ++channel) {
        const std::uint32_t mask = encoding.masks[channel];
        if (mask == 0) {
            continue;
        }
        const double scale = 1.0 / mask;
        const std::byte* next = row.data();
        for (glm::vec4& value : values) {
            std::uint32_t word = 0;
            for (int byte = 0; byte < encoding.pixel_bytes; ++byte) {
                word |= std::to_integer<std::uint32_t>(*next++) << (8 * byte);
            }
            value[channel] = static_cast<float>((word & mask) * scale);
        }
    }
}

}  // namespace

void unpack_row(const Encoding& encoding, xcore::ByteView row, std::byte* pixels) {
    std::vector<glm::vec4> values(row.size() / encoding.pixel_bytes, glm::vec4(0, 0, 0, 1));
    unpack_masked(encoding, row, values);
    write_pixels(encoding.format, values, pixels);
    if (encoding.masks == decltype(encoding.masks){}) {
        const std::size_t stride = byte_size(encoding.format, {1, 1});
        for (std::size_t x = 0; x < values.size(); ++x) {
            std::memcpy(pixels + x * stride, &row[x * encoding.pixel_bytes], encoding.pixel_bytes);
        }
    }
}

void unpack_blocks(const Encoding& encoding, const std::byte* blocks, glm::ivec2 size,
                   std::byte* pixels) {
    const std::size_t stride = byte_size(encoding.format, {1, 1});
    for (int top = 0; top < size.y; top += block_side) {
        for (int left = 0; left < size.x; left += block_side, blocks += encoding.pixel_bytes) {
            const WideBlock block = encoding.decode_block(blocks);
            for (int texel = 0; texel < block_texels; ++texel) {
                const int x = left + texel % block_side;
                const int y = top + texel / block_side;
                if (x < size.x && y < size.y) {
                    const std::size_t index = static_cast<std::size_t>(y) * size.x + x;
                    std::memcpy(pixels + index * stride, &block[texel], stride);
                }
            }
        }
    }
}

}  // namespace mingl::dds
