#include "pictures.hpp"

#include <cmath>

namespace test {

using mingl::Image;
using mingl::PixelFormat;

namespace {

template <typename Visit>
void for_each_difference(const Image& a, const Image& b, const Visit& visit) {
    REQUIRE(a.size() == b.size());
    for (int y = 0; y < a.size().y; ++y) {
        for (int x = 0; x < a.size().x; ++x) {
            visit(glm::abs(bytes_at(a, {x, y}) - bytes_at(b, {x, y})));
        }
    }
}

}  // namespace

Image paint(glm::ivec2 size, const Painter& painter, PixelFormat format) {
    xcore::Bytes pixels;
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            const glm::ivec4 color = glm::clamp(painter(x, y), 0, 255);
            for (int channel = 0; channel < 4; ++channel) {
                pixels.push_back(static_cast<std::byte>(color[channel]));
            }
        }
    }
    return {size, format, std::move(pixels)};
}

Image waves(glm::ivec2 size) {
    Random random(7);
    return paint(size, [&](int x, int y) {
        const glm::vec4 phase = glm::vec4(0.05F, 0.04F, 0.02F, 0.09F) * static_cast<float>(x) +
                                glm::vec4(0.03F, 0.05F, -0.06F, 0.07F) * static_cast<float>(y);
        return glm::ivec4(128.0F + 120.0F * glm::sin(phase) + random.between(-4.0F, 4.0F));
    });
}

Image random_image(const mingl::ImageDesc& desc, std::uint64_t seed) {
    std::size_t length = 0;
    for (int level = 0; level < desc.levels; ++level) {
        length += mingl::byte_size(desc.format, glm::max(desc.size / (1 << level), 1));
    }
    Random random(seed);
    xcore::Bytes pixels(desc.cube ? 6 * length : length);
    std::ranges::generate(pixels, [&] { return static_cast<std::byte>(random.next() >> 24U); });
    return {desc, std::move(pixels)};
}

xcore::Bytes bytes(std::initializer_list<int> values) {
    xcore::Bytes result;
    for (const int value : values) {
        result.push_back(static_cast<std::byte>(value));
    }
    return result;
}

Image part_of(const Image& image, int level, int face) {
    const xcore::ByteView pixels = image.pixels(level, face);
    return {image.size(level), image.format(), {pixels.begin(), pixels.end()}};
}

glm::ivec4 bytes_at(const Image& image, glm::ivec2 position) {
    return glm::ivec4(glm::round(image.pixel(position) * 255.0F));
}

int largest_difference(const Image& a, const Image& b) {
    int largest = 0;
    for_each_difference(a, b, [&](glm::ivec4 difference) {
        largest = std::max({largest, difference.r, difference.g, difference.b, difference.a});
    });
    return largest;
}

double psnr(const Image& a, const Image& b, int first, int end) {
    double sum = 0.0;
    for_each_difference(a, b, [&](glm::ivec4 difference) {
        for (int channel = first; channel < end; ++channel) {
            sum += difference[channel] * difference[channel];
        }
    });
    return 10.0 * std::log10(255.0 * 255.0 * (end - first) * a.size().x * a.size().y / sum);
}

bool same_pixels(const Image& a, const Image& b) {
    bool same = a.size() == b.size() && a.levels() == b.levels() && a.faces() == b.faces();
    for (int face = 0; same && face < a.faces(); ++face) {
        for (int level = 0; same && level < a.levels(); ++level) {
            same = std::ranges::equal(a.pixels(level, face), b.pixels(level, face));
        }
    }
    return same;
}

std::vector<PixelFormat> all_formats() {
    std::vector<PixelFormat> formats;
    for (int index = 0; index <= static_cast<int>(PixelFormat::bc7_srgb); ++index) {
        formats.push_back(static_cast<PixelFormat>(index));
    }
    return formats;
}

}  // namespace test
