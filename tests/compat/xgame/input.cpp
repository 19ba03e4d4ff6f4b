// Input actions, as docs/input.md shows them.

#include <xcore/xcore.hpp>
#include <xgame/xgame.hpp>

#include "compat/check.hpp"

TEST_CASE("Actions are read in frames and ticks, bound to other buttons and stored") {
    using xcore::GamepadButton, xcore::Key, xcore::Tilt;
    enum class Deed { left, right, jump, run };
    xgame::Actions actions(
        {{"left", {Key::a, Tilt::left_stick_left}},
         {"right", {Key::d, xcore::Wheel::up}},
         {.name = "jump", .buttons = {Key::space}, .label = "Hop", .group = "on foot"}},
        {.axes = {{"run", "left", "right"}}, .stick_dead_zone = 0.2F, .trigger_dead_zone = 0.1F});
    xgame::Actions second = actions;
    second.set_devices({.keyboard = false, .gamepad = xgame::no_gamepad});
    second.set_dead_zones(0.1F, 0.1F);
    xcore::Input input;
    xgame::TickInput ticks;
    input.send_button(Key::space, true);
    input.send_axis(xcore::GamepadAxis::left_x, -0.6F);
    actions.update(input, ticks);
    second.update(input);
    ticks.next_tick();
    CHECK((actions.pressed("jump") && actions.held("jump") && !actions.released("jump")));
    CHECK((ticks.pressed(actions["jump"]) && !second.held("jump") && !actions.lost_gamepad()));
    CHECK_CLOSE(ticks.value(Deed::run), -0.5F);
    CHECK_CLOSE(actions.vector("run", "right"), glm::vec2(actions.value("run"), 0));
    ticks.feed_value(Deed::run, 1);
    ticks.set_state(Deed::left, ticks.state(Deed::jump));
    CHECK(ticks.held(Deed::left));

    actions.bind("left", {input.any_pressed().value_or(Key::a), GamepadButton::a});
    CHECK((actions.conflicts().at(0).second == "jump" && actions.hint("jump") &&
           input.name_of(Key::w) == "W"));
    test::TempFolder folder;
    xgame::save_settings(folder.path() / "settings.txt", {{"key", actions}});
    actions.reset();
    xgame::load_settings(folder.path() / "settings.txt", {{"key", actions}});
    CHECK((actions.action("left").buttons.at(1) ==
           xcore::parse_button(to_string(xcore::Button(GamepadButton::a)))));
    CHECK_REFUSED(actions.held("fly"));
    CHECK_REFUSED(xcore::user_folder("Quest: II", xcore::UserFolder::saves));
}
