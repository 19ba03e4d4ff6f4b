#pragma once

#include "overlay/font_tables.hpp"

namespace test {

enum class KerningTable { none, kern, glyph_pairs, class_pairs };
using FontContainer = font_tables::Container;

struct FontFile {
    KerningTable kerning = KerningTable::none;
    bool wide_map = false;      ///< Format 12 rather than 4. It adds U+1F600, which is an A.
    int part_of_composite = 1;  ///< The glyph that C is made of; 3 is C itself.
    bool postscript = false;    ///< CFF outlines rather than TrueType's.
    FontContainer container = FontContainer::plain;
};

/// A font of 1,000 units to the em, 800 above the baseline and 200 below:
///   A  a square from (100, 0) to (600, 500), with an advance of 700
///   B  four parabolas inside the square from (0, 0) to (800, 800), with an advance of 900
///   C  A at half its size, moved by (200, 300), with the advance of B
/// If it has kerning, A comes 100 closer to a B that follows it.
[[nodiscard]] xcore::Bytes font_file(const FontFile& options = {});
[[nodiscard]] font_tables::Tables font_file_tables(const FontFile& options = {});

/// A font of the same em with these characters. Each is a box 500 high that fills its advance.
[[nodiscard]] xcore::Bytes box_font(std::u32string_view characters, int advance);

/// A font of the same em with rules for shaping. Its advances are:
///   300  the space
///   500  a, b, f, i, the digits 1 and 2, the brackets, and Hebrew's alef, bet and gimel
///   200  the hyphen
///   600  the ligature of f and i
///   550  the Serbian form of b
///   800  the Arabic beh on its own; 410 at the start of a word, 420 inside and 430 at the end
///   1000 the ideographs U+4E2D and U+6587, and the ideographic full stop
/// An a comes 100 closer to a hyphen. A combining acute has its origin at (250, 600) of an a.
[[nodiscard]] xcore::Bytes shaping_font();

}  // namespace test
