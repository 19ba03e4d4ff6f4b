#pragma once

#include "overlay/fonts/glyph_bitmap.hpp"

/// The built-in font. Lengths are in ems, and a character that it lacks is a box.
namespace xgfx::detail::stroke_font {

inline constexpr float baseline = 0.98F;
inline constexpr float line_height = 1.25F;

[[nodiscard]] bool has(char32_t character);
[[nodiscard]] float advance(char32_t character);
[[nodiscard]] float kerning(char32_t left, char32_t right);
/// `shift` moves the glyph right by a part of a pixel.
[[nodiscard]] GlyphBitmap rasterize(char32_t character, float size, float shift);

}  // namespace xgfx::detail::stroke_font
