#include "overlay/screen.hpp"
#include "support/catch.hpp"

using test::Screen;

namespace {

/// The UTF-8 of a character from U+0800 to U+FFFF.
std::string three_bytes(char32_t character) {
    return {static_cast<char>(0xE0 | character >> 12U),
            static_cast<char>(0x80 | (character >> 6U & 0x3FU)),
            static_cast<char>(0x80 | (character & 0x3FU))};
}

}  // namespace

TEST_CASE_METHOD(Screen, "A layout draws as its text does, in its own colour or another") {
    const xgfx::TextOptions options{.size = 20,
                                    .color = {0, 1, 0, 1},
                                    .font = font,
                                    .wrap_width = 40.0F,
                                    .align = xgfx::TextAlign::right};
    // Two squares on the first line and one on the second, each in a cell 14 wide.
    const glm::vec2 centre = (glm::vec2(19, 11) + glm::vec2(33, 11) + glm::vec2(33, 31)) / 3.0F;
    overlay.text("AAA", {4, 2}, options);
    CHECK_NEAR(ink().centre, centre + glm::vec2(4, 2), 0.05F);
    overlay.text(xgfx::TextLayout("AAA", options), {4, 2});
    CHECK_NEAR(ink().centre, centre + glm::vec2(4, 2), 0.05F);
    overlay.text(xgfx::TextLayout("AAA", options), {4, 2}, glm::vec4(1, 0, 0, 1));
    CHECK(picture().pixel({37, 33}) == glm::vec4(1, 0, 0, 1));
}

TEST_CASE_METHOD(Screen, "Glyphs of the same number are each drawn from their own typeface") {
    const xgfx::Font both = font.with_fallback(xgfx::Font(test::box_font(U"x", 1000)));
    overlay.text("Ax", {0, 0}, {.size = 20, .font = both});
    CHECK(ink().area == Approx(10 * 10 + 20 * 10).epsilon(0.01));
    CHECK(draw_calls == 1);
}

TEST_CASE_METHOD(Screen, "A glyph that is larger than a page of the atlas is drawn whole") {
    // It is 20 ems long, and its end is 40 pixels into the picture.
    const xgfx::Font wide(test::box_font(U"x", 20'000));
    overlay.text("x", {40 - 2000, -20}, {.size = 100, .font = wide});
    CHECK(ink().area == Approx(40 * 50).epsilon(0.03));
}

TEST_CASE_METHOD(Screen, "Thousands of different ideographs take few draws, in any order") {
    constexpr int count = 5000;
    std::u32string ideographs;
    for (char32_t character = 0x4E00; ideographs.size() < count; ++character) {
        ideographs.push_back(character);
    }
    const xgfx::TextOptions options{.size = 20,
                                    .font = xgfx::Font(test::box_font(ideographs, 1000))};
    // The first glyph is placed before the atlas grows, and the last one after.
    for (const int stride : {1, 1237}) {
        overlay.text(three_bytes(ideographs.front()), {0, 0}, options);
        for (int index = 0; index < count; ++index) {
            overlay.text(three_bytes(ideographs[index * stride % count]), {100, 0}, options);
        }
        overlay.text(three_bytes(ideographs.back()), {40, 40}, options);
        const test::Ink found = ink();
        CHECK(found.area == Approx(2 * 20 * 10).epsilon(0.01));
        CHECK_NEAR(found.centre, glm::vec2(30, 31), 0.05F);
        if (device.caps().max_texture_size >= 2048 &&
            device.caps().is_native(mingl::Feature::mipmap_generation)) {
            CHECK(draw_calls == 1);
        }
    }
}

TEST_CASE_METHOD(Screen, "Text that changes in every frame allocates nothing") {
    const xgfx::Font shaping(test::shaping_font());
    const std::string label = GENERATE("fi ", "\u05D0\u05D1 (a) ", "\u0628\u0628 ");
    std::string text;
    const auto frame = [&](int score) {
        text = label;
        text += std::to_string(score);
        for (const xgfx::Font& each : {shaping, xgfx::Font()}) {
            // At this size a glyph has one bitmap wherever it falls.
            const xgfx::TextOptions options{.size = 40, .font = each, .wrap_width = 150.0F};
            overlay.text(text, xgfx::measure_text(text, options), options);
        }
        overlay.draw();
    };
    frame(1'234'567'890);
    frame(0);  // The space before the number is a new glyph when the line does not break there.
    CHECK(test::count_allocations([&] {
              for (int score = 0; score < 20'000; score += 997) {
                  frame(score);
              }
          }) == 0);
}

TEST_CASE("Measuring a score allocates nothing when it gains digits") {
    const xgfx::Font font;
    CHECK(font.measure("Score 9", 16).x > 0.0F);
    CHECK(test::count_allocations(
              [&] { static_cast<void>(font.measure("Score 1,000,000,000,000", 16)); }) == 0);
}
