// At size 100, a glyph of the test fonts is a tenth as many pixels wide as it has units.

#include <xgfx/text_layout.hpp>

#include "overlay/font_file.hpp"
#include "support/catch.hpp"

#include <thread>

namespace {

using xgfx::TextAlign;
using xgfx::TextLayout;
using Numbers = std::vector<long>;
using Lines = std::vector<std::string>;

// Each is two bytes long.
const std::string alef = "\u05D0";
const std::string bet = "\u05D1";
const std::string gimel = "\u05D2";
const std::string beh = "\u0628";
const std::string acute = "\u0301";

struct Typesetting {
    template <typename Field>
    [[nodiscard]] Numbers glyphs(std::string_view text, Field field) const {
        const TextLayout layout(text, options);
        Numbers numbers;
        for (const xgfx::TextGlyph& glyph : layout.glyphs()) {
            numbers.push_back(std::lround(static_cast<double>(glyph.*field)));
        }
        return numbers;
    }
    [[nodiscard]] Numbers advances(std::string_view text) const {
        return glyphs(text, &xgfx::TextGlyph::advance);
    }
    /// The bytes that the glyphs come from, from left to right.
    [[nodiscard]] Numbers order(std::string_view text) const {
        return glyphs(text, &xgfx::TextGlyph::cluster);
    }
    [[nodiscard]] Numbers left_ends(std::string_view text) const {
        const TextLayout layout(text, options);
        Numbers numbers;
        for (const xgfx::TextLine& line : layout.lines()) {
            numbers.push_back(std::lround(line.origin.x));
        }
        return numbers;
    }
    Lines wrapped(std::string_view text, float width) {
        options.wrap_width = width;
        const TextLayout layout(text, options);
        Lines lines;
        for (const xgfx::TextLine& line : layout.lines()) {
            lines.emplace_back(text.substr(line.begin, line.end - line.begin));
        }
        return lines;
    }

    xgfx::TextOptions options{.size = 100.0F, .font = xgfx::Font(test::shaping_font())};
};

std::string random_text(test::Random& random) {
    // With brackets, joiners, every control of direction, a soft hyphen and broken UTF-8.
    static const Lines pieces{"a",
                              "fi",
                              "a-",
                              " ",
                              " ",
                              "\t",
                              "\n",
                              "\r",
                              "1",
                              "(",
                              ")",
                              alef,
                              beh,
                              acute,
                              "\u0661",
                              "\u4E2D",
                              "\u00AD",
                              "\u200B",
                              "\u200D",
                              "\u200F",
                              "\xE2\x80\xAA",
                              "\xE2\x80\xAB",
                              "\xE2\x80\xAC",
                              "\xE2\x80\xAD",
                              "\xE2\x80\xAE",
                              "\xE2\x81\xA6",
                              "\xE2\x81\xA7",
                              "\xE2\x81\xA8",
                              "\xE2\x81\xA9",
                              "\xE2\x82",
                              "\xFF",
                              "\U0001F600",
                              std::string(1, '\0')};
    std::string text;
    for (std::size_t count = random.below(40); count > 0; --count) {
        text += pieces[random.below(pieces.size())];
    }
    return text;
}

}  // namespace

TEST_CASE_METHOD(Typesetting, "Letters form the font's ligatures, unless a non-joiner parts them") {
    CHECK(advances("afib") == Numbers{50, 60, 50});
    CHECK(order("afib") == Numbers{0, 1, 3});
    CHECK(advances("f\u200Ci") == Numbers{50, 50});
}

TEST_CASE_METHOD(Typesetting, "The language chooses between a font's forms of a letter") {
    CHECK(advances("b") == Numbers{50});
    options.language = "sr";
    CHECK(advances("b") == Numbers{55});
}

TEST_CASE_METHOD(Typesetting, "A mark sits on the anchor of its base and takes no room") {
    const TextLayout layout("ba" + acute, options);
    REQUIRE(layout.glyphs().size() == 3);
    CHECK_NEAR(layout.glyphs()[2].position, glm::vec2(50 + 25, 80 - 60), 1e-3F);
    CHECK(layout.glyphs()[2].cluster == 1);
    CHECK(layout.size().x == Approx(100.0F));
}

TEST_CASE_METHOD(Typesetting, "Arabic letters join, and run from right to left") {
    CHECK(advances(beh + beh + beh + " " + beh) == Numbers{80, 30, 43, 42, 41});
    CHECK(order(beh + beh + beh + " " + beh) == Numbers{7, 6, 4, 2, 0});
    CHECK(advances("fi " + beh + beh) == Numbers{60, 30, 43, 41});
    CHECK(advances(alef + beh + beh) == Numbers{43, 41, 50});
}

// The orders are worked out from the rules of UAX #9.
TEST_CASE_METHOD(Typesetting, "Hebrew, Latin and digits each keep their direction in one line") {
    CHECK(order("a " + alef + bet + " b") == Numbers{0, 1, 4, 2, 6, 7});
    CHECK(order(alef + " ab " + bet) == Numbers{6, 5, 3, 4, 2, 0});
    CHECK(order(alef + " 12 " + bet) == Numbers{6, 5, 3, 4, 2, 0});
    CHECK(order("a " + alef + " 12 " + bet) == Numbers{0, 1, 8, 7, 5, 6, 4, 2});
    CHECK(order("ab-\n" + alef + "-") == Numbers{0, 1, 2, 6, 4});

    options.direction = xgfx::TextDirection::right_to_left;
    CHECK(order("ab-") == Numbers{2, 0, 1});
    options.direction = xgfx::TextDirection::left_to_right;
    CHECK(order(alef + " ab " + bet) == Numbers{0, 2, 3, 4, 5, 6});
}

TEST_CASE_METHOD(Typesetting, "Brackets are mirrored in text that runs from right to left") {
    const auto index = &xgfx::TextGlyph::index;
    CHECK(order("(" + alef + ")") == Numbers{3, 1, 0});
    CHECK(glyphs("(" + alef + ")", index).front() == glyphs("(", index).front());
}

TEST_CASE_METHOD(Typesetting, "An isolate keeps a name from reordering the text round it") {
    const std::string isolated = "\xE2\x81\xA8" + alef + "\xE2\x81\xA9";
    const auto index = &xgfx::TextGlyph::index;
    CHECK(glyphs("a" + alef + "-1", index) == glyphs("a1-" + alef, index));
    std::string many;
    std::string plain;
    for (int count = 0; count < 100; ++count) {
        many += "a" + isolated + "-1";
        plain += "a" + alef + "\u200E-1";
    }
    CHECK(glyphs(many, index) == glyphs(plain, index));
}

TEST_CASE_METHOD(Typesetting, "Controls of direction that nest without end lose no letters") {
    const Lines controls{"\xE2\x80\xAB", "\xE2\x80\xAE", "\xE2\x80\xAC", "\xE2\x81\xA6",
                         "\xE2\x81\xA7", "\xE2\x81\xA8", "\xE2\x81\xA9"};
    test::Random random(9);
    for (int trial = 0; trial < 100; ++trial) {
        // It goes down for hundreds of levels, and comes up again.
        std::string text;
        for (int step = 0; step < 1000; ++step) {
            text += step > 600 && step % 4 != 0 ? controls.back() : controls[random.below(7)];
            text += step % 10 == 0 ? alef : "";
        }
        REQUIRE(order(text).size() == 100);
    }
}

TEST_CASE_METHOD(Typesetting, "Tab stops count from the side where the paragraph starts") {
    CHECK(advances("a\tab") == Numbers{50, 70, 50, 50});
    CHECK(advances(alef + "\t" + bet + gimel) == Numbers{50, 50, 70, 50});
}

TEST_CASE_METHOD(Typesetting, "Each character comes from the first font that has it") {
    const xgfx::Font first(test::box_font(U"a", 100));
    const xgfx::Font second(test::box_font(U"ab", 200));
    const xgfx::Font third(test::box_font(U"abc\u4E2D", 300));
    const long built_in_d = std::lround(xgfx::Font().measure("d", 100.0F).x);
    options.font = first.with_fallback(second).with_fallback(third);
    CHECK(advances("abcd") == Numbers{10, 20, 30, built_in_d});
    CHECK((options.font.has(U'c') && !options.font.has(U'd') && !first.has(U'c')));
    options.font = first.with_fallback(third.with_fallback(second));
    CHECK(advances("abc") == Numbers{10, 30, 30});

    options.font = xgfx::Font().with_fallback(third);
    CHECK(advances("d\u4E2D") == Numbers{built_in_d, 30});
    CHECK(options.font.line_height(10.0F) == xgfx::Font().line_height(10.0F));
}

TEST_CASE_METHOD(Typesetting, "A letter and its marks come from one font") {
    const xgfx::Font plain(test::box_font(U"ab", 100));
    options.font = plain.with_fallback(options.font);
    CHECK(advances("aa" + acute + "a") == Numbers{10, 50, 0, 10});
    CHECK(advances("\u00E1") == Numbers{50, 0});  // Made of its parts.

    // With a mark that no font has, the letter keeps its own font, and the mark is a box.
    const long box = std::lround(xgfx::Font().measure("\u0E01", 100.0F).x);
    CHECK(advances("b\u0359") == Numbers{10, box});
}

TEST_CASE("The built-in font composes accents, and knows the widths of the rarer spaces") {
    const TextLayout composed("\u00E9");
    const TextLayout decomposed("e\u0301");
    REQUIRE(decomposed.glyphs().size() == 1);
    CHECK(decomposed.glyphs()[0].index == composed.glyphs()[0].index);
    const xgfx::Font font;
    CHECK(font.measure("\u2003", 20.0F).x == Approx(20.0F));
    CHECK(font.measure("AV", 31.0F).x ==
          Approx(font.measure("A", 31.0F).x + font.measure("V", 31.0F).x - 2.2F));
}

TEST_CASE_METHOD(Typesetting, "Nothing in a text is markup, and control codes show nothing") {
    CHECK(advances("<b>&lt;[i]%s{0}\\n").size() == 17);
    CHECK(advances(std::string("a\0\x1B\u00AD\uFEFF", 8) + "b") == Numbers{50, 50});
}

TEST_CASE_METHOD(Typesetting, "A wrapped line takes as many words as fit") {
    CHECK(wrapped("aa bb aa", 230.0F) == Lines{"aa bb ", "aa"});
    CHECK_NEAR(xgfx::measure_text("aa bb aa", options), glm::vec2(230, 200), 1e-3F);
    CHECK(wrapped("aa bb aa", 229.0F) == Lines{"aa ", "bb ", "aa"});
    CHECK(wrapped("aa     bb   ", 100.0F) == Lines{"aa     ", "bb   "});
    CHECK(xgfx::measure_text("aa     bb   ", options).x == Approx(100.0F));
    CHECK(wrapped("a\r\n\n  a b\u2028", 150.0F) == Lines{"a", "", "  a ", "b", ""});
    CHECK(wrapped("a\tb\tb", 200.0F) == Lines{"a\tb\t", "b"});
}

TEST_CASE_METHOD(Typesetting, "Lines break where Unicode allows it") {
    CHECK(wrapped("bb-bb", 200.0F) == Lines{"bb-", "bb"});
    CHECK(wrapped("b b\u00A0b", 150.0F) == Lines{"b ", "b\u00A0b"});
    CHECK(wrapped("bb\u200Bbb", 150.0F) == Lines{"bb\u200B", "bb"});
    // Between ideographs, but not before a full stop.
    CHECK(wrapped("\u4E2D\u6587\u4E2D\u3002", 300.0F) == Lines{"\u4E2D\u6587", "\u4E2D\u3002"});
}

TEST_CASE_METHOD(Typesetting, "Lines break between flags, and after a non-character too") {
    const std::string flag = "\U0001F1EB\U0001F1F7";
    const float one = options.font.measure(flag, options.size).x;
    CHECK(wrapped(flag + flag + flag, 2.6F * one) == Lines{flag + flag, flag});
    CHECK(wrapped("\xEF\xBF\xBF bb bb", 200.0F) == Lines{"\xEF\xBF\xBF bb ", "bb"});
}

TEST_CASE("Every character of Unicode's first two planes can be wrapped") {
    std::string text;
    for (char32_t character = 0x80; character < 0x20000; ++character) {
        const int trailing = character < 0x800 ? 1 : (character < 0x10000 ? 2 : 3);
        text += static_cast<char>(0xFF80U >> trailing | character >> 6 * trailing);
        for (int index = trailing - 1; index >= 0; --index) {
            text += static_cast<char>(0x80U | (character >> 6 * index & 0x3FU));
        }
        text += character % 64 == 63 ? "\n" : "";
    }
    const TextLayout layout(text, {.wrap_width = 200.0F});
    CHECK(layout.glyphs().size() > 120'000);
}

TEST_CASE_METHOD(Typesetting, "A soft hyphen shows only at a break, and only if it fits") {
    const std::string word = "b\u00ADb\u00ADbb";
    CHECK(wrapped(word, 200.0F) == Lines{word});
    CHECK(advances(word) == Numbers{50, 50, 50, 50});
    CHECK(wrapped(word, 120.0F) == Lines{"b\u00ADb\u00AD", "bb"});
    CHECK(advances(word) == Numbers{50, 50, 20, 50, 50});
    CHECK(wrapped(word, 110.0F).front() == "b\u00AD");
}

TEST_CASE_METHOD(Typesetting, "A word that is longer than a line is broken between clusters") {
    CHECK(wrapped("a bbbbb", 100.0F) == Lines{"a ", "bb", "bb", "b"});
    CHECK(wrapped("a" + acute + "fib", 0.0F) == Lines{"a" + acute, "fi", "b"});
    // Kerned, "ba" would fit. It loses that kerning when the hyphen goes to the next line.
    CHECK(wrapped("ba-", 95.0F) == Lines{"b", "a-"});
    CHECK(wrapped(beh + beh + beh, 85.0F) == Lines{beh + beh, beh});
    CHECK(advances(beh + beh + beh) == Numbers{42, 41, 43});
}

TEST_CASE_METHOD(Typesetting,
                 "Text that runs from right to left is wrapped before it is reversed") {
    const std::string text = alef + " " + bet + " " + gimel;
    CHECK(wrapped(text, 140.0F) == Lines{alef + " " + bet + " ", gimel});
    CHECK(order(text) == Numbers{3, 2, 0, 6});
    CHECK(left_ends(text) == Numbers{10, 90});
}

TEST_CASE_METHOD(Typesetting, "Lines are aligned within the longest line or the wrap width") {
    const std::string text = "bbb\nb\n" + alef;
    CHECK(left_ends(text) == Numbers{0, 0, 0});
    options.align = TextAlign::center;
    CHECK(left_ends(text) == Numbers{0, 50, 50});
    options.align = TextAlign::start;
    CHECK(left_ends(text) == Numbers{0, 0, 100});
    options.wrap_width = 200.0F;
    options.align = TextAlign::end;
    CHECK(left_ends(text) == Numbers{50, 150, 0});
    options.align = TextAlign::left;
    options.anchor = xgfx::Anchor::center;
    CHECK(left_ends(text) == Numbers{-100, -100, -100});

    options.align = TextAlign::right;
    const TextLayout layout(text, options);
    CHECK_NEAR(layout.top_left(), glm::vec2(-50, -150), 1e-3F);
    CHECK_NEAR(layout.size(), glm::vec2(150, 300), 1e-3F);
    CHECK_NEAR(layout.lines()[1].origin, glm::vec2(50, -150 + 100 + 80), 1e-3F);
}

TEST_CASE_METHOD(Typesetting, "The built-in font wraps too, and its measured width is enough") {
    options = {.size = GENERATE(7.3F, 16.0F, 41.0F)};
    const float width = options.font.measure("The quick brown", options.size).x;
    CHECK(wrapped("The quick brown fox", width) == Lines{"The quick brown ", "fox"});
    CHECK(wrapped("The quick brown fox", width - 0.1F) == Lines{"The quick ", "brown fox"});
}

TEST_CASE_METHOD(Typesetting, "Any text is laid out in order, and within its wrap width") {
    test::Random random(14);
    TextLayout layout;
    for (int trial = 0; trial < 3000; ++trial) {
        const std::string text = random_text(random);
        const float width = random.between(200.0F, 600.0F);
        options.wrap_width = width;
        layout.set(text, options);
        std::size_t reached = 0;
        bool sound = true;
        for (const xgfx::TextLine& line : layout.lines()) {
            const auto shown = layout.glyphs().subspan(line.first_glyph, line.glyph_count);
            const auto is_inside = [&line](const xgfx::TextGlyph& glyph) {
                return glyph.cluster >= line.begin && glyph.cluster < line.end;
            };
            const auto is_indent = [&text](const xgfx::TextGlyph& glyph) {
                return text[glyph.cluster] == '\t' || text[glyph.cluster] == ' ';
            };
            // An indent stays with the first cluster after it, however wide the two are.
            const bool fits = line.width <= width + 0.01F || std::ranges::any_of(shown, is_indent);
            sound = sound && fits && line.begin >= reached && std::ranges::all_of(shown, is_inside);
            reached = line.end;
        }
        CAPTURE(trial);
        REQUIRE((sound && reached <= text.size()));
    }
}

TEST_CASE_METHOD(Typesetting, "Threads that share a font all measure the same") {
    const std::string text = "afi " + beh + beh + " " + alef + " 12 x";
    options.wrap_width = 300.0F;
    std::array<std::vector<glm::vec2>, 4> sizes;
    std::vector<std::thread> threads;
    threads.reserve(sizes.size());
    for (std::vector<glm::vec2>& own : sizes) {
        threads.emplace_back([&] {
            std::generate_n(std::back_inserter(own), 300,
                            [&] { return xgfx::measure_text(text, options); });
        });
    }
    for (std::thread& thread : threads) {
        thread.join();
    }
    for (const std::vector<glm::vec2>& own : sizes) {
        CHECK(std::ranges::count(own, TextLayout(text, options).size()) == 300);
    }
}

TEST_CASE("A layout refuses bad numbers and too much text, and stays as it was") {
    TextLayout layout("ab");
    CHECK_ERROR(layout.set("a", {.wrap_width = -1.0F}), invalid_argument, "wrap width");
    CHECK_ERROR(layout.set("a", {.size = NAN}), invalid_argument, "not finite");
    CHECK_ERROR(layout.set(std::string((16 << 20) + 1, 'a')), too_large, "limit is 16777216");
    CHECK(layout.glyphs().size() == 2);
}
