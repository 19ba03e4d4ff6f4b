#pragma once

// The decoders of all formats but DDS. Each throws an `Error` whose message goes on from "cannot
// decode the image 'NAME': ".

#include <mingl/image_files.hpp>

#include <climits>

namespace mingl {

/// The most bytes of an image file, unless it is a DDS file.
inline constexpr std::size_t max_image_file_size = INT_MAX;
/// The most that deflate can shrink data.
inline constexpr std::size_t max_deflate_ratio = 1032;
/// Only WebP packs pixels closer than a PNG of one bit.
inline constexpr std::size_t max_pixels_per_byte = 8 * max_deflate_ratio;

[[nodiscard]] inline PixelFormat byte_format(const ImageOptions& options) {
    return options.is_color ? PixelFormat::srgba8 : PixelFormat::rgba8;
}

/// Throws `unsupported`, with the name, for a format or a kind of one that no decoder reads.
void refuse_unread_format(std::string_view file);

namespace exr {
[[nodiscard]] bool is_exr(std::string_view file);
[[nodiscard]] Image decode(xcore::ByteView file);
}  // namespace exr

/// Binary PGM and PPM files. stb reads past its own buffer for those of 16 bits.
namespace pnm {
[[nodiscard]] bool is_pnm(std::string_view file);
[[nodiscard]] Image decode(xcore::ByteView file, const ImageOptions& options);
}  // namespace pnm

namespace radiance {
[[nodiscard]] bool is_radiance(std::string_view file);
[[nodiscard]] Image decode(xcore::ByteView file);
}  // namespace radiance

namespace stb {
/// Reads PNG, JPEG, TGA, BMP, GIF and PSD.
[[nodiscard]] Image decode(xcore::ByteView file, const ImageOptions& options);
/// Reads what follows the header of a Radiance file, into `rgba32f`.
[[nodiscard]] Image decode_rgbe(glm::ivec2 size, xcore::ByteView scanlines);
[[nodiscard]] xcore::Bytes encode_png(glm::ivec2 size, int channels, xcore::ByteView pixels);
/// Returns whether a zlib stream holds exactly `size` bytes.
[[nodiscard]] bool inflates_to(xcore::ByteView stream, int size);
}  // namespace stb

namespace webp {
[[nodiscard]] bool is_webp(std::string_view file);
[[nodiscard]] Image decode(xcore::ByteView file, const ImageOptions& options);
}  // namespace webp

}  // namespace mingl
