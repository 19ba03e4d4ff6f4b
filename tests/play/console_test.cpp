#include <mingl/pass.hpp>
#include <xscript/printing.hpp>

#include "played_game.hpp"

namespace {

void type_line(test::PlayedGame& played, std::string_view text,
               xcore::Key last = xcore::Key::enter) {
    played.input.send_text(text);
    played.tap(last);
}

}  // namespace

TEST_CASE("The open console takes the keyboard from the game and its menu, and gives it back") {
    test::PlayedGame played;
    played.run(R"(
        input.action("walk", { "W" })
        input.action("pause", { "Escape" })
        presses = 0
        on("draw", function()
            ui.panel({}, function()
                presses = presses + ((ui.button("Go") or input.pressed("pause")) and 1 or 0)
            end)
        end))");
    played.input.send_button(xcore::Key::w, true);
    played.frames();
    played.input.send_text("`");
    played.tap(xcore::Key::grave);
    played.input.send_button(xcore::Key::left_shift, true);
    played.tap(xcore::Key::grave);
    played.input.send_button(xcore::Key::left_shift, false);
    type_line(played, "1 ~= 2, 6 * 7, input.held('walk')");
    CHECK_THAT(played.console->transcript(),
               CONTAINS_TEXT("\n> 1 ~= 2, 6 * 7, input.held('walk')\ntrue, 42, false\n"));

    played.tap(xcore::Key::escape);
    played.frames();
    CHECK_FALSE(played.console->is_open());
    played.expect({{"presses", "0"}});
    played.tap(xcore::Key::enter);
    played.expect({{"presses", "1"}});
}

TEST_CASE("The console brings back earlier lines, and keeps the one that was being typed") {
    test::PlayedGame played;
    played.run("");
    played.tap(xcore::Key::grave);
    type_line(played, "a = 1");
    type_line(played, "b = 2");
    std::string lines;
    played.input.send_text("c");
    for (const xcore::Key key : {xcore::Key::up, xcore::Key::up, xcore::Key::up, xcore::Key::down,
                                 xcore::Key::down, xcore::Key::down}) {
        played.tap(key);
        lines += xcore::concat(played.console->line(), ";");
    }
    CHECK(lines == "b = 2;a = 1;a = 1;b = 2;c;c;");
}

TEST_CASE("Tab completes globals, keys, components and methods, and calls nothing") {
    test::PlayedGame played;
    played.run("hero = world.create { character = {} } stats = { strength = 1, stretch = 2 }",
               "secret_word = 1");
    played.tap(xcore::Key::grave);
    for (const auto& [typed, whole] : std::initializer_list<std::pair<const char*, const char*>>{
             {"x = 'a'..partic", "x = 'a'..particles"},
             {"camera.fo", "camera.follow"},
             {"stats.s", "stats.stre"},
             {"hero.chara", "hero.character"},
             {"hero.character.veloc", "hero.character.velocity"},
             {"hero:ki", "hero:kill"},
             {"hero:kill().a", "hero:kill().a"},
             {"nothing.he", "nothing.he"},
             {"@guest secr", "@guest secret_word"}}) {
        type_line(played, typed, xcore::Key::tab);
        CHECK(played.console->line() == whole);
        played.tap(xcore::Key::up);
        while (!played.console->line().empty()) {
            played.input.send_button(xcore::Key::backspace, true);
            played.frames(3, 0.2F);  // A held key repeats.
        }
        played.input.send_button(xcore::Key::backspace, false);
    }
    type_line(played, "stats.stre", xcore::Key::tab);
    CHECK_THAT(played.console->transcript(), CONTAINS_TEXT("strength    stretch"));
    played.expect({{"hero.alive", "true"}});
}

TEST_CASE("The console shows prints, tables, errors and each fault once, and passes them on") {
    test::PlayedGame played;
    played.run("on('tick', function() print('100%s <b>') error('boom') end)");
    std::string printed;
    set_print_sink(played.game->scripts, [&](std::string_view line) { printed = line; });
    xscript::Console console(played.game->scripts);
    played.console = &console;
    played.frames(3);
    played.console->enter("{ gold = 3 }");
    played.console->enter("1 +");
    const std::string text = played.console->transcript();
    for (const char* part : {"100%s <b>\n", "main.lua:1: boom", "gold = 3", "unexpected symbol"}) {
        CHECK_THAT(text, CONTAINS_TEXT(part));
    }
    CHECK(text.find("boom") == text.rfind("boom"));
    CHECK_THAT(played.log.text(), CONTAINS_TEXT("boom"));
    CHECK(printed == "100%s <b>");

    played.console->enter("for n = 1, 3000 do print(('x'):rep(n)) end");
    CHECK(std::ranges::count(played.console->transcript(), '\n') == 1000);
}

TEST_CASE("A console that takes the place of next_frame draws itself and a fault over the game") {
    mingl::Window window({.size = {320, 180}, .headless = true});
    const test::LogCapture log;
    xworld::World world;
    xscript::Scripts scripts(world, {.on_fault = [](const xscript::Fault& /*fault*/) {}});
    xscript::Console console(scripts);
    const auto next = [&] {
        static_cast<void>(mingl::Pass(window.device(), {.clear_color = glm::vec4(0, 1, 0, 1)}));
        REQUIRE(console.next_frame(window));
        const mingl::Image picture = window.device().read_pixels();
        return std::pair(picture.pixel({280, 20}).g < 0.5F, picture.pixel({3, 50}).g < 0.5F);
    };
    REQUIRE(console.next_frame(window));
    CHECK(next() == std::pair(false, false));
    console.enter("on('tick', function() error('boom') end)");
    world.tick({0.01F});
    CHECK(next() == std::pair(true, false));
    console.set_open(true);
    CHECK(next() == std::pair(true, true));
    CHECK_THAT(console.transcript(), CONTAINS_TEXT("console:1: boom"));
}
