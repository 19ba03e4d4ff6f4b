#pragma once

#include <xgfx/font.hpp>

#include "overlay/fonts/glyph_bitmap.hpp"

#include <hb.h>

#include <span>

namespace xgfx::detail {

template <auto Destroy>
struct DestroyWith {
    void operator()(auto* object) const { Destroy(object); }
};

/// Owns an object of a C library.
template <typename Object, auto Destroy>
using Owned = std::unique_ptr<Object, DestroyWith<Destroy>>;

using HarfBuzzFont = Owned<hb_font_t, hb_font_destroy>;

/// One set of glyphs, which HarfBuzz can shape text with. Lengths are in ems, and any thread may
/// call anything.
class Typeface {
public:
    Typeface(HarfBuzzFont font, float baseline, float line_height);
    Typeface(const Typeface&) = delete;
    Typeface& operator=(const Typeface&) = delete;
    virtual ~Typeface() = default;

    /// Draws a glyph at `size` pixels to an em, moved right by `shift` of a pixel. A glyph that
    /// would have a side longer than `largest` pixels is scaled down.
    [[nodiscard]] virtual GlyphBitmap rasterize(std::uint32_t glyph, int size, float shift,
                                                int largest) const = 0;

    /// 0 if the typeface lacks the character.
    [[nodiscard]] std::uint32_t glyph_of(char32_t character) const;
    [[nodiscard]] bool has(char32_t character) const { return glyph_of(character) != 0; }
    [[nodiscard]] float advance(std::uint32_t glyph) const;

    [[nodiscard]] hb_font_t* harfbuzz() const { return font_.get(); }
    /// The length of one of HarfBuzz's units.
    [[nodiscard]] float unit() const { return unit_; }
    [[nodiscard]] float baseline() const { return baseline_; }
    [[nodiscard]] float line_height() const { return line_height_; }
    /// A key for caches that, unlike an address, no later typeface gets.
    [[nodiscard]] std::uint32_t id() const { return id_; }

private:
    HarfBuzzFont font_;
    float unit_ = 0.0F;
    float baseline_;
    float line_height_;
    std::uint32_t id_;
};

using Typefaces = std::span<const std::shared_ptr<const Typeface>>;

/// A glyph's number is its character, and glyph 0 is a box.
[[nodiscard]] const std::shared_ptr<const Typeface>& built_in_typeface();

/// All of the file is checked at once, so nothing throws later.
[[nodiscard]] std::shared_ptr<const Typeface> read_typeface(xcore::ByteView file);

struct FontAccess {
    /// The font's own typeface, and then those of the fallbacks that it was given.
    [[nodiscard]] static Typefaces typefaces(const Font& font) {
        return font.typefaces_ ? Typefaces(*font.typefaces_) : Typefaces(&built_in_typeface(), 1);
    }
};

}  // namespace xgfx::detail
