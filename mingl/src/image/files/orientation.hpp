#pragma once

#include <mingl/image.hpp>

namespace mingl {

/// How stored pixels are made upright: they are mirrored first, and then transposed.
struct Orientation {
    bool mirror_x = false;
    bool mirror_y = false;
    bool transpose = false;

    bool operator==(const Orientation&) const = default;
};

/// Returns what the EXIF data of a JPEG, PNG or WebP file says. Other files, and those whose EXIF
/// data is damaged, count as upright.
[[nodiscard]] Orientation exif_orientation(std::string_view file);

/// Returns `stored` upright. Unless it is upright already, it must be one uncompressed level.
[[nodiscard]] Image upright(const Image& stored, Orientation orientation);

}  // namespace mingl
