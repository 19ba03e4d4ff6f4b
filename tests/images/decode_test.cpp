#include "pictures.hpp"

#include <cstring>

using namespace mingl;
using enum PixelFormat;

namespace {

// The formulas of the S3TC and RGTC specifications, one texel at a time.

std::uint64_t word_at(const std::byte* bytes) {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes, sizeof(word));
    return word;
}

glm::dvec4 from_565(unsigned code) {
    const unsigned red = code >> 11U;
    const unsigned green = code >> 5U & 63U;
    const unsigned blue = code & 31U;
    return {red << 3U | red >> 2U, green << 2U | green >> 4U, blue << 3U | blue >> 2U, 255};
}

glm::dvec4 color_texel(std::uint64_t block, int texel, PixelFormat format) {
    const auto first = static_cast<std::uint16_t>(block);
    const auto second = static_cast<std::uint16_t>(block >> 16U);
    const glm::dvec4 a = from_565(first);
    const glm::dvec4 b = from_565(second);
    const std::size_t index = block >> (32 + 2 * texel) & 3U;
    if (first > second || (format != dxt1 && format != dxt1a)) {
        return std::array{a, b, (2.0 * a + b) / 3.0, (a + 2.0 * b) / 3.0}[index];
    }
    return std::array{a, b, (a + b) / 2.0, glm::dvec4(0, 0, 0, format == dxt1 ? 255 : 0)}[index];
}

double channel_texel(std::uint64_t block, int texel) {
    const double a = static_cast<std::uint8_t>(block);
    const double b = static_cast<std::uint8_t>(block >> 8U);
    const auto index = static_cast<int>(block >> (16 + 3 * texel) & 7U);
    if (index < 2) {
        return index == 0 ? a : b;
    }
    if (a > b) {
        return ((8 - index) * a + (index - 1) * b) / 7;
    }
    return index >= 6 ? 255.0 * (index - 6) : ((6 - index) * a + (index - 1) * b) / 5;
}

glm::dvec4 reference_texel(const Image& image, int x, int y) {
    const PixelFormat format = image.format();
    const std::size_t block_bytes = byte_size(format, {4, 4});
    const std::byte* block =
        &image.pixels()[(y / 4 * ((image.size().x + 3) / 4) + x / 4) * block_bytes];
    const std::uint64_t first = word_at(block);
    const std::uint64_t last = word_at(block + block_bytes - 8);
    const int texel = y % 4 * 4 + x % 4;
    const glm::dvec4 color = color_texel(last, texel, format);
    switch (format) {
    case dxt3:
        return {glm::dvec3(color), 17 * (first >> (4 * texel) & 15U)};
    case dxt5:
        return {glm::dvec3(color), channel_texel(first, texel)};
    case bc4:
        return {channel_texel(first, texel), 0, 0, 255};
    case bc5:
        return {channel_texel(first, texel), channel_texel(last, texel), 0, 255};
    default:
        return color;
    }
}

class Bc7Block {
public:
    explicit Bc7Block(int mode) { put(mode + 1, {1 << mode}); }

    void put(int bits, std::initializer_list<int> values) {
        for (const int value : values) {
            for (int bit = 0; bit < bits; ++bit, ++position_) {
                bytes_.at(position_ / 8) |=
                    static_cast<std::byte>((value >> bit & 1) << position_ % 8);
            }
        }
    }

    [[nodiscard]] glm::ivec4 texel(int index) const {
        return test::bytes_at(Image({4, 4}, bc7, bytes_), {index % 4, index / 4});
    }

private:
    xcore::Bytes bytes_ = xcore::Bytes(16);
    int position_ = 0;
};

}  // namespace

TEST_CASE("random blocks decode to the nearest bytes to the specification's values") {
    const PixelFormat format = GENERATE(dxt1, dxt1a, dxt3, dxt5, bc4, bc5);
    const glm::ivec2 size = GENERATE(glm::ivec2(1, 1), glm::ivec2(7, 2), glm::ivec2(133, 66));
    INFO(to_string(format) << test::describe(size));
    const Image image = test::random_image({size, format});
    test::for_each_simd_target([&] {
        const Image decoded = convert(image, rgba8);
        double worst = 0.0;
        for (int y = 0; y < size.y; ++y) {
            for (int x = 0; x < size.x; ++x) {
                const glm::dvec4 miss = glm::abs(glm::dvec4(test::bytes_at(decoded, {x, y})) -
                                                 reference_texel(image, x, y));
                worst = std::max({worst, miss.r, miss.g, miss.b, miss.a});
            }
        }
        CHECK(worst <= 0.5);
    });
}

TEST_CASE("one pixel of a compressed image is that of the decoded image") {
    for (const PixelFormat format : {dxt1a_srgb, dxt3, dxt5, bc4, bc5, bc7}) {
        const Image image = test::random_image({{37, 10}, format});
        CHECK(test::largest_difference(image, convert(image, rgba8)) == 0);
    }
}

TEST_CASE("BC7 mode 6 interpolates four channels in 16 steps") {
    constexpr std::array weights{0, 4, 9, 13, 17, 21, 26, 30, 34, 38, 43, 47, 51, 55, 60, 64};
    Bc7Block block(6);
    block.put(7, {0, 127, 100, 20, 5, 6, 127, 0});
    block.put(1, {0, 1});
    block.put(3, {0});
    block.put(4, {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15});
    for (int texel = 0; texel < 16; ++texel) {
        const int weight = weights[texel];
        CHECK(block.texel(texel) == (glm::ivec4(0, 200, 10, 254) * (64 - weight) +
                                     glm::ivec4(255, 41, 13, 1) * weight + 32) /
                                        64);
    }
}

TEST_CASE("BC7 mode 4 can exchange its indices and swap alpha with a colour") {
    Bc7Block block(4);
    block.put(2, {1});  // Red and alpha change places.
    block.put(1, {1});  // Colour takes the indices of three bits.
    block.put(5, {0, 31, 0, 31, 0, 0});
    block.put(6, {0, 63});
    block.put(1, {0});
    block.put(2, {1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0});
    block.put(2, {0});
    block.put(3, {5});
    // Weights of 21 and 46 in 64.
    CHECK(block.texel(1) == glm::ivec4(84, 183, 0, 183));
}

TEST_CASE("BC7 mode 2 gives each of three subsets its own colours") {
    Bc7Block block(2);
    block.put(6, {0});
    block.put(5, {31, 31, 0, 0, 0, 0, 0, 0, 31, 31, 0, 0, 0, 0, 0, 0, 31, 31});
    constexpr std::string_view first_partition = "0011001102212222";
    for (int texel = 0; texel < 16; ++texel) {
        glm::ivec4 expected(0, 0, 0, 255);
        expected[first_partition[texel] - '0'] = 255;
        CHECK(block.texel(texel) == expected);
    }
}

TEST_CASE("BC7's reserved mode is clear black") {
    CHECK(Bc7Block(8).texel(5) == glm::ivec4(0));
}
