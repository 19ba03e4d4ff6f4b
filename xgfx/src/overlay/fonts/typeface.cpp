#include "overlay/fonts/typeface.hpp"

#include <atomic>

namespace xgfx::detail {
namespace {

std::atomic<std::uint32_t> typefaces_made = 0;

}  // namespace

Typeface::Typeface(HarfBuzzFont font, float baseline, float line_height)
    : font_(std::move(font)),
      baseline_(baseline),
      line_height_(line_height),
      id_(typefaces_made++) {
    int units_per_em = 0;
    hb_font_get_scale(font_.get(), &units_per_em, nullptr);
    unit_ = 1.0F / static_cast<float>(units_per_em);
    hb_font_make_immutable(font_.get());
}

std::uint32_t Typeface::glyph_of(char32_t character) const {
    hb_codepoint_t glyph = 0;
    return hb_font_get_nominal_glyph(font_.get(), character, &glyph) != 0 ? glyph : 0;
}

float Typeface::advance(std::uint32_t glyph) const {
    return static_cast<float>(hb_font_get_glyph_h_advance(font_.get(), glyph)) * unit_;
}

}  // namespace xgfx::detail
