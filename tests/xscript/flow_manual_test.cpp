// Runs the Lua of docs/script-flow.md as one file, and checks what the page says of it.

#include <xcore/files/files.hpp>

#include "xscript/flow_kit.hpp"

namespace {

struct FlowManual : test::FlowGame {
    FlowManual() {
        const xcore::Bytes bytes = xcore::read_file("docs/script-flow.md");
        const std::string_view page = xcore::text_of(bytes);
        constexpr std::string_view fence = "```lua\n";
        std::string code = "print = note\n";
        for (std::size_t at = 0; (at = page.find(fence, at)) != std::string_view::npos;) {
            at += fence.size();
            code += page.substr(at, page.find("```", at) - at);
        }
        folder.write("monsters/bat.json", R"({"version": 1, "primitive": true})");
        run(code +
            "on('explosion', function() note(world.time()) end)"
            "on('time_is_up', function() note('alarm') end)");
    }
};

}  // namespace

TEST_CASE("The manual's trapdoor, bats, alarm and states do what it says") {
    FlowManual game;
    game.eval(R"(
        door, hero = world.create({trapdoor = {}}), world.create({name = "hero", transform = {}})
        function bites()
            local sum = 0
            for _, bat in world.each("bat") do sum = sum + math.min(bat.bites, 1) end
            return sum
        end)");
    game.update(2);
    game.eval("door:send('entered', {visitor = hero})");
    game.update(4);
    CHECK(game.eval("door.trapdoor.is_open, states.current()") == "true, playing");
    game.update(24);
    CHECK(game.eval("door.trapdoor.is_open, bites()") == "false, 5");
    game.eval("for bat in world.each('bat') do bat:kill() end");
    game.update(90 * 8);
    CHECK(game.diary() + game.eval("world.time()") == "alarm Time is up.90.0");
}

TEST_CASE("The manual's bomb goes off in the same tick with or without a load") {
    FlowManual game;
    game.eval("world.create({name = 'bomb', bomb = {}})");
    game.tick(8);
    game.eval("world.get('bomb'):send('light')");
    game.tick(10);
    FlowManual loaded;
    xworld::load_from_bytes(loaded.world, xworld::save_to_bytes(game.world));
    game.tick(30);
    loaded.tick(30);
    CHECK(game.diary() + " " + loaded.diary() == "4.0 4.0");
}
