#include <xgfx/font.hpp>

#include "overlay/font_file.hpp"
#include "support/catch.hpp"

using test::font_file;
using test::FontContainer;
using test::KerningTable;
using xgfx::Font;

TEST_CASE("Text measures as the sum of its advances, and a line for each newline") {
    const Font font(font_file());
    CHECK_NEAR(font.measure("ABC", 10.0F), glm::vec2(7 + 9 + 9, 10), 1e-4F);
    CHECK_NEAR(font.measure("A\r\nBB\n", 20.0F), glm::vec2(36, 60), 1e-4F);
    CHECK_NEAR(font.measure("", 20.0F), glm::vec2(0, 20), 1e-4F);
    CHECK(font.baseline(20.0F) == Approx(16.0F));
    CHECK_ERROR(font.measure("A", -1.0F), invalid_argument, "-1");
}

TEST_CASE("A tab goes to the next stop, and there is one every four spaces") {
    const Font font;
    CHECK(font.measure("i\t", 20.0F).x == Approx(font.measure("    ", 20.0F).x));
    CHECK(font.measure("    \t", 20.0F).x == Approx(font.measure("        ", 20.0F).x));
}

TEST_CASE("Kerning moves a pair closer, in that order only, from each kind of table") {
    const auto table =
        GENERATE(KerningTable::kern, KerningTable::glyph_pairs, KerningTable::class_pairs);
    const Font font(font_file({.kerning = table}));
    CHECK(font.measure("AB", 10.0F).x == Approx(15.0F));
    CHECK(font.measure("BA", 10.0F).x == Approx(16.0F));
    CHECK(font.measure("AC", 10.0F).x == Approx(16.0F));
    CHECK(font.measure("A\nB", 10.0F).x == Approx(9.0F));
}

TEST_CASE("The built-in font has all of ASCII and Latin-1, and stands in for what a font lacks") {
    const Font built_in;
    for (char32_t character = U' '; character <= 0xFF; ++character) {
        CHECK(built_in.has(character) == (character < 0x7F || character >= 0xA0));
    }
    const Font font(font_file());
    CHECK((font.has(U'A') && !font.has(U'é')));
    CHECK(font.measure("Aé", 10.0F).x == Approx(7.0F + built_in.measure("e", 10.0F).x));
    CHECK(built_in.measure("1111", 10.0F).x == Approx(built_in.measure("2480", 10.0F).x));
}

TEST_CASE("Characters past U+FFFF are found in a font that has them") {
    CHECK(Font(font_file({.wide_map = true})).measure("\U0001F600B", 10.0F).x == Approx(16.0F));
}

TEST_CASE("Each broken piece of UTF-8 becomes one replacement character") {
    const Font font(font_file());
    const float one = font.measure("\uFFFD", 10.0F).x;
    const auto [text, count] = GENERATE(std::pair("\x80", 1), std::pair("\xC0\xAF", 2),
                                        std::pair("\xE2\x82", 1), std::pair("\xED\xA0\x80", 3),
                                        std::pair("\xF4\x90\x80\x80", 4), std::pair("\xFF", 1));
    const float expected = 7.0F + one * static_cast<float>(count);
    CHECK(font.measure(std::string("A") + text, 10.0F).x == Approx(expected));
    CHECK(font.measure(text + std::string("A"), 10.0F).x == Approx(expected));
}

TEST_CASE("Both kinds of outline load from every container, with their kerning") {
    const bool postscript = GENERATE(false, true);
    const auto container = GENERATE(FontContainer::plain, FontContainer::collection,
                                    FontContainer::woff, FontContainer::woff2);
    CAPTURE(postscript, container);
    const xcore::Bytes whole = font_file(
        {.kerning = KerningTable::glyph_pairs, .postscript = postscript, .container = container});
    CHECK_NEAR(Font(whole).measure("ABC", 10.0F), glm::vec2(6 + 9 + 9, 10), 1e-4F);
    for (std::size_t size = 0; size < whole.size(); ++size) {
        CHECK_ERROR(Font(std::span(whole).first(size)), bad_data, "damaged");
    }
}

TEST_CASE("A font file that is missing, foreign or damaged is refused by name and cause") {
    test::TempFolder folder;
    CHECK(xgfx::load_font(folder.write("good.ttf", font_file())).has(U'B'));
    CHECK_ERROR(xgfx::load_font(folder.path() / "gone.ttf"), not_found, "gone.ttf");
    CHECK_ERROR(xgfx::load_font(folder.write("page.ttf", "<html></html>")), bad_data,
                "page.ttf: this is not a TrueType, OpenType, WOFF or WOFF2 font");
    CHECK_ERROR(xgfx::load_font(folder.write("a.pfa", "%!PS-AdobeFont-1.0")), unsupported,
                "PostScript Type 1");
    CHECK_ERROR(xgfx::load_font(folder.write("a.bdf", "STARTFONT 2.1")), unsupported, "BDF");
    CHECK_ERROR(Font(font_file({.part_of_composite = 3})), bad_data, "made of itself");
    CHECK_ERROR(Font(font_file({.part_of_composite = 4})), bad_data, "outline of glyph 3");
}

TEST_CASE("A font with a table that is missing or damaged is refused, and the table is named") {
    using namespace test::font_tables;
    const auto with = [](const char* name, const Words& table) {
        Tables tables = test::font_file_tables();
        tables[name] = table;
        return Font(pack(tables));
    };
    CHECK_ERROR(with("hmtx", {}), bad_data, "no 'hmtx' table");
    CHECK_ERROR(with("glyf", {}), bad_data, "no outlines");
    CHECK_ERROR(with("GPOS", {7}), bad_data, "'GPOS' table");
    CHECK_ERROR(with("GSUB", {7}), bad_data, "'GSUB' table");
    CHECK_ERROR(with("cmap", {0, 0}), unsupported, "no map from Unicode");
    CHECK_ERROR(Font(pack(true_type({{500}, {500, {9, 0, 0, 9, 9, 3}}}, {{U'A', 1}}))), bad_data,
                "outline of glyph 1");
}

TEST_CASE("A font of only bitmaps or colour glyphs is unsupported, and does not draw blanks") {
    using namespace test::font_tables;
    Tables tables = true_type({{500}, {500}, {500, rectangle(0, 9, 9)}}, {{0x1F600, 1}});
    tables["COLR"] = {0, 1, 0, 14, 0, 20, 1, 1, 0, 1, 2, 0};
    CHECK_ERROR(Font(pack(tables)), unsupported, "only colour glyphs");
    tables.erase("glyf");
    tables["CBDT"] = {3, 0};
    CHECK_ERROR(Font(pack(tables)), unsupported, "only bitmaps");
}

TEST_CASE("A small font that claims to be huge is refused at once") {
    using namespace test::font_tables;
    xcore::Bytes packed =
        font_file({.container = GENERATE(FontContainer::woff, FontContainer::woff2)});
    packed[16] = std::byte{0x0F};  // The top byte of the unpacked size.
    CHECK_ERROR(Font(packed), bad_data, "claims to unpack");
    packed[16] = std::byte{0x10};
    CHECK_ERROR(Font(packed), too_large, "limit is 268435456");

    // Each glyph is the next one twice, so the first has 2^40 parts.
    std::vector<Glyph> glyphs;
    for (int next = 1; next <= 40; ++next) {
        glyphs.push_back({500, {-1, 0, 0, 0, 0, 2 | 32, next, 0, 2, next, 0}});
    }
    glyphs.push_back({500});
    CHECK_ERROR(Font(pack(true_type(glyphs, {{U'A', 1}}))), bad_data, "more than 256 parts");
}
