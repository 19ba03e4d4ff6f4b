// Reads the Orientation tag of EXIF (CIPA DC-008), which is an entry in the first directory of a
// small TIFF file inside the image file, and applies it.

#include "image/files/orientation.hpp"

#include "image/files/codecs.hpp"
#include "image/files/containers.hpp"

#include <cstring>

namespace mingl {
namespace {

// JPEG needs this before the TIFF file, and some writers put it in PNG and WebP too.
constexpr std::string_view exif_prefix{"Exif\0\0", 6};

// By the tag's value, from 1.
constexpr auto exif_orientations = std::to_array<Orientation>({
    {},
    {.mirror_x = true},
    {.mirror_x = true, .mirror_y = true},
    {.mirror_y = true},
    {.transpose = true},
    {.mirror_y = true, .transpose = true},
    {.mirror_x = true, .mirror_y = true, .transpose = true},
    {.mirror_x = true, .transpose = true},
});

std::string_view exif_data(std::string_view file) {
    if (file.starts_with("\x89PNG")) {
        return find_png_chunk(file, "eXIf");
    }
    if (webp::is_webp(file)) {
        return find_riff_chunk(file, "EXIF");
    }
    std::string_view data;
    for_each_jpeg_segment(file, [&data](const JpegSegment& segment) {
        // XMP data has the same marker.
        if (segment.marker == JpegSegment::exif && segment.data.starts_with(exif_prefix)) {
            data = segment.data;
        }
        return data.empty() && segment.marker != JpegSegment::start_of_scan;
    });
    return data;
}

}  // namespace

Orientation exif_orientation(std::string_view file) {
    std::string_view tiff = exif_data(file);
    tiff.remove_prefix(tiff.starts_with(exif_prefix) ? exif_prefix.size() : 0);
    const std::endian order = tiff.starts_with("II") ? std::endian::little : std::endian::big;
    constexpr unsigned tiff_magic = 42;
    if (number_at(tiff, 2, 2, order) != tiff_magic) {
        return {};
    }
    constexpr unsigned orientation_tag = 0x112;
    constexpr unsigned long_type = 4;
    constexpr std::size_t entry_size = 12;
    const std::string_view directory = tail_of(tiff, number_at(tiff, 4, 4, order));
    for (std::size_t index = 0; index < number_at(directory, 0, 2, order); ++index) {
        const std::string_view entry = tail_of(directory, 2 + index * entry_size);
        if (number_at(entry, 0, 2, order) == orientation_tag) {
            const std::size_t bytes = number_at(entry, 2, 2, order) == long_type ? 4 : 2;
            const std::uint32_t value = number_at(entry, 8, bytes, order);
            const bool is_known = value >= 1 && value <= exif_orientations.size();
            return is_known ? exif_orientations[value - 1] : Orientation();
        }
    }
    return {};
}

Image upright(const Image& stored, Orientation orientation) {
    if (orientation == Orientation()) {
        return stored;
    }
    const glm::ivec2 from = stored.size();
    const glm::ivec2 size = orientation.transpose ? glm::ivec2(from.y, from.x) : from;
    const std::size_t stride = byte_size(stored.format(), {1, 1});
    const xcore::ByteView source = stored.pixels();
    xcore::Bytes pixels(source.size());
    std::byte* next = pixels.data();
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x, next += stride) {
            const glm::ivec2 place = orientation.transpose ? glm::ivec2(y, x) : glm::ivec2(x, y);
            const std::size_t column = orientation.mirror_x ? from.x - 1 - place.x : place.x;
            const std::size_t row = orientation.mirror_y ? from.y - 1 - place.y : place.y;
            std::memcpy(next, &source[(row * from.x + column) * stride], stride);
        }
    }
    return {size, stored.format(), std::move(pixels)};
}

}  // namespace mingl
