#pragma once

#include <xcore/bytes.hpp>
#include <xcore/geometry/math.hpp>

namespace mingl::exr {

/// These two have the numbers that a file uses.
enum class SampleType { uint32, half, float32 };
enum class Compression { none, rle, zips, zip, piz };

struct Channel {
    std::string_view name;
    SampleType type;

    [[nodiscard]] std::size_t bytes() const { return type == SampleType::half ? 2 : 4; }
};

/// A tile or a block of scanlines, which is compressed on its own.
struct Chunk {
    glm::ivec2 corner;
    glm::ivec2 size;
    xcore::ByteView data;
};

/// The largest level of an OpenEXR file, as views of the file.
struct Layout {
    glm::ivec2 size{0};
    Compression compression = Compression::none;
    std::vector<Channel> channels;
    std::vector<Chunk> chunks;  ///< They cover each pixel once.
};

/// Throws if the file is damaged, is too short for its pixels, or is of a kind that is not read.
[[nodiscard]] Layout read_layout(xcore::ByteView file);

}  // namespace mingl::exr
