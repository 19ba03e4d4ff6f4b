#pragma once

#include <mingl/image.hpp>

#include <filesystem>
#include <string_view>

namespace mingl {

struct ImageOptions {
    /// Gives `srgba8`. Set it to false for data, which gives `rgba8`. A DDS file keeps its own
    /// format, and this picks the sRGB or linear twin of it, unless the header itself says sRGB.
    bool is_color = true;
    /// A 16-bit PNG or PNM then gives its numbers as stored: `r16` if grey, and `rgba16` if not.
    bool keep_16_bits = false;
    /// Turns a JPEG, PNG or WebP file upright as its EXIF data says. Set it to false for the pixels
    /// as they are stored, which is what the UVs of a model refer to.
    bool apply_exif_orientation = true;
};

/// Reads a DDS, PNG, JPEG, WebP, TGA, BMP, GIF, PSD, PNM, Radiance HDR or OpenEXR file. The last
/// two give floats. A relative path is also tried beside the executable. Throws an `Error` that
/// names the file and the cause.
///
/// While an image is alive, loading the same contents with the same options gives that image
/// again, under any name and on any thread.
[[nodiscard]] Image load_image(const std::filesystem::path& path, const ImageOptions& options = {});

/// The same from memory. `name` stands for the data in error messages.
[[nodiscard]] Image decode_image(xcore::ByteView bytes, std::string_view name,
                                 const ImageOptions& options = {});

/// A PNG file of the first level and face. Throws unless the format is `r8`, `rgba8` or `srgba8`.
[[nodiscard]] xcore::Bytes encode_png(const Image& image);

/// Writes `encode_png` as `xcore::write_file` does: a failure throws, and spares an old file.
void save_png(const Image& image, const std::filesystem::path& path);

/// A DDS file of every level and face, in the image's format. Throws if the image is empty.
[[nodiscard]] xcore::Bytes encode_dds(const Image& image);

/// Writes `encode_dds` as `xcore::write_file` does: a failure throws, and spares an old file.
void save_dds(const Image& image, const std::filesystem::path& path);

}  // namespace mingl
