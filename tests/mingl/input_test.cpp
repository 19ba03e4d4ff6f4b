#include <mingl/input.hpp>

#include "support/catch.hpp"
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

TEST_CASE("Where a window's units are not pixels, the cursor is still in pixels") {
    CHECK(detail::to_pixels({100, 50}, {400, 300}, {800, 600}) == glm::vec2(200, 100));
    CHECK(detail::to_pixels({100, 50}, {400, 300}, {600, 450}) == glm::vec2(150, 75));
    CHECK(xcore::is_finite(detail::to_pixels({100, 50}, {0, 0}, {0, 0})));
}
