#pragma once

// Binary PGM and PPM files. stb reads past its own buffer for those of 16 bits.

#include <mingl/image_files.hpp>

namespace mingl::pnm {

[[nodiscard]] bool is_pnm(xcore::ByteView file);
[[nodiscard]] Image decode(xcore::ByteView file, const ImageOptions& options);

}  // namespace mingl::pnm
