#pragma once

#include <mingl/image.hpp>

#include <string_view>

namespace mingl {

struct PixelLayout {
    int channels;
    int channel_bytes;
};

[[nodiscard]] PixelLayout layout_of(PixelFormat format);

/// Throws an `Error` about `subject` unless both sides are between 1 and `limit`.
void check_image_size(glm::ivec2 size, int limit, std::string_view subject);

/// Throws unless `pixels` is exactly `size` pixels of `format`.
void check_pixel_bytes(xcore::ByteView pixels, PixelFormat format, glm::ivec2 size);

}  // namespace mingl
