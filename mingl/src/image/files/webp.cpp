#include <xcore/error.hpp>

#include "image/files/codecs.hpp"
#include "image/files/containers.hpp"
#include "image/pixel_layout.hpp"

#include <webp/decode.h>

namespace mingl::webp {
namespace {

using xcore::ErrorCode;

// A lossless picture of one colour takes a few dozen bytes at any size. This many pixels are
// allowed however short the file is.
constexpr std::size_t free_pixels = std::size_t{4096} * 4096;

void check(VP8StatusCode status) {
    switch (status) {
    case VP8_STATUS_OK:
        return;
    case VP8_STATUS_OUT_OF_MEMORY:
        throw std::bad_alloc();
    case VP8_STATUS_NOT_ENOUGH_DATA:
        xcore::fail(ErrorCode::bad_data, "it is truncated");
    default:
        xcore::fail(ErrorCode::bad_data, "its WebP data is damaged");
    }
}

}  // namespace

bool is_webp(std::string_view file) {
    return file.starts_with("RIFF") && tail_of(file, 8).starts_with("WEBP");
}

Image decode(xcore::ByteView file, const ImageOptions& options) {
    const auto* data = reinterpret_cast<const std::uint8_t*>(file.data());
    WebPDecoderConfig config{};
    if (WebPInitDecoderConfig(&config) == 0) {
        xcore::fail(ErrorCode::unsupported, "libwebp is not the version that it was built with");
    }
    check(WebPGetFeatures(data, file.size(), &config.input));
    if (config.input.has_animation != 0) {
        xcore::fail(ErrorCode::unsupported,
                    "animated WebP is not supported; save one frame as a still picture");
    }
    const glm::ivec2 size(config.input.width, config.input.height);
    check_image_size(size, max_image_size, "it");
    if (number_at(xcore::text_of(file), 4, 4, std::endian::little) > file.size() - 8) {
        check(VP8_STATUS_NOT_ENOUGH_DATA);
    }
    if (static_cast<std::size_t>(size.x) * size.y >
        std::max(free_pixels, max_pixels_per_byte * file.size())) {
        xcore::fail(ErrorCode::too_large, "its ", file.size(), " bytes claim ", size.x, " x ",
                    size.y, " pixels; the limit is ", max_pixels_per_byte, " pixels a byte");
    }
    xcore::Bytes pixels(byte_size(byte_format(options), size));
    config.output.colorspace = MODE_RGBA;
    config.output.is_external_memory = 1;
    config.output.u.RGBA = {reinterpret_cast<std::uint8_t*>(pixels.data()), 4 * size.x,
                            pixels.size()};
    check(WebPDecode(data, file.size(), &config));
    return {size, byte_format(options), std::move(pixels)};
}

}  // namespace mingl::webp
