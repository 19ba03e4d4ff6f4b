#pragma once

#include <mingl/image.hpp>
#include <xcore/geometry/height_field.hpp>

#include <bit>
#include <filesystem>

namespace xgfx {

/// What a file of bare 16-bit integers cannot say about itself.
struct RawHeightmap {
    glm::ivec2 size{0};  ///< In samples. Zero: a square, as large as the file.
    std::endian byte_order = std::endian::little;
    bool is_signed = false;
};

/// The numbers in an image's red channel as they are stored: 0 to 255, 0 to 65535, or floats. The
/// top row is at the lowest Z. Throws if the image is empty, and as `xcore::HeightField` does.
[[nodiscard]] xcore::HeightField to_height_field(const mingl::Image& image,
                                                 const xcore::HeightFieldOptions& options = {});

/// Reads an 8 or 16-bit PNG, any other file that `mingl::load_image` reads, or a default
/// `RawHeightmap` if the name ends in .raw or .r16. Throws an `Error` that names the file.
[[nodiscard]] xcore::HeightField load_heightmap(const std::filesystem::path& path,
                                                const xcore::HeightFieldOptions& options = {});

/// Reads bare 16-bit integers, row after row. Also throws if the file has the wrong length.
[[nodiscard]] xcore::HeightField load_raw_heightmap(const std::filesystem::path& path,
                                                    const RawHeightmap& layout,
                                                    const xcore::HeightFieldOptions& options = {});

}  // namespace xgfx
