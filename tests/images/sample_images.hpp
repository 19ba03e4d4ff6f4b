#pragma once

// Small image files, written as their specifications say or by the formats' own libraries.

#include <mingl/image.hpp>

#include <functional>
#include <string>

namespace test {

/// `picture` has four bytes a pixel.
[[nodiscard]] std::string webp_file(const mingl::Image& picture, bool is_lossless = true);
[[nodiscard]] std::string jpeg_file(const mingl::Image& picture);

/// Adds EXIF data with that value of the Orientation tag to a JPEG, PNG or simple WebP file.
[[nodiscard]] std::string with_exif(const std::string& file, int orientation,
                                    std::endian order = std::endian::big);

/// Gives a pixel's three mantissas and its exponent.
using RgbePainter = std::function<glm::ivec4(int x, int y)>;

/// The scanlines of a Radiance file, which are run-length encoded if `packed` is set.
[[nodiscard]] std::string rgbe_scanlines(glm::ivec2 size, const RgbePainter& painter, bool packed);

struct ExrChannel {
    std::string name;
    int type = 2;  ///< 0 for integers, 1 for halves and 2 for floats.
};

struct ExrSample {
    glm::ivec2 size{5, 3};
    std::vector<ExrChannel> channels{{"B"}, {"G"}, {"R"}};
    glm::ivec2 origin{0};
    glm::ivec2 tile_size{0};  ///< Zero for scanlines.
    bool bottom_first = false;
    int extra_attributes = 0;
};

/// What the files below have in a channel. It is a whole number that a half holds exactly.
[[nodiscard]] float exr_value(glm::ivec2 place, std::size_t channel);

/// An uncompressed file that no library had a hand in.
[[nodiscard]] std::string exr_file(const ExrSample& sample);

/// The compressions, with the numbers that a file has for them.
enum class ExrCompression { none, rle, zips, zip, piz, pxr24, b44, b44a, dwaa, dwab };

/// A part for the OpenEXR library to write. Its channels must be in alphabetical order.
struct ExrPart {
    ExrSample sample{};
    ExrCompression compression = ExrCompression::zip;
    bool has_mipmaps = false;
    std::function<float(glm::ivec2 place, std::size_t channel)> value = exr_value;
};

/// A file from the OpenEXR library.
[[nodiscard]] std::string compressed_exr_file(const std::vector<ExrPart>& parts);

/// A DDS file with a DX10 header.
[[nodiscard]] std::string dx10_file(const mingl::ImageDesc& shape, std::uint32_t dxgi_format,
                                    xcore::ByteView data);

}  // namespace test
