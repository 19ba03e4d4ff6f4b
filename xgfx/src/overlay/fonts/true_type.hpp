#pragma once

#include "overlay/fonts/glyph_bitmap.hpp"
#include "overlay/fonts/kerning.hpp"

namespace xgfx::detail {

/// A TrueType file. Lengths are in ems. All of it is checked at once, so nothing throws later.
class TrueType {
public:
    explicit TrueType(xcore::ByteView bytes);
    TrueType(const TrueType&) = delete;
    TrueType& operator=(const TrueType&) = delete;
    ~TrueType() = default;

    /// 0 if the font lacks the character.
    [[nodiscard]] std::uint32_t glyph_of(char32_t character) const;
    [[nodiscard]] float advance(std::uint32_t glyph) const;
    [[nodiscard]] float kerning(std::uint32_t left, std::uint32_t right) const;
    [[nodiscard]] GlyphBitmap rasterize(std::uint32_t glyph, float size, float shift) const;

    [[nodiscard]] float baseline() const { return baseline_; }
    [[nodiscard]] float line_height() const { return line_height_; }

private:
    /// Characters in a row whose glyphs are in a row too.
    struct Run {
        std::uint32_t first;
        std::uint32_t last;
        std::uint32_t first_glyph;
    };

    void read_glyphs(const FontTable& loca, const FontTable& glyf, std::size_t count,
                     bool long_offsets);
    void read_characters(const FontTable& map);
    void read_segments(const FontTable& map);
    void add_run(const Run& run);

    xcore::Bytes bytes_;
    std::vector<FontTable> glyphs_;
    std::vector<Run> runs_;  // Rising.
    FontTable advances_;
    Kerning kerning_;
    float unit_ = 0.0F;
    float baseline_ = 0.0F;
    float line_height_ = 0.0F;
};

}  // namespace xgfx::detail
