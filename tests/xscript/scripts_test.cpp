// Components, handlers, the world, faults and reloading.

#include "kit.hpp"

#include <xcore/files/files.hpp>

#include "../../xworld/src/world_state.hpp"

#include <thread>

namespace scripts_test {

using xgame::Object;

struct Hurt {
    int points = 1;
    Object by{};
};

static void describe(xcore::FieldTable<Hurt>& table) {
    table.name("hurt").field("points", &Hurt::points, {.min = 0}).field("by", &Hurt::by);
}

constexpr std::string_view lift_prefab = R"({"version": 1, "name": "lift", "lift": {"speed": 2.5},
    "children": [{"id": "deck", "transform": {"position": [0, 1, 0]}, "collider": true}]})";

constexpr std::string_view lift_script = R"(
    local Lift = component("lift", {speed = 1, trips = field.integer(0, {min = 0}), rider = field.object(),
                                    mode = field.enum{"up", "down"}, stops = field.list(vec3()), log = {}})
    function Lift:start(restored) self._restored = restored; starts = (starts or 0) + 1 end
    function Lift:on_spawned() self.trips = self.trips + 1 end
    function Lift:rise(metres)
        local transform = self.object.transform
        transform.position = transform.position + vec3(0, metres, 0)
    end
    function Lift:tick(seconds) self:rise(self.speed * seconds) end
)";

TEST_CASE("A script's component is ticked, and lives in prefabs, levels and saves") {
    test::ScriptGame game;
    game.folder.write("lift.json", lift_prefab);
    REQUIRE(game.run(lift_script));
    game.expect(
        {{"l = world.spawn('lift.json', vec3(3, 0, 0)).lift; return l.trips, starts", "1, 1"},
         {"l.mode = 'down'; l.stops[1] = vec3(1); l.log.at = vec3(2)", ""},
         {"l.rider = l.object:part('deck')", ""}});
    game.tick(8);
    game.expect({{"l.rider:world_position(), l._restored", "vec3(3, 3.5, 0), false"}});

    const xcore::Bytes save = xworld::save_to_bytes(game.world);
    xworld::save_level(game.world, game.world.find("lift"), game.folder.path() / "level.json");
    test::ScriptGame later;
    later.folder.write("lift.json", lift_prefab);
    REQUIRE(later.run(lift_script));
    xworld::load_from_bytes(later.world, save);
    later.tick(8);
    later.expect(
        {{"l = world.first('lift').lift; return l.rider:world_position()", "vec3(3, 6, 0)"},
         {"l.mode, l.stops, l.log, l._restored",
          "down, {vec3(1, 1, 1)}, {at = vec3(2, 2, 2)}, true"}});
    game.expect({{"world.load_level('level.json').lift.mode, world.count('lift')", "down, 2"}});
    CHECK(game.faults() + later.faults() == "");
}

TEST_CASE("A component that is declared after its level was loaded gets the level's values") {
    test::ScriptGame game;
    game.folder.write("level.json", R"({"version": 1, "objects": [
        {"name": "a", "lift": {"speed": 2.5, "rider": "b"}}, {"name": "b", "lift": true}]})");
    xworld::load_level(game.world, "level.json");
    REQUIRE(game.run(lift_script));
    game.tick(8);
    game.expect({{"a = world.get('a'); return a.transform.position.y", "2.5"},
                 {"a.lift.rider.transform.position.y", "1.0"}});

    test::ScriptGame later;
    xworld::load_from_bytes(later.world, xworld::save_to_bytes(game.world));
    REQUIRE(later.run(lift_script));
    later.expect({{"a = world.get('a').lift; return a.speed, a.rider.name", "2.5, b"}});
}

TEST_CASE("Prefabs follow a component whose fields have changed") {
    test::ScriptGame game;
    game.folder.write("box.json", R"({"version": 1, "box": {"size": 2}})");
    REQUIRE(game.run("component('box', {size = 1, dents = 0})"));
    game.eval("box = world.spawn('box.json').box; box.dents = 3");
    game.edit("component('box', {size = 1, dents = 0, lid = true})");
    game.tick();
    game.expect({{"world.spawn('box.json').box", "{dents = 0, lid = true, size = 2}"}});
    game.folder.write("box.json", R"({"version": 1, "box": {"size": 55}})");
    xworld::reload_levels(game.world);
    game.expect({{"box", "{dents = 3, lid = true, size = 55}"}});
}

TEST_CASE("A declaration gives its fields their kinds and options") {
    test::ScriptGame game;
    REQUIRE(game.run(R"(component("crate", {health = 100, tint = field.color("#000000"),
        secret = field.text("", {replicated = false})}, {replicated = true}))"));
    const std::vector<xcore::Field>& fields = game.objects.type("crate").fields;
    CHECK((fields.at(0).options.replicated && !fields.at(1).options.replicated));
    game.expect({
        {"c = world.create{crate = {}}.crate; return c",
         "{health = 100, secret = \"\", tint = vec4(0, 0, 0, 1)}"},
        {"c.health = c.health - 2.5; return c.health", "97.5"},
        {"component('transform', {})", "error: belongs to the program"},
        {"component('crate', {other = 1})", "error: already been declared"},
        {"component('kill', {})", "error: all objects have that"},
        {"component('a b', {})", "error: letters, digits and underscores"},
        {"component('a', {object = 1})", "error: cannot be called 'object'"},
        {"component('a', {n = field.number(1, {max = 0})})", "error: n: 1 is above the most"},
        {"component('a', {n = field.number(1, {replicate = true})})", "error: 'replicated'"},
        {"component('a', {f = print})", "error: cannot hold a function"},
        {"component('crat')", "error: the nearest names are 'crate'"},
        {"world.create{crate = {}, name = 1}", "error: expected a text"},
        {"world.count('crate'), world.knows('crate'), world.knows('a')", "1, true, false"},
    });
}

TEST_CASE("Messages pass between C++ and Lua, whether or not they were declared") {
    test::ScriptGame game;
    game.objects.add_messages<Hurt>();
    int taken = 0;
    game.objects.on<xworld::Name, Hurt>(
        [&](Object, xworld::Name&, const Hurt& hurt) { taken += hurt.points; });
    std::string heard;
    const auto listening = game.objects.listen([&](Object, xcore::ConstAnyRef message) {
        heard = message.type->name +
                to_json(to_value(message, {.references = &game.objects.references()}));
        std::erase_if(heard, [](char letter) { return letter == ' ' || letter == '\n'; });
    });
    REQUIRE(game.run(R"(
        log = {}
        local Transform = component("transform")
        function Transform:on_hurt(message) log[#log + 1] = self.object.id .. ":" .. message.points end
        on("hurt", function(message, receiver) log[#log + 1] = tostring(receiver) end)
        message("rang", {times = 3})
        on("waved", function(message) waved = message end)
        a, b = world.create{name = "a", transform = {}}, world.create{transform = {}}
    )"));
    game.objects.send(game.world.find("a"), Hurt{5});
    game.expect({{"world.broadcast('hurt', {points = 2})", ""},
                 {"log", R"({"1:5", "object 1 'a'", "1:2", "2:2", "nil"})"},
                 {"a:send('hurt', {points = -1})", "error: 'hurt': in 'points': -1 is below"},
                 {"a:send('rang', {time = 1})", "error: 'times'"},
                 {"a:send('rang')", ""}});
    CHECK(taken == 7);
    CHECK(heard == R"(rang{"times":3})");
    game.expect(
        {{"a:send('waved', {by = b, all = {a, b}, at = vec2(1), n = 2})", ""},
         {"waved.by == b, waved.all[1] == a, waved.at, waved.n", "true, true, vec2(1, 1), 2"}});
    CHECK(heard == R"(waved{"all":[1,2],"at":[1,1],"by":2,"n":2})");
}

TEST_CASE("On a replica only phases and the handlers that ask for it run") {
    test::ScriptGame game;
    REQUIRE(game.run(R"(log = {}
        local function note(word) return function() log[#log + 1] = word end end
        local Rule = component("rule", {})
        Rule.start, Rule.tick, Rule.on_rang, Rule.draw = note "start", note "tick", note "rang", note "draw"
        on("tick", note "on tick"); on("rang", note "on rang")
        on("rang", note "sound", {everywhere = true}))"));
    game.world.state().is_replica = true;
    game.eval("world.create{rule = {}}:send('rang')");
    game.tick();
    game.scripts.dispatch("draw", 0.0F);
    game.expect({{"log, world.is_replica()", R"({"sound", "draw"}, true)"}});
}

TEST_CASE("The Lua of the manual's page on scripting runs as it is typed") {
    const xcore::Bytes bytes = xcore::read_file("docs/scripting.md");
    const std::string_view page = xcore::text_of(bytes);
    std::string source;
    for (std::size_t at = 0; (at = page.find("```lua", at)) != std::string_view::npos;) {
        at += 6;
        source += page.substr(at, page.find("```", at) - at);
    }
    test::ScriptGame game;
    REQUIRE(game.run("print = function(level) heard = level end" + source));
    game.tick(4);
    game.expect({{"crate = world.get('crate'); return crate.spinner.hits, heard", "1, 2"},
                 {"crate.transform.rotation:angle_to(quat.euler(0, 1, 0)) < 1e-5", "true"}});
}

TEST_CASE("Scripts query the world, move objects and play clips") {
    test::ScriptGame game;
    game.folder.write("parts/maths.lua", "return {twice = function(n) return 2 * n end}");
    game.expect({
        {"floor = world.create{name = 'floor', transform = {}, collider = {size = vec3(8, 2, 8)}}",
         ""},
        {"hit = world.raycast(vec3(0, 5, 0), vec3(0, -9, 0), 10)", ""},
        {"hit.object == floor, hit.distance, hit.normal", "true, 4.0, vec3(0, 1, 0)"},
        {"world.raycast(vec3(0, 5, 0), vec3(0, -9, 0), 3)", "nil"},
        {"world.raycast(vec3(0, 5, 0), vec3(0, -1, 0), 9, {ignore = floor})", "nil"},
        {"lamp = world.create{parent = {object = floor}, transform = {position = {1, 0, 0}}}", ""},
        {"floor:teleport(vec3(0, 0, 7)); return lamp:world_transform().position", "vec3(1, 0, 7)"},
        {"lamp:set_world_transform{}; return lamp.transform.position", "vec3(0, 0, -7)"},
        {"floor:children()[1] == lamp, world.with_id(lamp.id) == lamp", "true, true"},
        {"floor.parent = {object = lamp}", "error: cannot lie below itself"},
        {"for o, t, c in world.each('transform', 'collider') do return o, t.position.z, c.layers "
         "end",
         "object 1 'floor', 7.0, 1"},
        {"lamp:add('animation'):play('Run', {speed = 2}); lamp.animation:play_once('Hit')", ""},
        {"local a = lamp.animation; return a.clip, a.mode, a.resumed.clip, a.resumed.speed",
         "Hit, once, Run, 2.0"},
        {"lamp.animation:play('Run', {layer = 1})", "error: no layer 1"},
        {"floor:kill(); return lamp.alive, world.find('floor')", "false, nil"},
        {"world.spawn('none.json')", "error: none.json"},
        {"require('parts.maths').twice(4)", "8"},
    });
    game.tick(4);
    game.world.random = xcore::Random(7);
    game.expect({{"world.time(), world.ticks()", "0.5, 4"},
                 {"math.random(0, 255)", std::to_string(xcore::Random(7).next() & 255U)}});
}

TEST_CASE("A fault is reported once, stops only that object's ticks, and ends with a reload") {
    test::ScriptGame game({.budget = {.steps = 200'000, .steps_per_tick = 200'000}});
    const auto source = [](std::string_view flaw) {
        return xcore::concat("local Counter = component('counter', {n = 0, bad = false})\n",
                             "function Counter:tick() self.n = self.n + 1\n", "if self.bad then ",
                             flaw, " end end\n", "a, b, c = world.create{counter = {bad = true}}, ",
                             "world.create{counter = {bad = true}}, world.create{counter = {}}");
    };
    REQUIRE(game.run(source("error('boom')")));
    game.tick(3);
    CHECK(game.faults() == "game main.lua:3: boom");
    CHECK_THAT(game.log.text(), CONTAINS_TEXT("main.lua:3"));
    game.expect({{"a.counter.n, b.counter.n, c.counter.n", "1, 1, 3"}});

    game.edit(source("while true do end"));
    game.tick(3);
    REQUIRE(game.scripts.faults().size() == 1);
    CHECK(game.scripts.faults()[0].kind == xscript::Fault::Kind::time);

    game.edit(source(""));
    game.tick(3);
    game.expect({{"a.counter.n, b.counter.n, c.counter.n", "5, 4, 6"}});
    CHECK(game.faults() == "");
    CHECK_ERROR(game.scripts.run("absent.lua"), not_found, "absent.lua");
}

TEST_CASE("A reload keeps variables and fields, and takes the numbers that were edited") {
    test::ScriptGame game;
    const auto source = [](std::string_view step, std::string_view fields) {
        return xcore::concat("local step, count, seen, last = ", step, ", 0, {}, nil\n",
                             "local tally = require('tally')\n total = 0\n",
                             "local Box = component('box', {", fields, "})\n",
                             "box = world.create{box = {}}.box\n", R"(
            if not reloading() then loads = (loads or 0) + 1 end
            function Box:tick() self._own = (self._own or 0) + step end
            on("tick", function()
                count, total, last = count + step, total + 1, step
                seen[#seen + 1] = step
                tally.add()
            end)
            function state() return count, total, last, seen, tally.sum end)");
    };
    game.folder.write("tally.lua",
                      "local M = {sum = 0}; function M.add() M.sum = M.sum + 1 end; return M");
    REQUIRE(game.run(source("1", "speed = 1, health = 10, gone = 'x'")));
    game.tick(2);
    game.eval("box.health = 4");
    game.edit(source("10", "speed = 2.5, health = 20, added = true"));
    game.expect({{"state()", "2, 2, 1, {1, 1}, 2"}});
    game.tick();
    game.edit("local M = {sum = 0}; function M.add() M.sum = M.sum + 5 end; return M", "tally.lua");
    game.tick();
    game.expect({{"state()", "22, 4, 10, {1, 1, 10, 10}, 8"},
                 {"box, box._own", "{added = true, health = 4, speed = 2.5}, 22"},
                 {"world.count('box'), loads", "1, 1"}});
    CHECK(game.faults() == "");
}

TEST_CASE("A changed script that has an error leaves the old one running") {
    test::ScriptGame game;
    REQUIRE(game.run(R"(local Box = component("box", {n = 0})
        function Box:tick() self.n = self.n + step() end
        function step() return 1 end
        on("tick", function() heard = (heard or 0) + 1 end)
        box = world.create{box = {}}.box)"));
    game.tick();
    game.edit("\nfunction (");
    CHECK_THAT(game.faults(), CONTAINS_TEXT("game main.lua:2:"));
    game.tick();
    game.edit(R"(local Box = component("box", {other = 0})
        function Box:tick() end
        function step() return 100 end
        on("tick", function() heard = -1 end)
        world.create{box = {}}; world.create{box = {}}
        error("late"))");
    CHECK(game.faults() == "game main.lua:6: late");
    game.tick();
    game.expect({{"box, heard, world.count('box')", "{n = 3}, 3, 1"}});
}

TEST_CASE("A file that is saved is reloaded by the ticks alone") {
    test::ScriptGame game;
    REQUIRE(game.run("version = 1"));
    game.folder.write("main.lua", "version = 22");
    for (int tries = 0; tries < 2000 && game.eval("version") != "22"; ++tries) {
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
        game.tick();
    }
    game.expect({{"version", "22"}});
}

TEST_CASE("A steady tick of scripts asks nothing of operator new, and a phase is dispatched") {
    test::ScriptGame game;
    game.world.assets.set_watching(false);
    game.folder.write("lift.json", lift_prefab);
    REQUIRE(game.run(std::string(lift_script) + "function Lift:draw(seconds) drawn = seconds end"));
    game.eval("world.spawn('lift.json')");
    game.world.assets.wait();
    game.tick(3);
    CHECK(test::count_allocations([&] { game.tick(20); }) == 0);
    game.scripts.dispatch("draw", 0.5F);
    game.expect({{"drawn", "0.5"}});
}

}  // namespace scripts_test
