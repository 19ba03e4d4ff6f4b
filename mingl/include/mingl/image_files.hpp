#pragma once

#include <mingl/image.hpp>

#include <filesystem>
#include <string_view>

namespace mingl {

struct ImageOptions {
    bool is_color = true;  ///< Gives `srgba8`. Set it to false for data, which gives `rgba8`.
};

/// Reads a PNG, JPEG, TGA, BMP, GIF, PSD or PNM file. A relative path is also tried beside the
/// executable. Throws an `Error` that names the file and the cause.
[[nodiscard]] Image load_image(const std::filesystem::path& path, const ImageOptions& options = {});

/// The same from memory. `name` stands for the data in error messages.
[[nodiscard]] Image decode_image(xcore::ByteView bytes, std::string_view name,
                                 const ImageOptions& options = {});

/// A PNG file's bytes. Throws unless the format is `r8`, `rgba8` or `srgba8`.
[[nodiscard]] xcore::Bytes encode_png(const Image& image);

/// Writes `encode_png` in one step: after a failure an old file is still whole.
void save_png(const Image& image, const std::filesystem::path& path);

}  // namespace mingl
