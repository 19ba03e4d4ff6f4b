#include <xcore/files/files.hpp>

#include "played_game.hpp"

using xcore::Key;

TEST_CASE("A press reaches one tick and one frame, however many ticks a frame has") {
    test::PlayedGame played;
    played.run(R"(
        input.action("jump", { "Space", "Pad A" })
        seen = { tick = 0, draw = 0, state_tick = 0, frame = 0 }
        local function counter(name)
            return function() seen[name] = seen[name] + (input.pressed("jump") and 1 or 0) end
        end
        on("tick", counter("tick"))
        on("draw", counter("draw"))
        local Play = state("play")
        Play.tick, Play.frame = counter("state_tick"), counter("frame")
        states.push("play"))");
    played.tap(Key::space, 0.1F);
    played.tap(xcore::GamepadButton::a, 0.0F);
    played.frames(3, 0.1F);
    played.expect({{"seen.tick, seen.draw, seen.state_tick, seen.frame", "2, 2, 2, 2"}});
}

TEST_CASE("A server reads actions with neither a view nor game states") {
    xworld::World world;
    xscript::Scripts scripts(world);
    xscript::Controls controls(scripts);
    controls.add({"fire", {Key::f}});
    REQUIRE(scripts
                .evaluate("shots = 0 on('tick', function() "
                          "shots = shots + (input.pressed('fire') and 1 or 0) end)")
                .ok);
    xcore::Input input;
    input.send_button(Key::f, true);
    controls.update(input);
    world.tick({0.01F});
    world.tick({0.01F});
    CHECK(scripts.evaluate("shots").text == "1");
}

TEST_CASE("Scripts combine, name and rebind actions, and hear of their mistakes") {
    test::PlayedGame played;
    played.run(R"(for name, key in pairs { left = "A", right = "D", down = "S", up = "W" } do
                      input.action(name, { key }) end)",
               R"(input.action("wave", { "G" }))");
    played.input.send_button(Key::a, true);
    played.input.send_button(Key::w, true);
    played.frames();
    played.expect({
        {"input.axis('left', 'right') == -1, input.held('up'), input.held('down')",
         "true, true, false"},
        {"input.vector('left', 'right', 'down', 'up'):distance(vec2(-1, 1) / 2 ^ 0.5) < 1e-6",
         "true"},
        {"input.bind('up', { 'lmb' }) return input.buttons('up')[1] == 'Left Mouse'", "true"},
        {"input.action('up', { 'I' }) return input.hint('up') == 'Left Mouse'", "true"},
        {"input.reset() return input.hint('up') == 'I'", "true"},
        {"input.held('lfet')", "error: the nearest names are 'left'"},
        {"input.action('jump', { 'Spase' })", "error: 'Space'"},
        {"input.action('big jump', {})", "error: use small letters"},
    });
    played.expect({{"input.held('up') ~= nil, input.bind, game, settings", "true, nil, nil, nil"},
                   {"input.action('up', { 'X' })", "error: belongs to another script"},
                   {"for n = 1, 16 do input.action('a' .. n, {}) end", "error: 16 actions"}},
                  "guest");
}

TEST_CASE("Settings and changed bindings are there in the next run") {
    test::PlayedGame played;
    played.run(R"(input.action("jump", { "Space" }))");
    played.expect({{"settings.get('music', 0.5), settings.get('best', 0)", "0.5, 0"},
                   {"settings.set('music', 0.1) settings.set('best', 123456789)", ""},
                   {"settings.set('name', ' A # \"b\" = %s ') settings.set('easy', true)", ""},
                   {"settings.set('list', {1})", "error: a boolean, a number or one line"},
                   {"input.bind('jump', { 'J' })", ""}});
    played.frames(40);

    played.start(played.folder.path() / "game");
    played.expect(
        {{"settings.get('music', 0.5) == 0.1, settings.get('best', 0)", "true, 123456789"},
         {"settings.get('name', '') == ' A # \"b\" = %s '", "true"},
         {"settings.get('easy', false), input.hint('jump') == 'J'", "true, true"},
         {"game.set_name('Late')", "error: before settings and saves"}});
    CHECK(played.log.text().empty());
}

TEST_CASE("A broken settings file gives a warning and the defaults, and is left alone") {
    test::PlayedGame played;
    const auto file = played.folder.write("user/settings.txt", "music = 0.2\nwhat is this\n");
    played.run("music = settings.get('music', 0.5) settings.set('best', 3)");
    played.frames(40);
    played.expect({{"music", "0.5"}});
    CHECK_THAT(played.log.text(), CONTAINS_TEXT("line 2"));
    CHECK(xcore::text_of(xcore::read_file(file)) == "music = 0.2\nwhat is this\n");
}
