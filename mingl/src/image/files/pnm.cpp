#include <xcore/error.hpp>

#include "image/files/codecs.hpp"
#include "image/pixel_layout.hpp"

#include <charconv>
#include <cstring>
#include <limits>

namespace mingl::pnm {
namespace {

using xcore::ErrorCode;

struct Header {
    glm::ivec2 size{0};
    std::size_t channels = 1;
    unsigned white = 0;

    [[nodiscard]] bool is_deep() const { return white > UINT8_MAX; }
    [[nodiscard]] std::size_t pixels() const { return static_cast<std::size_t>(size.x) * size.y; }
};

int take_number(std::string_view& rest) {
    const auto skip_to = [&rest](std::size_t place) {
        rest.remove_prefix(std::min(place, rest.size()));
    };
    constexpr std::string_view blanks = " \t\r\n\v\f";
    for (skip_to(rest.find_first_not_of(blanks)); rest.starts_with('#');
         skip_to(rest.find_first_not_of(blanks))) {
        skip_to(rest.find_first_of("\r\n"));
    }
    int number = 0;
    const char* end = std::from_chars(rest.data(), rest.data() + rest.size(), number).ptr;
    if (number <= 0) {
        xcore::fail(ErrorCode::bad_data, "its header is truncated or damaged");
    }
    skip_to(end - rest.data());
    return number;
}

Header take_header(std::string_view& rest) {
    Header header{.channels = rest.starts_with("P6") ? 3U : 1U};
    rest.remove_prefix(2);
    header.size.x = take_number(rest);
    header.size.y = take_number(rest);
    header.white = take_number(rest);
    check_image_size(header.size, max_image_size, "it");
    if (header.white > UINT16_MAX) {
        xcore::fail(ErrorCode::bad_data, "its white is ", header.white, ", which is over 16 bits");
    }
    const std::size_t bytes = header.pixels() * header.channels * (header.is_deep() ? 2 : 1);
    if (rest.size() <= bytes) {
        xcore::fail(ErrorCode::bad_data, "it is truncated");
    }
    rest.remove_prefix(1);
    return header;
}

// Grey goes into red, green and blue, unless there is to be just one channel.
template <typename Sample>
Image unpack(const Header& header, std::string_view data, PixelFormat format, bool as_stored) {
    constexpr unsigned full = std::numeric_limits<Sample>::max();
    const auto sample = [&](std::size_t index) {
        const auto byte = [data](std::size_t place) -> unsigned {
            return static_cast<unsigned char>(data[place]);
        };
        const unsigned value =
            header.is_deep() ? byte(2 * index) << 8U | byte(2 * index + 1) : byte(index);
        return static_cast<Sample>(
            as_stored ? value
                      : (std::min(value, header.white) * full + header.white / 2) / header.white);
    };
    const std::size_t stride = byte_size(format, {1, 1});
    xcore::Bytes pixels(header.pixels() * stride);
    for (std::size_t pixel = 0; pixel < header.pixels(); ++pixel) {
        std::array<Sample, 4> color{0, 0, 0, full};
        for (std::size_t channel = 0; channel < 3; ++channel) {
            color.at(channel) = sample(pixel * header.channels + channel % header.channels);
        }
        std::memcpy(&pixels[pixel * stride], color.data(), std::min(stride, sizeof(color)));
    }
    return {header.size, format, std::move(pixels)};
}

}  // namespace

bool is_pnm(std::string_view file) {
    return file.starts_with("P5") || file.starts_with("P6");
}

Image decode(xcore::ByteView file, const ImageOptions& options) {
    std::string_view rest = xcore::text_of(file);
    const Header header = take_header(rest);
    if (header.is_deep() && options.keep_16_bits) {
        return unpack<std::uint16_t>(
            header, rest, header.channels == 1 ? PixelFormat::r16 : PixelFormat::rgba16, true);
    }
    return unpack<std::uint8_t>(header, rest, byte_format(options), options.keep_16_bits);
}

}  // namespace mingl::pnm
