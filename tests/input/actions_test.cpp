#include <xgame/actions.hpp>

#include "support/catch.hpp"

using namespace xcore;
using xgame::Actions;

namespace {

enum class Move { left, right, back, forward, fire, x, y };

Actions walker(const xgame::PlayerDevices& devices = {}) {
    return Actions(
        {{"left", {Key::a, Tilt::left_stick_left}},
         {"right", {Key::d, Tilt::left_stick_right}},
         {"back", {Key::s, Tilt::left_stick_down}},
         {"forward", {Key::w, Tilt::left_stick_up}},
         {"fire",
          {Key::space, MouseButton::left, Wheel::up, GamepadButton::a, Tilt::right_trigger}}},
        {.axes = {{"x", "left", "right"}, {"y", "back", "forward"}}, .devices = devices});
}

struct Player {
    void frame() {
        actions.update(input, ticks);
        input.begin_frame();
    }
    [[nodiscard]] std::array<bool, 3> fire() const {
        return {actions.pressed("fire"), actions.held("fire"), actions.released(Move::fire)};
    }

    Input input;
    Actions actions = walker();
    xgame::TickInput ticks;
};

}  // namespace

TEST_CASE_METHOD(Player, "Each kind of button presses, holds and releases an action") {
    const Button button =
        GENERATE(Button(Key::space), Button(MouseButton::left), Button(GamepadButton::a, 3));
    input.send_button(button, true);
    frame();
    CHECK(fire() == std::array{true, true, false});
    input.send_axis(GamepadAxis::right_trigger, 1.0F);
    frame();
    input.send_button(button, false);
    frame();
    CHECK(fire() == std::array{false, true, false});
    input.send_axis(GamepadAxis::right_trigger, 0.0F);
    frame();
    CHECK(fire() == std::array{false, false, true});
    input.send_wheel({0, 1});
    frame();
    CHECK(fire() == std::array{true, false, true});
}

TEST_CASE_METHOD(Player,
                 "A stick keeps its direction beyond its dead zone, and two keys are no faster") {
    actions.set_dead_zones(0.2F, 0.5F);
    input.send_axis(GamepadAxis::left_x, 0.12F);
    input.send_axis(GamepadAxis::left_y, -0.15F);
    input.send_axis(GamepadAxis::right_trigger, 0.4F);
    frame();
    CHECK((actions.vector("x", "y") == glm::vec2(0) && actions.value("fire") == 0.0F));

    // It is 0.6 from the centre, which is half of the way from 0.2 to 1.
    input.send_axis(GamepadAxis::left_x, -0.36F);
    input.send_axis(GamepadAxis::left_y, -0.48F);
    input.send_axis(GamepadAxis::right_trigger, 0.75F);
    frame();
    ticks.next_tick();
    CHECK_NEAR(actions.vector("x", "y"), glm::vec2(-0.3F, 0.4F), 1e-6F);
    CHECK_NEAR(ticks.vector(Move::x, actions["y"]), glm::vec2(-0.3F, 0.4F), 1e-6F);
    CHECK(ticks.value(Move::fire) == 0.5F);

    input.send_gamepad_connected(false);
    input.send_button(Key::d, true);
    input.send_button(Key::s, true);
    frame();
    CHECK_NEAR(actions.vector("x", "y"), glm::vec2(1, -1) / std::sqrt(2.0F), 1e-6F);
    input.send_button(Key::a, true);
    frame();
    CHECK(actions.value("x") == 0.0F);
}

TEST_CASE_METHOD(Player, "A tap that is shorter than a tick moves an axis for exactly one tick") {
    const int frames_to_tick = GENERATE(1, 5);
    input.send_button(Key::a, true);
    input.send_button(Key::a, false);
    for (int count = 0; count < frames_to_tick; ++count) {
        frame();
    }
    ticks.next_tick();
    CHECK(ticks.state(Move::x) == xgame::ControlState{-1.0F, true, true, true});
    xgame::TickInput server;
    server.set_state(Move::x, ticks.state(Move::x));
    CHECK((server.value(Move::x) == -1.0F && server.pressed(Move::x)));
    ticks.next_tick();
    CHECK(ticks.state(Move::x) == xgame::ControlState{});

    ticks.feed_value(Move::y, 0.25F);
    ticks.next_tick();
    CHECK(ticks.state(Move::y) == xgame::ControlState{.value = 0.25F});
    CHECK_ERROR(ticks.feed_value(Move::y, NAN), invalid_argument, "-1 to 1");
    CHECK_ERROR(server.set_state(Move::y, {.value = 9}), invalid_argument, "not 9");
}

TEST_CASE("Each player has only their own devices") {
    std::array players{walker({.gamepad = xgame::no_gamepad}),
                       walker({.keyboard = false, .gamepad = 0}),
                       walker({.keyboard = false, .gamepad = 1})};
    const std::array<Button, 3> buttons{Key::space, GamepadButton::a, {GamepadButton::a, 1}};
    for (std::size_t owner = 0; owner < 3; ++owner) {
        Input input;
        input.send_button(buttons[owner], true);
        for (std::size_t player = 0; player < 3; ++player) {
            players[player].update(input);
            CHECK(players[player].held("fire") == (player == owner));
        }
    }
}

TEST_CASE_METHOD(Player,
                 "A lost focus and an unplugged gamepad let go, and hints follow the device") {
    input.send_gamepad_connected(true, 1);
    input.send_gamepad_connected(true, 2);
    CHECK((actions.hint("fire") == Button(Key::space)));
    input.send_button({GamepadButton::a, 1}, true);
    frame();
    CHECK((actions.hint("fire") == Button(GamepadButton::a)));
    input.send_gamepad_connected(false, 2);
    frame();
    CHECK_FALSE(actions.lost_gamepad());
    input.send_gamepad_connected(false, 1);
    frame();
    CHECK((actions.lost_gamepad() && actions.released("fire")));
    input.send_button(Key::w, true);
    input.send_axis(GamepadAxis::left_x, 1.0F);
    frame();
    CHECK_FALSE(actions.lost_gamepad());

    input.send_focus(false);
    frame();
    CHECK((actions.released("forward") && actions.value("x") == 0.0F));
    input.send_focus(true);
    frame();
    CHECK((!actions.held("forward") && actions.value("x") == 1.0F));
    CHECK(test::count_allocations([&] { frame(); }) == 0);
}

TEST_CASE("Actions that share a button conflict, unless they are in different groups") {
    Actions actions({{"jump", {Key::space}, "", "walking"},
                     {"hand_brake", {Key::space, GamepadButton::b}, "", "driving"},
                     {"pause", {Key::p}}});
    CHECK((actions.conflicts().empty() && actions.action("hand_brake").label == "Hand brake"));
    actions.bind("pause", {{GamepadButton::b, 2}, Key::p, GamepadButton::b});
    CHECK(actions.action("pause").buttons.size() == 2);
    const std::vector<BindingConflict> conflicts = actions.conflicts();
    REQUIRE(conflicts.size() == 1);
    CHECK((conflicts[0].first == "hand_brake" && conflicts[0].second == "pause"));
    CHECK(actions.conflict("pause", Key::space)->name == "jump");
    actions.reset();
    CHECK(actions.conflicts().empty());
}

TEST_CASE("Wrong actions are refused by name") {
    CHECK_ERROR(walker().held("frie"), not_found, "nearest names are 'fire'");
    CHECK_ERROR(walker().held(xgame::Control(7)), invalid_argument, "control 7");
    CHECK_ERROR(walker({.gamepad = 4}), invalid_argument, "not 4");
    CHECK_ERROR(walker().set_dead_zones(NAN, 0), invalid_argument, "dead zone");
    const auto make = [](std::vector<Action> actions, const xgame::ActionAxis& axis) {
        return Actions(std::move(actions), {.axes = {axis}});
    };
    CHECK_ERROR(make({{"a"}, {"a"}}, {"x", "a", "a"}), invalid_argument, "'a'");
    CHECK_ERROR(make({{"a"}, {"b"}}, {"b", "a", "b"}), invalid_argument, "axis 'b'");
    CHECK_ERROR(make({{"a"}, {"b"}}, {"x", "a", "c"}), not_found, "'c'");
    std::vector<Action> many;
    while (many.size() < xgame::max_controls) {
        many.push_back({concat("a", many.size())});
    }
    CHECK_ERROR(make(many, {"x", "a0", "a1"}), too_large, "129");
}

TEST_CASE_METHOD(Player,
                 "The mouse's motion reaches exactly one tick, beside a stick on the same axis") {
    actions.bind("left", {MouseMotion::left, Tilt::left_stick_left});
    actions.bind("right", {MouseMotion::right, Tilt::left_stick_right});
    actions.bind("back", {MouseMotion::up});
    input.send_axis(GamepadAxis::left_x, -1.0F);
    input.send_cursor({30, -8});
    frame();
    CHECK((actions.motion("x") == 30 && actions.value("x") == -1 && actions.motion("y") == -8));
    CHECK_FALSE(actions.held("right"));
    input.send_cursor({25, -8});
    frame();
    ticks.next_tick();
    CHECK((ticks.motion(Move::x) == 25 && ticks.motion(Move::y) == -8));
    ticks.next_tick();
    CHECK((ticks.motion(Move::x) == 0 && ticks.value(Move::x) == -1));

    SECTION("A menu has the mouse") {
        input.claim({.mouse = true});
    }
    SECTION("Another player has it") {
        actions.set_devices({.keyboard = false});
    }
    input.send_cursor({90, 0});
    frame();
    CHECK(actions.motion("x") == 0);
}
