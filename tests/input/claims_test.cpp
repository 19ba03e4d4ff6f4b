#include <xcore/input/input.hpp>

#include "support/catch.hpp"

using namespace xcore;

TEST_CASE("A tilt goes down at half way, and a trembling thumb presses it once") {
    Input input;
    int presses = 0;
    for (const float travel : {0.3F, 0.49F, 0.51F, 0.47F, 0.52F, 0.4F, 0.9F, 0.2F}) {
        input.begin_frame();
        input.send_axis(GamepadAxis::right_y, -travel, 2);
        presses += input.pressed({Tilt::right_stick_up, 2}) ? 1 : 0;
        CHECK(input.value({Tilt::right_stick_up, 2}, 0.0F) == Approx(travel));
        CHECK(input.value({Tilt::right_stick_down, 2}) == 0.0F);
    }
    CHECK(presses == 1);
    CHECK(input.released({Tilt::right_stick_up, 2}));
    CHECK_ERROR(input.value(Tilt::left_trigger, 1.0F), invalid_argument, "dead zone");
    CHECK_ERROR(input.send_axis(GamepadAxis::left_x, NAN), invalid_argument, "not finite");
    CHECK_ERROR(Button(static_cast<Key>(200)), invalid_argument, "200");
}

TEST_CASE("A whole notch of the wheel is a tap, which is captured as any button is") {
    Input input;
    input.send_wheel({0.0F, -0.6F});
    CHECK_FALSE(input.any_pressed());
    input.send_wheel({0.0F, -0.6F});
    CHECK((input.any_pressed() == Button(Wheel::down) && !input.held(Wheel::down)));
    input.begin_frame();
    input.send_axis(GamepadAxis::left_trigger, 0.8F, 3);
    CHECK((input.any_pressed() == Button(Tilt::left_trigger, 3)));
}

TEST_CASE("A key's name follows the layout, in capitals, and its stored name does not") {
    Input input;
    CHECK((input.name_of(Key::w) == "W" && input.name_of(Key::digit2) == "2"));
    for (const auto& [typed, shown] : {std::pair("z", "Z"),
                                       {"é", "É"},
                                       {"ц", "Ц"},
                                       {"ё", "Ё"},
                                       {"ς", "ς"},
                                       {"ß", "ß"},
                                       {"÷", "÷"},
                                       {"", "W"}}) {
        input.send_key_name(Key::w, typed);
        CHECK(std::string(input.name_of(Key::w)) == shown);
    }
    CHECK((to_string(Key::w) == "W" && input.name_of({GamepadButton::a, 1}) == "Pad A"));
}

TEST_CASE("A press and its release go the same way, whenever a claim starts or ends") {
    Input input;
    const std::array areas{glm::vec4(10, 10, 20, 20)};
    input.send_button(MouseButton::right, true);
    input.send_button(Key::w, true);
    input.begin_frame();
    input.claim({.areas = areas, .keyboard = true});
    CHECK((input.released(Key::w) && !input.held(Key::w)));

    input.begin_frame();
    input.send_cursor({15, 15});
    input.send_button(MouseButton::left, true);
    input.send_button(Key::space, true);
    input.send_text("é ");
    input.send_wheel({0, 0.5F});
    input.send_button(MouseButton::right, false);
    CHECK((!input.any_pressed() && input.text().empty() && input.wheel() == glm::vec2(0)));
    CHECK(input.released(MouseButton::right));
    REQUIRE(input.claimed_events().size() == 5);
    CHECK(input.claimed_events()[2].text == "é");

    // The claim was not renewed, so it ends with this frame.
    input.begin_frame();
    CHECK((input.claimed_events().empty() && !input.held(Key::space) && input.is_down(Key::space)));
    input.send_button(MouseButton::left, false);
    input.send_button(Key::space, false);
    CHECK_FALSE((input.released(MouseButton::left) || input.released(Key::space)));
    input.send_button(Key::space, true);
    CHECK(input.pressed(Key::space));
}

TEST_CASE("After a claim, a stick steers at once and a trigger must be pulled again") {
    Input input;
    input.claim({.gamepads = true});
    input.send_axis(GamepadAxis::left_x, 1.0F);
    input.send_axis(GamepadAxis::right_trigger, 1.0F);
    CHECK(input.axis(GamepadAxis::left_x) + input.axis(GamepadAxis::right_trigger) == 0.0F);
    input.claim({});
    CHECK(input.axis(GamepadAxis::left_x) == 1.0F);
    CHECK(input.axis(GamepadAxis::right_trigger) == 0.0F);
    input.send_axis(GamepadAxis::right_trigger, 0.2F);
    CHECK(input.axis(GamepadAxis::right_trigger) == 0.2F);
}
