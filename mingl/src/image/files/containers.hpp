#pragma once

// Finds the parts of JPEG, PNG and WebP files. Damage ends a search, and is left to the decoders.

#include <bit>
#include <cstdint>
#include <functional>
#include <string_view>

namespace mingl {

/// Returns what is at `place` and after it, which is empty past the end.
[[nodiscard]] std::string_view tail_of(std::string_view data, std::size_t place);

/// Returns the unsigned number of up to four bytes at `place`, or 0 if they are not all there.
[[nodiscard]] std::uint32_t number_at(std::string_view data, std::size_t place, std::size_t bytes,
                                      std::endian order = std::endian::big);

struct JpegSegment {
    static constexpr unsigned huffman_tables = 0xC4;
    static constexpr unsigned start_of_scan = 0xDA;
    static constexpr unsigned exif = 0xE1;

    unsigned marker;
    std::string_view data;  ///< What follows the segment's length, cut off at the file's end.
    std::size_t start;      ///< Where that is in the file.
};

/// Calls `visit` with each segment until it returns false. Any other format has no segments.
void for_each_jpeg_segment(std::string_view file,
                           const std::function<bool(const JpegSegment&)>& visit);

/// Each returns the data of the first chunk of that type, which is empty if there is none.
[[nodiscard]] std::string_view find_png_chunk(std::string_view file, std::string_view type);
[[nodiscard]] std::string_view find_riff_chunk(std::string_view file, std::string_view type);

}  // namespace mingl
