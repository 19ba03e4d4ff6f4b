#include "input/menu_bench.hpp"

#include <utility>

using namespace mingl;

namespace {

struct NameField : test::MenuBench {
    NameField() {
        show([this] {
            entries +=
                ui.text_field("Name", name, {.placeholder = "Nobody", .max_length = most}).entered
                    ? 1
                    : 0;
            ui.text_field("Clan", clan);
            backs += ui.back() ? 1 : 0;
        });
    }
    /// Returns what Control and C copies.
    std::string copied() {
        input.set_clipboard("");
        tap_with(Key::left_control, Key::c);
        return input.clipboard();
    }

    std::string name;
    std::string clan;
    int most = 200;
    int entries = 0;
    int backs = 0;
};

}  // namespace

TEST_CASE_METHOD(NameField, "Typing goes into the field in its order, and never to the game") {
    input.send_button(Key::w, true);
    input.send_text("wx");
    input.send_button(Key::backspace, true);
    input.send_button(Key::backspace, false);
    input.send_text("%s ##é");
    input.send_button(Key::tab, true);
    input.send_text("Oak");
    frame(3);
    CHECK((name == "w%s ##é" && clan == "Oak" && !input.held(Key::w) && game_saw == 0));
    input.send_button(Key::tab, false);
    tap(Key::up);
    type("!");
    tap(Key::enter);
    CHECK((name == "w%s ##é!" && entries == 1));

    type("oops");
    tap(Key::escape);
    CHECK((name == "w%s ##é!" && backs == 0));
    tap(Key::escape);
    CHECK(backs == 1);
}

TEST_CASE_METHOD(NameField, "The caret, the selection and erasing go by whole graphemes") {
    const std::string grapheme = GENERATE("é", "e\u0301\u0323", "剣", "👍🏽", "👩\u200D👩\u200D👧",
                                          "🇫🇷", "\u1112\u1161\u11AB");
    type(grapheme + grapheme + grapheme);
    tap(Key::left);
    tap_with(Key::left_shift, Key::left);
    CHECK(copied() == grapheme);
    type("x");
    CHECK(name == grapheme + "x" + grapheme);
    tap(Key::del);
    tap(Key::home);
    tap(Key::right);
    tap(Key::backspace);
    CHECK(name == "x");
}

TEST_CASE_METHOD(NameField, "Words are cut and pasted, and a paste becomes one line that fits") {
    most = 12;
    frame();
    type("one two");
    input.send_button(Key::left_shift, true);
    tap_with(Key::left_control, Key::left);
    input.send_button(Key::left_shift, false);
    tap_with(Key::left_super, Key::x);
    tap(Key::home);
    tap_with(Key::right_control, Key::v);
    CHECK(name == "twoone ");

    // On a French keyboard, A is where Q is on an American one.
    input.send_key_name(Key::q, "a");
    tap_with(Key::left_control, Key::q);
    input.set_clipboard("a\r\nb\tc\x01\xFF-e\u0301e\u0301e\u0301e\u0301e\u0301e\u0301\n");
    tap_with(Key::left_control, Key::v);
    CHECK(name == "a b c\uFFFD-e\u0301e\u0301e\u0301e\u0301e\u0301");
    type("z");
    tap_with(Key::left_control, Key::backspace);
    CHECK(name == "a b c\uFFFD-");

    input.send_button(Key::backspace, true);
    frame(60);
    CHECK(name.empty());
}

TEST_CASE_METHOD(NameField, "The mouse places the caret, selects, and leaves the field") {
    name = "red fox";
    frame();
    const auto point_after = [&](const char* text) {
        const Rect field = rect("Name");
        input.send_cursor(glm::vec2(field.position) +
                          glm::vec2(12 + xgfx::Font().measure(text, 20).x, 9));
    };
    point_after("re");
    input.send_button(MouseButton::left, true);
    frame();
    point_after("red f");
    frame();
    input.send_button(MouseButton::left, false);
    CHECK(copied() == "d f");
    point_after("red fo");
    tap(MouseButton::left, 2);
    type("hen");
    CHECK(name == "red hen");

    input.send_text("s");
    click("Clan");
    type("Elm");
    CHECK((name == "red hens" && clan == "Elm" && game_saw == 0));
}

TEST_CASE_METHOD(NameField,
                 "Arrows go the way that they point in text that is read from the right") {
    type("אבג");
    tap(Key::right);
    tap(Key::backspace);
    CHECK(name == "אג");
    click("Name", 0.95F);
    type("ד");
    CHECK(name == "דאג");
}

TEST_CASE_METHOD(NameField, "A gamepad types with the keyboard on the screen") {
    using Pad = GamepadButton;
    tap(Pad::a);
    for (const Pad button : {Pad::down, Pad::right, Pad::a, Pad::right, Pad::a, Pad::a, Pad::x}) {
        tap(button);
    }
    CHECK(name == "we");
    tap(Pad::down, 3);
    tap(Pad::left, 2);
    REQUIRE(focused() == "Shift");
    tap(Pad::a);
    tap(Pad::left_bumper, 2);
    tap(Pad::up);
    tap(Pad::a);
    CHECK(name == "Zwe");
    GENERATE(false, true) ? tap(Pad::start) : click("Done");
    frame();
    CHECK((entries == 1 && focused() == "Name" && !ui.rect_of("Done") && game_saw == 0));
}

TEST_CASE_METHOD(test::MenuBench,
                 "A chat line opens ready for typing, and the game may change its text") {
    std::string line;
    std::string said;
    menu = [&] {
        ui.panel({.takes_focus = false}, [&] {
            if (input.pressed(Key::t)) {
                ui.focus_next();
            }
            if (ui.text_field("", line).entered) {
                said += std::exchange(line, {});
            }
        });
    };
    input.send_text("t");
    tap(Key::t);
    type("hel");
    line = "hello";
    frame();
    type("!");
    tap(Key::enter);
    CHECK((said == "hello!" && line.empty() && game_saw == 1));
    tap(Key::w);
    CHECK(game_saw == 2);
}
