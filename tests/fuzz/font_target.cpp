#include <xcore/error.hpp>
#include <xgfx/text_layout.hpp>

#include "fuzz/target.hpp"
#include "overlay/font_file.hpp"
#include "overlay/fonts/typeface.hpp"

namespace fuzz {
namespace {

// It reaches every glyph and every rule of the seeds.
constexpr std::string_view sample =
    "ABC\U0001F600 fia\u0301-b\t\u0628\u0628\u0628 (\u05D0 12) \u4E2D\u6587\u00ADx";

void check_glyph(const xgfx::TextGlyph& glyph) {
    constexpr int largest = 100;
    require(xcore::is_finite(glyph.position) && glyph.cluster < sample.size(),
            "a glyph has a place on the screen and in the text");
    const xgfx::detail::GlyphBitmap bitmap =
        glyph.typeface->rasterize(glyph.index, 24, 0.25F, largest);
    require(bitmap.size.x <= largest && bitmap.size.y <= largest &&
                std::ssize(bitmap.coverage) == std::ptrdiff_t{bitmap.size.x} * bitmap.size.y,
            "a glyph fills a bitmap that fits the atlas");
}

bool run(xcore::ByteView input) {
    xgfx::Font font;
    try {
        font = xgfx::Font(input);
    } catch (const xcore::Error&) {
        return false;
    }
    const xgfx::TextLayout layout(sample, {.font = font, .wrap_width = 60.0F, .language = "sr"});
    require(xcore::is_finite(layout.size()) && layout.size().y > 0.0F, "text has a size");
    std::ranges::for_each(layout.glyphs(), check_glyph);
    return true;
}

std::vector<xcore::Bytes> seeds() {
    using test::FontContainer;
    using test::KerningTable;
    return {test::shaping_font(),
            test::font_file({.kerning = KerningTable::kern, .wide_map = true}),
            test::font_file({.kerning = KerningTable::class_pairs, .postscript = true}),
            test::font_file({.container = FontContainer::collection}),
            test::font_file({.container = FontContainer::woff}),
            test::font_file({.container = FontContainer::woff2})};
}

}  // namespace

Target font_target() {
    return {run, seeds};
}

}  // namespace fuzz
