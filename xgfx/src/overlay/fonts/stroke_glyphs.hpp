#pragma once

#include <span>
#include <string_view>

namespace xgfx::detail {

/// A character of the built-in font, as the path of a round pen. Y is up: the pen's centre is at 0
/// on the baseline, at 15 on top of an x, at 20 on top of a capital and at -6 below a p.
///
/// A path is steps with spaces between them. "x,y" draws a line to that point, and a letter before
/// it does something else:
///   m  moves there, as the first step does anyway
///   h  draws a quarter of an oval that sets out horizontally
///   v  draws one that sets out vertically
///   q  names the control point of a parabola, which the next step ends
///   d  makes a dot
struct StrokeGlyph {
    char32_t character;
    float left;   ///< The room before X = 0.
    float right;  ///< The room after the largest X.
    std::string_view path;
};

/// A mark, centred on X = 0 and at its height for a small letter, and the letters that bear it.
struct StrokeAccent {
    std::u32string_view characters;
    std::u32string_view bases;  ///< One for each character.
    std::string_view path;
};

/// Each of `lefts` moves closer to each of `rights`.
struct StrokeKerning {
    std::u32string_view lefts;
    std::u32string_view rights;
    float closer;
};

/// The first is the box that stands for an unknown character.
[[nodiscard]] std::span<const StrokeGlyph> stroke_glyphs();
[[nodiscard]] std::span<const StrokeAccent> stroke_accents();
[[nodiscard]] std::span<const StrokeKerning> stroke_kerning();

}  // namespace xgfx::detail
