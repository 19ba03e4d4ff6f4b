#pragma once

// What must be checked before the OpenEXR library opens a file. Version 3.1 allocates whatever a
// header claims, and takes pixels from uninitialised memory when a chunk is too short for them.

#include <xcore/bytes.hpp>
#include <xcore/geometry/math.hpp>

#include <ImfHeader.h>

namespace mingl::exr {

/// One of the pictures in a file.
struct Part {
    Imf::Header header;  ///< It has a type, even if the file gives none.
    int index = 0;
    std::uint64_t table = 0;  ///< Where the offsets of its chunks are in the file.

    /// Returns the size of the data window.
    [[nodiscard]] glm::ivec2 size() const;
    /// Returns the size of a tile or of a block of scanlines, which is compressed on its own.
    [[nodiscard]] glm::ivec2 chunk_size() const;
};

/// Reads the headers. It throws an `Error`, or one of the library's exceptions, for a damaged one.
[[nodiscard]] std::vector<Part> read_parts(xcore::ByteView file);

/// Throws if the part is past a limit, or if the file lacks some pixels of its largest level.
void check_part(xcore::ByteView file, const Part& part);

}  // namespace mingl::exr
