#pragma once

#include <mingl/image.hpp>

#include <string_view>

namespace mingl {

/// The pixels on each side of a compressed block.
inline constexpr int block_side = 4;

struct PixelLayout {
    int channels;
    int channel_bytes;    ///< 0 if the format is compressed.
    int block_bytes = 0;  ///< 0 if it is not.
};

[[nodiscard]] PixelLayout layout_of(PixelFormat format);

/// The format that has the same bytes and no sRGB curve.
[[nodiscard]] PixelFormat linear_twin(PixelFormat format);
/// The format that has the same bytes on the sRGB curve, or `format` if there is none.
[[nodiscard]] PixelFormat srgb_twin(PixelFormat format);

[[nodiscard]] glm::ivec2 level_size(glm::ivec2 size, int level);
[[nodiscard]] int face_count(const ImageDesc& desc);
[[nodiscard]] ImageDesc desc_of(const Image& image);

/// Where a level of a face starts among an image's bytes.
[[nodiscard]] std::size_t level_offset(const ImageDesc& desc, int level, int face);
/// The bytes of all levels and faces.
[[nodiscard]] std::size_t total_bytes(const ImageDesc& desc);
[[nodiscard]] xcore::ByteView all_pixels(const Image& image);

/// Throws an `Error` about `subject` unless both sides are between 1 and `limit`.
void check_image_size(glm::ivec2 size, int limit, std::string_view subject);

/// Throws unless an image can have that size, number of levels and shape.
void check_image_desc(const ImageDesc& desc);

/// Throws unless `pixels` is exactly `size` pixels of `format`.
void check_pixel_bytes(xcore::ByteView pixels, PixelFormat format, glm::ivec2 size);

}  // namespace mingl
