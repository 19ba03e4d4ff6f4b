// Cases on a font that other people made. They run as a test of their own, which is skipped if the
// font is not installed.

#include <xgfx/text_layout.hpp>

#include "support/catch.hpp"

namespace {

std::optional<xgfx::Font> dejavu_sans() {
    const std::filesystem::path path = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
    if (!std::filesystem::exists(path)) {
        WARN("Skipped: the package fonts-dejavu-core is not installed.");
        return std::nullopt;
    }
    return xgfx::load_font(path);
}

}  // namespace

// Unicode has characters of their own for these forms, which the font maps to the same glyphs.
TEST_CASE("DejaVu Sans forms its ligatures and joins its Arabic", "[.][dejavu]") {
    const std::optional<xgfx::Font> font = dejavu_sans();
    if (!font) {
        return;
    }
    const auto glyphs = [options = xgfx::TextOptions{.font = *font}](std::string_view text) {
        const xgfx::TextLayout layout(text, options);
        std::vector<std::uint32_t> indices;
        for (const xgfx::TextGlyph& glyph : layout.glyphs()) {
            indices.push_back(glyph.index);
        }
        return indices;
    };
    CHECK(glyphs("fi") == glyphs("\uFB01"));
    CHECK(glyphs("e\u0301") == glyphs("\u00E9"));
    // "Salaam": an initial seen, the final ligature of lam and alef, and a meem on its own.
    CHECK(glyphs("\u0633\u0644\u0627\u0645") == glyphs("\uFEB3\uFEFC\u0645"));
    CHECK(glyphs("\u0633\u0644\u0627\u0645").size() == 3);
    CHECK(font->measure("AV", 100.0F).x <
          font->measure("A", 100.0F).x + font->measure("V", 100.0F).x - 5.0F);
}
