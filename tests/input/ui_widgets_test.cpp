#include "input/menu_bench.hpp"

using namespace mingl;
using test::MenuBench;

namespace {

// The buttons with which the keyboard, a d-pad and a second pad's stick work a menu.
struct MenuKeys {
    Button left, right, up, down, accept, clear;
};

MenuKeys any_menu_keys() {
    using Pad = GamepadButton;
    return GENERATE(MenuKeys{Key::left, Key::right, Key::up, Key::down, Key::enter, Key::del},
                    MenuKeys{Pad::left, Pad::right, Pad::up, Pad::down, Pad::a, Pad::x},
                    MenuKeys{{Tilt::left_stick_left, 1},
                             {Tilt::left_stick_right, 1},
                             {Tilt::left_stick_up, 1},
                             {Tilt::left_stick_down, 1},
                             {Pad::a, 1},
                             {Pad::x, 1}});
}

struct AllWidgets : MenuBench {
    AllWidgets() {
        show([this] {
            presses += ui.button("Go") ? 1 : 0;
            ui.label("Nothing to do here");
            presses += ui.button("Locked", {.enabled = false}) ? 100 : 0;
            changes += ui.toggle("Shadows", shadows) ? 1 : 0;
            ui.progress_bar("Loading", 0.5F);
            changes += ui.slider("Volume", volume) ? 1 : 0;
            changes += ui.slider("Lives", lives, 1, 9) ? 1 : 0;
            changes += ui.choice("Size", index, {"Small", "Medium", "Large"}) ? 1 : 0;
            changes += ui.key_binders(keymap) ? 1 : 0;
        });
    }
    [[nodiscard]] bool jumps_with(const std::vector<Button>& buttons) const {
        return keymap.action("jump").buttons == buttons;
    }

    int presses = 0;
    int changes = 0;
    bool shadows = false;
    float volume = 0.52F;
    int lives = 3;
    int index = 0;
    xcore::Keymap keymap{{{"jump", {Key::space, GamepadButton::a}}, {"fire", {Key::f}}}};
};

}  // namespace

TEST_CASE_METHOD(AllWidgets, "Keys and gamepads work each widget, and pass over the others") {
    const MenuKeys keys = any_menu_keys();
    tap(keys.accept);
    CHECK(presses == 1);
    tap(keys.down);
    tap(keys.accept);
    CHECK(shadows);
    tap(keys.down);
    tap(keys.right);
    CHECK(volume == 0.55F);
    tap(keys.left, 12);
    CHECK(volume == 0.0F);
    tap(keys.down);
    tap(keys.right, 2);
    CHECK(lives == 5);
    tap(keys.down);
    tap(keys.left);
    CHECK(index == 2);
    tap(keys.accept);
    CHECK(index == 0);
    CHECK(changes == 1 + 1 + 11 + 2 + 2);

    tap(keys.down);
    tap(keys.right);
    tap(keys.accept);
    tap(Key::j);
    CHECK(jumps_with({Key::space, GamepadButton::a, Key::j}));
    tap(keys.right);
    tap(keys.accept);
    input.send_axis(GamepadAxis::right_trigger, 1.0F, 2);
    frame();
    CHECK(jumps_with({Key::space, Tilt::right_trigger, Key::j}));
    tap(keys.clear);
    CHECK(jumps_with({Key::space, Key::j}));
    tap(keys.up, 5);
    CHECK((focused() == "Go" && game_saw == 0));
}

TEST_CASE_METHOD(AllWidgets, "The mouse works each widget at any pixel ratio") {
    size *= GENERATE(1, 3);
    frame();
    click("Go");
    click("Locked");
    click("Loading");
    click("Shadows");
    click("Volume", 0.25F);
    click("Lives", 0.75F);
    click("Size", 0.1F);
    CHECK((presses == 1 && shadows && volume == 0.25F && lives == 7 && index == 2));
    click("Size", 0.9F);
    CHECK(index == 0);
    click("Jump");
    tap(MouseButton::left);
    click("Jump", 0.5F, 1);
    input.send_wheel({0, 1});
    frame();
    CHECK(jumps_with({MouseButton::left, GamepadButton::a, Wheel::up}));
    point_at("Jump", 0.5F, 2);
    tap(MouseButton::right);
    CHECK(jumps_with({MouseButton::left, Wheel::up}));
    CHECK(game_saw == 0);

    input.send_cursor({5, 5});
    tap(MouseButton::left);
    tap(Key::w);
    CHECK(game_saw == 2);
}

TEST_CASE_METHOD(AllWidgets,
                 "A click counts where it began and ended, and a drag goes on outside") {
    point_at("Go");
    input.send_button(MouseButton::left, true);
    frame();
    point_at("Shadows");
    input.send_button(MouseButton::left, false);
    frame();
    CHECK(presses + changes == 0);

    point_at("Volume", -0.5F);
    tap(MouseButton::left);
    CHECK((focused() == "Volume" && volume == 0.52F));
    point_at("Volume");
    input.send_button(MouseButton::left, true);
    frame();
    input.send_cursor({5000, 0});
    frame();
    input.send_button(MouseButton::left, false);
    frame();
    CHECK((volume == 1.0F && game_saw == 0));

    // Two whole clicks between two frames.
    for (const char* label : {"Go", "Shadows"}) {
        point_at(label);
        input.send_button(MouseButton::left, true);
        input.send_button(MouseButton::left, false);
    }
    frame(2);
    CHECK((presses == 1 && shadows));
}

TEST_CASE_METHOD(AllWidgets, "A lost focus is no click, and ends a capture") {
    point_at("Go");
    input.send_button(MouseButton::left, true);
    frame();
    input.send_focus(false);
    tap(GamepadButton::a);
    input.send_focus(true);
    frame();
    CHECK(presses == 0);

    click("Jump");
    input.send_focus(false);
    frame();
    input.send_focus(true);
    tap(Key::j);
    CHECK((changes == 0 && game_saw == 1));
}

TEST_CASE_METHOD(AllWidgets,
                 "A capture takes neither the press that starts it nor one that cancels it") {
    tap(Key::down, 5);
    input.send_button(Key::enter, true);
    frame(60);
    input.send_button(Key::enter, false);
    frame();
    CHECK(changes == 0);
    SECTION("The captured key does not also move the focus") {
        input.send_button(Key::down, true);
        frame(60);
        CHECK((jumps_with({Key::down, GamepadButton::a}) && focused() == "Jump"));
    }
    SECTION("Escape, the other device and five seconds cancel") {
        const int way = GENERATE(0, 1, 2);
        way == 2 ? frame(300) : tap(way == 0 ? Button(Key::escape) : Button(GamepadButton::b));
        CHECK(game_saw == 0);
        tap(Key::j);
        CHECK(changes == 0);
    }
}

TEST_CASE_METHOD(MenuBench,
                 "A list scrolls by wheel, bar, keys and gamepad, and cuts off its items") {
    int chosen = -1;
    show([&] {
        ui.list({.height = 250}, [&] {
            for (int index = 0; index < 100; ++index) {
                chosen = ui.button(std::to_string(index)) ? index : chosen;
            }
        });
        ui.button("Back");
    });
    const int height = rect("0").size.y;
    CHECK_FALSE(ui.rect_of("6"));
    SECTION("The focus stays in view, and leaves only after the last item") {
        const MenuKeys keys = any_menu_keys();
        for (int index = 1; index < 100; ++index) {
            tap(keys.down);
            REQUIRE((focused() == std::to_string(index) && rect(focused()).size.y == height));
        }
        tap(keys.accept);
        tap(keys.down);
        CHECK((chosen == 99 && focused() == "Back"));
        tap(keys.down);
        CHECK(rect("0").size.y == height);
    }
    SECTION("A page takes the focus along") {
        tap(GENERATE(Button(Key::page_down), Button(Tilt::right_stick_down)), 8);
        CHECK_FALSE(ui.rect_of("5"));
        CHECK(rect(focused()).size.y == height);
    }
    SECTION("The mouse") {
        const Rect first = rect("0");
        click("Back");
        CHECK(chosen == -1);
        point_at("0");
        input.send_wheel({0, -16});  // 63 pixels each, which is 21 rows of 48.
        frame();
        tap(MouseButton::left);
        CHECK(chosen == 21);
        input.send_cursor(first.position + first.size + glm::ivec2(9, 0));
        input.send_button(MouseButton::left, true);
        frame();
        input.send_cursor({0, 700});
        frame(2);
        CHECK(rect("99").size.y == height);
    }
    CHECK(game_saw == 0);
}

TEST_CASE_METHOD(MenuBench, "Keys scroll a list that has only text, and then leave it") {
    show([&] {
        ui.list({.height = 100}, [&] {
            ui.label("1\n2\n3\n4\n5\n6\n7");
            ui.label("The end");
        });
        ui.button("Back");
    });
    CHECK_FALSE(ui.rect_of("The end"));
    tap(Key::down, 3);
    CHECK((ui.rect_of("The end") && focused().empty()));
    tap(Key::down);
    CHECK(focused() == "Back");
}

TEST_CASE_METHOD(MenuBench, "A wrong widget is refused, and the next frame works") {
    float number = NAN;
    int index = 3;
    std::string text;
    xcore::Keymap keymap({{"jump"}});
    CHECK_ERROR(ui.button("Early"), invalid_argument, "Ui::begin");
    ui.begin(input, {.size = size});
    CHECK_ERROR(ui.button("Loose"), invalid_argument, "inside a panel");
    CHECK_ERROR(ui.panel({}, [&] { ui.panel({}, [] {}); }), invalid_argument, "inside another");
    CHECK_ERROR(ui.panel({.width = -1}, [] {}), invalid_argument, "width");
    ui.panel({}, [&] {
        CHECK_ERROR(ui.slider("Volume", number), invalid_argument, "'Volume'");
        CHECK_ERROR(ui.slider("Lives", index, 3, 3), invalid_argument, "'Lives'");
        CHECK_ERROR(ui.choice("Size", index, {"Small"}), invalid_argument, "'Size'");
        CHECK_ERROR(ui.progress_bar("Loading", number), invalid_argument, "'Loading'");
        CHECK_ERROR(ui.text_field("Name", text, {.max_length = 0}), invalid_argument, "'Name'");
        CHECK_ERROR(ui.image({}, {1, 1}), invalid_argument, "empty");
        CHECK_ERROR(ui.key_binder(keymap, "jmp"), not_found, "'jump'");
        CHECK_ERROR(ui.end(), invalid_argument, "inside a panel");
    });
    CHECK_ERROR(ui.set_theme({.gap = NAN}), invalid_argument, "gap");
    CHECK_ERROR(ui.begin(input, {.seconds = -1}), invalid_argument, "seconds");
    show([&] { ui.button("Fine"); });
    CHECK(focused() == "Fine");
}

TEST_CASE_METHOD(MenuBench,
                 "A key binder takes a sweep of the mouse but no nudge, and only for looking") {
    xcore::Keymap keymap({{"look", {xcore::MouseMotion::up}}, {"jump", {Key::space}}});
    show([&] { ui.key_binders(keymap); });
    const auto move = [&](glm::vec2 way, int count) {
        for (; count > 0; --count) {
            input.send_cursor(input.cursor() + way);
            frame();
        }
    };
    click("Look");
    move({-4, 10}, 5);
    CHECK((keymap.action("look").buttons[0] == xcore::MouseMotion::up));
    move({-4, 10}, 10);
    CHECK((keymap.action("look").buttons[0] == xcore::MouseMotion::down));
    click("Jump");
    move({40, 0}, 10);
    tap(Key::j);
    CHECK((keymap.action("jump").buttons[0] == Key::j));
}
