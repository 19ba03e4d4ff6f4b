#include <mingl/input.hpp>

#include "support/catch.hpp"
#include "window/gamepads.hpp"
#include "window/pixel_mapping.hpp"

using namespace mingl;

TEST_CASE("A button is pressed for one frame, held until it is released, and disturbs no other") {
    const Button button =
        GENERATE(Button(Key::grave), Button(MouseButton::left), Button(GamepadButton::left, 3));
    Input input;
    const auto state = [&] {
        return std::array{input.pressed(button), input.held(button), input.released(button)};
    };
    input.send_button(button, true);
    CHECK(state() == std::array{true, true, false});
    CHECK_FALSE((input.held(Key::a) || input.held(MouseButton::right) ||
                 input.held({GamepadButton::left, 2})));
    input.begin_frame();
    input.send_button(button, true);  // The keyboard repeats.
    CHECK(state() == std::array{false, true, false});
    input.send_button(button, false);
    CHECK(state() == std::array{false, false, true});
    input.begin_frame();
    input.send_button(button, true);
    input.send_button(button, false);
    CHECK(state() == std::array{true, false, true});
}

TEST_CASE("Motion, wheel and text add up within a frame, and a jump is no motion") {
    Input input;
    input.send_cursor({100, 100}, true);
    input.send_cursor({103, 98});
    input.send_cursor({105, 99});
    input.send_wheel({0, 1});
    input.send_wheel({0, 2});
    for (const char32_t character : {U'a', U'é', U'剣', U'🐉', char32_t{0xD800}}) {
        input.send_character(character);
    }
    CHECK(input.cursor_motion() == glm::vec2(5, -1));
    CHECK(input.wheel() == glm::vec2(0, 3));
    CHECK(input.text() == "aé剣🐉\uFFFD");
    input.begin_frame();
    CHECK(input.cursor() == glm::vec2(105, 99));
    CHECK(input.cursor_motion() + input.wheel() == glm::vec2(0));
    CHECK(input.text().empty());
}

TEST_CASE("A stick has a round dead zone, and an unplugged pad lets go") {
    Input input;
    input.send_gamepad_connected(true, 1);
    input.send_axis(GamepadAxis::left_x, 0.1F, 1);
    CHECK(input.axis(GamepadAxis::left_x, 1) == 0.0F);
    input.send_axis(GamepadAxis::left_x, 0.6F, 1);
    input.send_axis(GamepadAxis::left_y, -0.8F, 1);
    input.send_axis(GamepadAxis::right_trigger, 0.1F, 1);
    input.send_button({GamepadButton::a, 1}, true);
    CHECK(input.axis(GamepadAxis::left_x, 1) == Approx(0.6F));
    CHECK(input.axis(GamepadAxis::right_trigger, 1) == 0.1F);

    input.send_gamepad_connected(false, 1);
    CHECK_FALSE(input.gamepad_connected(1));
    CHECK(input.released({GamepadButton::a, 1}));
    CHECK(input.axis(GamepadAxis::left_y, 1) == 0.0F);
    CHECK_ERROR(input.axis(GamepadAxis::left_x, 4), invalid_argument, "gamepad 4");
}

TEST_CASE("Gamepads in any slots are numbered from 0, and keep their numbers while connected") {
    detail::GamepadNumbers numbers;
    const auto slots_with = [&numbers](std::initializer_list<int> connected) {
        std::bitset<detail::joystick_slots> is_gamepad;
        for (const int slot : connected) {
            is_gamepad.set(slot);
        }
        numbers.update(is_gamepad);
        std::vector<int> slots(max_gamepads);
        for (int gamepad = 0; gamepad < max_gamepads; ++gamepad) {
            slots[gamepad] = numbers.slot_of(gamepad).value_or(-1);
        }
        return slots;
    };
    CHECK(slots_with({2, 15}) == std::vector{2, 15, -1, -1});
    CHECK(slots_with({0, 2, 15}) == std::vector{2, 15, 0, -1});
    CHECK(slots_with({0, 15}) == std::vector{-1, 15, 0, -1});
    // The fifth pad waits until a number is free.
    CHECK(slots_with({0, 7, 8, 9, 15}) == std::vector{7, 15, 0, 8});
    CHECK(slots_with({0, 7, 8, 9}) == std::vector{7, 9, 0, 8});
    CHECK(slots_with({}) == std::vector{-1, -1, -1, -1});
}

TEST_CASE("Each window gets the game's gamepad mappings once, and the player's after them") {
    const std::string first = "03000000de280000ff11000001000000,First,a:b0,";
    const std::string second = "03000000DE280000FF11000002000000,Second,a:b1,platform:Linux,";
    const std::string players = "03000000de280000ff11000001000000,Mine,a:b2";
    const test::ScopedVariable variable("SDL_GAMECONTROLLERCONFIG", players);
    detail::MappingFeed window;
    CHECK(window.take().ends_with(players + "\n"));
    CHECK(window.take().empty());

    add_gamepad_mappings("\xEF\xBB\xBF# Pads\r\n\r\n    " + first + "\r\nxinput,Any,a:b0,\n  ");
    add_gamepad_mappings(second);
    const std::string all = first + "\n" + second + "\n" + players + "\n";
    CHECK(window.take() == all);
    CHECK(window.take().empty());
    CHECK(detail::MappingFeed().take().ends_with(all));
}

TEST_CASE("A broken gamepad mapping throws if it is the game's, and is logged if the player's") {
    const std::string broken = GENERATE(
        "gamecontrollerdb.txt", "0300,Short,a:b0", "0300000zde280000ff11000001000000,Z,a:b0",
        "03000000de280000ff11000001000000", "03000000de280000ff11000001000000,No: bindings");
    const std::string text = "03000000de280000ff11000009000000,Spoilt,a:b0\n" + broken;
    CHECK_ERROR(add_gamepad_mappings(text), bad_data, "the gamepad mappings, line 2");

    const test::ScopedVariable variable("SDL_GAMECONTROLLERCONFIG", text);
    const test::LogCapture log;
    CHECK_THAT(detail::MappingFeed().take(), !CONTAINS_TEXT("Spoilt"));
    CHECK_THAT(log.text(), CONTAINS_TEXT("SDL_GAMECONTROLLERCONFIG, line 2"));
}

TEST_CASE("Where a window's units are not pixels, the cursor is still in pixels") {
    CHECK(detail::to_pixels({100, 50}, {400, 300}, {800, 600}) == glm::vec2(200, 100));
    CHECK(detail::to_pixels({100, 50}, {400, 300}, {600, 450}) == glm::vec2(150, 75));
    CHECK(xcore::is_finite(detail::to_pixels({100, 50}, {0, 0}, {0, 0})));
}
