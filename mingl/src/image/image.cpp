#include <mingl/image.hpp>

#include <xcore/error.hpp>
#include <xcore/half.hpp>
#include <xcore/text.hpp>

#include "image/pixel_layout.hpp"

#include <cstring>

namespace mingl {

using xcore::concat;
using xcore::Error;
using xcore::ErrorCode;

namespace {

template <typename T>
T read_native(const std::byte* bytes) {
    T value;
    std::memcpy(&value, bytes, sizeof(T));
    return value;
}

float read_channel(const std::byte* bytes, PixelFormat format) {
    switch (format) {
    case PixelFormat::rgba32f:
        return read_native<float>(bytes);
    case PixelFormat::rgba16f:
        return xcore::to_float({read_native<std::uint16_t>(bytes)});
    default:
        return static_cast<float>(read_native<std::uint8_t>(bytes)) / 255.0F;
    }
}

}  // namespace

PixelLayout layout_of(PixelFormat format) {
    switch (format) {
    case PixelFormat::r8:
        return {1, 1};
    case PixelFormat::rg8:
        return {2, 1};
    case PixelFormat::rgba8:
    case PixelFormat::srgba8:
        return {4, 1};
    case PixelFormat::rgba16f:
        return {4, 2};
    case PixelFormat::rgba32f:
        return {4, 4};
    }
    xcore::reject("unknown pixel format");
}

void check_image_size(glm::ivec2 size, int limit, std::string_view subject) {
    const bool too_large = size.x > limit || size.y > limit;
    if (too_large || size.x < 1 || size.y < 1) {
        throw Error(too_large ? ErrorCode::too_large : ErrorCode::invalid_argument,
                    concat(subject, " is ", size.x, " x ", size.y,
                           " pixels, but each side must be between 1 and ", limit));
    }
}

void check_pixel_bytes(xcore::ByteView pixels, PixelFormat format, glm::ivec2 size) {
    if (pixels.size() != byte_size(format, size)) {
        xcore::reject(size.x, " x ", size.y, " pixels take ", byte_size(format, size),
                      " bytes, not ", pixels.size());
    }
}

std::size_t byte_size(PixelFormat format, glm::ivec2 size) {
    const PixelLayout layout = layout_of(format);
    return static_cast<std::size_t>(size.x) * size.y * layout.channels * layout.channel_bytes;
}

struct Image::Data {
    glm::ivec2 size;
    PixelFormat format;
    xcore::Bytes pixels;
};

Image::Image(glm::ivec2 size, PixelFormat format, xcore::Bytes pixels) {
    check_image_size(size, max_image_size, "the image");
    check_pixel_bytes(pixels, format, size);
    data_ = std::make_shared<const Data>(Data{size, format, std::move(pixels)});
}

glm::ivec2 Image::size() const {
    return data_ ? data_->size : glm::ivec2(0);
}

PixelFormat Image::format() const {
    return data_ ? data_->format : PixelFormat::srgba8;
}

xcore::ByteView Image::pixels() const {
    return data_ ? xcore::ByteView(data_->pixels) : xcore::ByteView();
}

glm::vec4 Image::pixel(glm::ivec2 position) const {
    if (position.x < 0 || position.y < 0 || position.x >= size().x || position.y >= size().y) {
        xcore::reject("pixel (", position.x, ", ", position.y, ") is outside an image of ",
                      size().x, " x ", size().y);
    }
    const PixelLayout layout = layout_of(format());
    const std::byte* first =
        &pixels()[byte_size(format(), {position.y * size().x + position.x, 1})];
    glm::vec4 value(0, 0, 0, 1);
    for (int channel = 0; channel < layout.channels; ++channel) {
        value[channel] = read_channel(first + channel * layout.channel_bytes, format());
    }
    return value;
}

}  // namespace mingl
