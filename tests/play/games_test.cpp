#include <xcore/files/files.hpp>

#include "played_game.hpp"

namespace {

const char* const till_dawn = "examples/games/till_dawn";

// Says where a player would go: home with embers, else to the monster that is nearest to the fire.
constexpr const char* advisor = R"(function advise()
    local hero = world.get("hero")
    local place, goal, best, is_near = hero.transform.position, vec3(0, 0, 2), math.huge, false
    for _, kind in ipairs { "monster", "ember" } do
        for object in world.each(kind) do
            local there = object.transform.position
            local cost = there:length() + there:distance(place) / 2 + (kind == "ember" and 3 or 0)
            is_near = is_near or kind == "monster" and there:distance(place) < 2.6
            if cost < best then
                goal, best = there:with_y(0), cost
            end
        end
    end
    if hero.hero.embers > 0 and world.get("fire").fire.fuel < 0.5 then
        goal = place:normalized() * 2
    end
    steer((goal - place):with_y(0):normalized(), is_near)
end)";

std::string blocks_of(std::string_view page, std::string_view language) {
    const std::string fence = xcore::concat("```", language, "\n");
    std::string blocks;
    for (std::size_t at = page.find(fence); at != std::string::npos; at = page.find(fence, at)) {
        at += fence.size();
        blocks += page.substr(at, page.find("```", at) - at);
    }
    return blocks;
}

}  // namespace

TEST_CASE("Till Dawn is won with a gamepad, with a save and a load on the way") {
    test::PlayedGame played;
    played.start(till_dawn);
    xscript::Scripts& scripts = played.game->scripts;
    scripts.expose("steer", [&input = played.input](glm::vec3 way, bool strikes) {
        input.send_axis(xcore::GamepadAxis::left_x, way.x);
        input.send_axis(xcore::GamepadAxis::left_y, way.z);
        input.send_button(xcore::GamepadButton::a, strikes);
    });
    played.expect({{advisor, ""}});
    const auto play_for = [&](int seconds) {
        for (int frame = 0; frame < 10 * seconds; ++frame) {
            scripts.evaluate(
                "if states.current() == 'playing' then advise() else steer(vec3(), false) end");
            played.frames(1, 0.1F);
        }
        scripts.evaluate("steer(vec3(), false)");
    };
    played.click("Play");
    play_for(30);
    played.tap(xcore::GamepadButton::start);
    played.click("Save and leave");
    played.click("Continue");
    played.expect({{"math.floor(world.get('clearing').night.share * 100)", "30"}});
    play_for(73);
    played.expect(
        {{"states.current() == 'ending', world.get('clearing').night.share == 1", "true, true"},
         {"world.get('clearing').night.packs, settings.get('best', 0) > 5000", "20, true"}});
    CHECK(played.game->canvas.ui().rect_of("The sun is up, and the fire still burns."));
    CHECK(played.log.text().empty());
}

TEST_CASE("Till Dawn is lost by a player who does nothing, who can then start again") {
    test::PlayedGame played;
    played.start(till_dawn);
    played.click("Options");
    played.click("Back");
    played.click("Play");
    played.frames(4 * 30, 0.25F);
    played.expect(
        {{"states.current() == 'ending', world.get('clearing').night.share < 0.3", "true, true"}});
    played.click("Again");
    played.expect({{"states.current() == 'playing', world.get('hero').hero.hearts", "true, 5"}});
    CHECK(played.log.text().empty());
    CHECK(xcore::read_file(xcore::concat(till_dawn, "/character.glb")) ==
          xcore::read_file("examples/assets/character.glb"));
}

TEST_CASE("The manual's game works as typed, with each part added while it runs") {
    const xcore::Bytes page = xcore::read_file("docs/play.md");
    const std::string script = blocks_of(xcore::text_of(page), "lua");
    test::PlayedGame played;
    played.folder.write("game/level.json", blocks_of(xcore::text_of(page), "json"));
    played.run(script.substr(0, script.find("sound.compose")));
    played.frames(5);
    played.tap(xcore::Key::space);
    played.frames(10);
    played.expect({{"world.get('hero').transform.position.y > 0.5", "true"}});

    played.folder.write("game/main.lua", script);
    played.game->scripts.reload();
    played.input.send_button(xcore::Key::w, true);
    played.frames(16, 0.25F);
    played.expect({{"world.get('hero').player.coins, world.count('player')", "5, 1"}});
    played.click("Quit");
    CHECK(played.game->wishes.quits);
    CHECK(played.log.text().empty());
}
