// Presents the stroke font to HarfBuzz, so that it is shaped as any other font is: an e and an
// acute accent become é, brackets are mirrored, and the rarer spaces get their widths.

#include "overlay/fonts/stroke_font.hpp"
#include "overlay/fonts/typeface.hpp"

namespace xgfx::detail {
namespace {

constexpr int stroke_units_per_em = 31'000;  // Every width of the font is a whole number of these.

hb_position_t in_stroke_units(float ems) {
    return static_cast<hb_position_t>(std::lround(ems * stroke_units_per_em));
}

HarfBuzzFont stroke_font_for_harfbuzz() {
    const Owned<hb_font_funcs_t, hb_font_funcs_destroy> functions(hb_font_funcs_create());
    hb_font_funcs_set_nominal_glyph_func(
        functions.get(),
        [](hb_font_t*, void*, hb_codepoint_t character, hb_codepoint_t* glyph, void*) {
            const bool found = stroke_font::has(character);
            *glyph = found ? character : 0;
            return static_cast<hb_bool_t>(found);
        },
        nullptr, nullptr);
    hb_font_funcs_set_glyph_h_advance_func(
        functions.get(),
        [](hb_font_t*, void*, hb_codepoint_t glyph, void*) {
            return in_stroke_units(stroke_font::advance(glyph));
        },
        nullptr, nullptr);
    hb_font_funcs_set_glyph_h_kerning_func(
        functions.get(),
        [](hb_font_t*, void*, hb_codepoint_t left, hb_codepoint_t right, void*) {
            return in_stroke_units(stroke_font::kerning(left, right));
        },
        nullptr, nullptr);

    const Owned<hb_face_t, hb_face_destroy> no_tables(hb_face_create(hb_blob_get_empty(), 0));
    HarfBuzzFont font(hb_font_create(no_tables.get()));
    hb_font_set_funcs(font.get(), functions.get(), nullptr, nullptr);
    hb_font_set_scale(font.get(), stroke_units_per_em, stroke_units_per_em);
    return font;
}

class BuiltInTypeface final : public Typeface {
public:
    BuiltInTypeface()
        : Typeface(stroke_font_for_harfbuzz(), stroke_font::baseline, stroke_font::line_height) {}

    // No glyph is much larger than an em.
    [[nodiscard]] GlyphBitmap rasterize(std::uint32_t glyph, int size, float shift,
                                        int /*largest*/) const override {
        return stroke_font::rasterize(glyph, static_cast<float>(size), shift);
    }
};

}  // namespace

const std::shared_ptr<const Typeface>& built_in_typeface() {
    static const std::shared_ptr<const Typeface> typeface = std::make_shared<BuiltInTypeface>();
    return typeface;
}

}  // namespace xgfx::detail
