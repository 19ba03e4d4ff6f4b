// What a mod can and cannot make the engine do for it.

#include "kit.hpp"

#include "runtime.hpp"

namespace holdings_test {

struct ModdedGame : test::ScriptGame {
    ModdedGame() {
        xcore::Mounts files;
        files.mount(mod_folder.path());
        scripts.runtime().add_mod("mod", {.steps = 20'000'000, .memory_bytes = 4 << 20},
                                  std::move(files));
    }
    bool run_mod(std::string_view source) {
        mod_folder.write("main.lua", source);
        return scripts.runtime().find("mod")->run("main.lua");
    }

    test::TempFolder mod_folder;
};

TEST_CASE("What a mod makes the engine hold counts against its memory") {
    for (const char* step : {
             "world.create{}",
             "world.spawn('box.json')",
             "world.create{bag = {text = long}}",
             "table.insert(bag.list, long)",
             "bag.data['k' .. n] = long",
             "component('c' .. n, {})",
             "bag.object:send('m' .. n)",
             "make_one()",
             "bag.object:send('make')",
         }) {
        ModdedGame game;
        game.folder.write("box.json", R"({"version": 1, "collider": true})");
        game.scripts.expose("make_one", [&] { game.objects.spawn(xworld::Collider{}); });
        game.run("on('make', function() world.create{collider = {}} end)");
        game.run_mod(
            xcore::concat("component('bag', {text = '', list = field.list(''), data = {}})\n",
                          "local bag, long = world.create{bag = {}}.bag, ('x'):rep(20000)\n",
                          "for n = 1, 5000 do ", step, " end"));
        INFO(step);
        CHECK_THAT(game.faults(), CONTAINS_TEXT("mod main.lua:3: it overran its memory budget"));
        CHECK(game.world.objects.count<xworld::Collider>() < 128);
    }
}

TEST_CASE("A mod gets its memory back for what has gone") {
    ModdedGame game;
    REQUIRE(game.run_mod(R"(component('bag', {text = ''})
        local bag, long = world.create{bag = {}}.bag, ('x'):rep(50000)
        on('tick', function() bag.text = long; world.create{character = {}}:kill() end))"));
    game.tick(100);
    CHECK(game.faults() == "");
}

TEST_CASE("A mod is kept from what is not its own") {
    ModdedGame game;
    game.folder.write("box.json", R"({"version": 1, "name": "box", "door": true})");
    game.scripts.expose("quit", [] {}, {.for_mods = false});
    REQUIRE(game.run(R"(local Door = component('door', {ticks = 0})
        function Door:tick() self.ticks = self.ticks + 1 end
        function Door:secret() end
        message('knock', {times = 1})
        on('ping', function(_, receiver) receiver:send('pong') end)
        box = world.spawn('box.json'))"));
    game.expect({{"box.instance.file", "box.json"}});
    game.expect(
        {
            {"box = world.find('box'); return quit", "nil"},
            {"box.instance", "error: no component or method called 'instance'"},
            {"box:remove('instance')", "error: no component called 'instance'"},
            {"component('door', {})", "error: belongs to 'game'"},
            {"message('knock', {})", "error: already been declared"},
            {"component('door').tick = function(self) self.ticks = self.ticks + 10 end", ""},
            {"box.door:secret()", "error: no field called 'secret'"},
            {"getmetatable(box), getmetatable(box.door), getmetatable(vec3())",
             "object, component, vector"},
            {"box.name = ('x'):rep(2000)", "error: at most 1024 long"},
            {"local t = {1}; for _ = 1, 30 do t = {t, t} end; box:send('big', {t = t})",
             "error: comes to more than 1024 KiB"},
        },
        "mod");
    game.tick();
    game.expect({{"box.door.ticks", "11"}});

    game.eval("on('pong', function() box:send('ping') end); box:send('ping')", "mod");
    CHECK_THAT(game.faults(), CONTAINS_TEXT("mod console:1: messages were sent inside each other"));
    CHECK(game.scripts.faults().size() == 1);
}

TEST_CASE("A mod that fails is stopped with its data, and starts again when its file is mended") {
    ModdedGame game;
    const std::string source = R"(local Bat = component('bat', {flaps = 0})
        world.create{name = 'bat', bat = {}}
        function Bat:tick() self.flaps = self.flaps + 1; assert(self.flaps < )";
    REQUIRE(game.run_mod(source + "2, 'tired') end"));
    game.tick(4);
    CHECK(game.faults() == "mod main.lua:3: tired");
    CHECK(!game.scripts.is_running("mod"));
    game.expect({{"world.get('bat').bat.flaps", "2"}});

    game.mod_folder.write("main.lua", source + "100) end");
    game.scripts.reload();
    game.tick(4);
    game.expect({{"world.get('bat').bat.flaps, world.count('bat')", "6, 1"}}, "mod");
}

TEST_CASE("A character that a script has put out of reach gives a warning, and the tick goes on") {
    ModdedGame game;
    REQUIRE(game.run_mod(R"(world.create{transform = {}, trigger = {}}
        world.create{name = 'far', transform = {position = vec3(3e38)}, character = {}}
        world.create{parent = {object = world.create{transform = {scale = 0}}}, character = {}}
        world.create{name = 'near', transform = {}, character = {}})"));
    game.tick(3);
    CHECK_THAT(game.log.text(), CONTAINS_TEXT("cannot move the object 'far'"));
    game.expect({{"world.get('near').transform.position.y < 0", "true"}});
}

}  // namespace holdings_test
