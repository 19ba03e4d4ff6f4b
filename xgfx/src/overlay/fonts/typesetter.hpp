#pragma once

#include <xgfx/font.hpp>

#include "overlay/fonts/glyph_bitmap.hpp"

#include <optional>

namespace xgfx::detail {

struct PlacedGlyph {
    char32_t character;
    float pen;  ///< Ems from the start of the line.
};

/// Sets one line of UTF-8, a glyph at a time. The font and the text must outlive it.
class Typesetter {
public:
    Typesetter(const Font& font, std::string_view line) : file_(font.file_.get()), rest_(line) {}

    /// Empty at the end of the line.
    [[nodiscard]] std::optional<PlacedGlyph> next();
    /// Sets the rest of the line, and gives its whole width in ems.
    [[nodiscard]] float finish();

    /// `shift` moves the glyph right by a part of a pixel.
    [[nodiscard]] static GlyphBitmap rasterize(const Font& font, char32_t character, float size,
                                               float shift);
    /// A key for caches. It is null for the built-in font.
    [[nodiscard]] static std::weak_ptr<const void> identity(const Font& font) { return font.file_; }

private:
    [[nodiscard]] float advance(char32_t character, std::uint32_t glyph) const;

    const TrueType* file_;
    std::string_view rest_;
    float pen_ = 0.0F;
    char32_t previous_ = 0;
    std::uint32_t previous_glyph_ = 0;  // 0 if it came from the built-in font.
};

/// Calls `visit` with each line. Empty text is one empty line.
template <typename Visit>
void for_each_line(std::string_view text, const Visit& visit) {
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find('\n', start), text.size());
        visit(text.substr(start, end - start));
        start = end + 1;
    }
}

}  // namespace xgfx::detail
