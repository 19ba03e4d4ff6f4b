#pragma once

#include <xcore/bytes.hpp>

namespace test {

enum class KerningTable { none, kern, glyph_pairs, class_pairs };

struct FontFile {
    KerningTable kerning = KerningTable::none;
    bool wide_map = false;      ///< Format 12 rather than 4. It adds U+1F600, which is an A.
    int part_of_composite = 1;  ///< The glyph that C is made of; 3 is C itself.
};

/// A TrueType font of 1,000 units to the em, 800 above the baseline and 200 below:
///   A  a square from (100, 0) to (600, 500), with an advance of 700
///   B  four parabolas inside the square from (0, 0) to (800, 800), with an advance of 900
///   C  A at half its size, moved by (200, 300), with the advance of B
/// If it has kerning, A comes 100 closer to a B that follows it.
[[nodiscard]] xcore::Bytes font_file(const FontFile& options = {});

}  // namespace test
