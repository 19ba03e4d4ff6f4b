#pragma once

#include "overlay/fonts/font_table.hpp"
#include "overlay/fonts/glyph_bitmap.hpp"

namespace xgfx::detail {

/// In the font's units, with Y up.
struct OutlinePoint {
    glm::vec2 position{0.0F};
    bool on_curve = true;  ///< Otherwise it is the control point of a parabola.
    bool ends_contour = false;
};

using GlyphOutline = std::vector<OutlinePoint>;

/// `glyphs` has each glyph's part of the 'glyf' table. Throws if what it reads is damaged.
[[nodiscard]] GlyphOutline read_outline(std::span<const FontTable> glyphs, std::size_t glyph);

/// `scale` is pixels for each unit, and `shift` moves the glyph right by a part of a pixel.
[[nodiscard]] GlyphBitmap fill_outline(const GlyphOutline& outline, float scale, float shift);

}  // namespace xgfx::detail
