#include "xscript/flow_kit.hpp"

using test::FlowGame;

TEST_CASE("A wait of a second is sixty ticks of a sixtieth, wherever it began") {
    FlowGame game;
    game.run(R"(
        start(function() for _ = 1, 3 do wait(1) note(world.ticks() + 1) end end)
        on("tick", function()
            if world.ticks() == 0 then start(function() wait() note("next", world.ticks()) end) end
        end))");
    game.tick(180, 1.0F / 60.0F);
    CHECK(game.diary() == "next 1 60 120 180");
}

TEST_CASE("Coroutines run at once, and then take their turns oldest first") {
    FlowGame game;
    game.run(R"(
        for _, name in ipairs({"a", "b", "c"}) do
            start(function(seconds)
                note(name)
                wait(seconds) wait(0.5 - seconds)
                note(name)
                note(wait_for("go").number)
            end, name == "a" and 0.375 or 0.125)
        end
        start(function() coroutine.yield() note("yielded") end))");
    game.tick(4);
    game.eval("world.broadcast('go', {number = 7})");
    CHECK(game.diary() == "a b c yielded a b c 7 7 7");
}

TEST_CASE("A wait for a message hears its receiver only, misses none, and can time out") {
    FlowGame game;
    game.run(R"(
        one, two = world.create(), world.create()
        one:start(function() while true do note("own", wait_for("hit").damage) end end)
        one:start(function() note("any", select(2, world.wait_for("hit")) == two) end)
        start(function() note("late", wait_for("never", 0.25)) end)
        start(function() note("dead", two:wait_for("never")) end)
        two:send("hit", {damage = 1})
        one:send("hit", {damage = 2})
        one:send("hit", {damage = 3}))");
    game.tick();
    CHECK(game.diary() == "any true own 2 own 3");
    game.eval("two:kill()");
    game.tick();
    CHECK(game.diary() == "late nil dead nil");
}

TEST_CASE("A wait that begins during a message's delivery is for the next message") {
    FlowGame game;
    game.run(R"(
        start(function() wait_for("ping") world.broadcast("ping", {count = 2}) end)
        start(function() while true do note(wait_for("ping").count) end end)
        world.broadcast("ping", {count = 1}))");
    CHECK(game.diary() == "2");
}

TEST_CASE("A condition is asked at once and in each tick, until its timeout") {
    FlowGame game;
    game.run(R"(
        start(function()
            note(wait_until(function() return true end))
            note(wait_until(function() return world.ticks() == 2 end, 5), world.ticks())
            note(wait_until(function() end, 0.5), world.ticks())
        end))");
    game.tick(10);
    CHECK(game.diary() == "true true 2 false 6");
}

TEST_CASE("A coroutine ends with its owner or when it is cancelled, and closes its variables") {
    FlowGame game;
    game.run(R"(
        function body(name)
            local _ <close> = setmetatable({}, {__close = function() note(name) end})
            wait(1)
            note("finished")
        end
        local Fire = component("fire", {})
        function Fire:start()
            start(function() start(body, "removed") end)
            self.object:start(body, "killed")
            world.start(body, "free")
        end
        torch = world.create({fire = {}})
        cancelled = start(body, "cancelled"))");
    game.tick();
    CHECK(game.eval("cancelled:is_running(), cancelled:cancel(), cancelled:is_running()") ==
          "true, nil, false");
    game.eval("torch:remove('fire')");
    game.tick();
    game.eval("torch:kill()");
    game.tick(8);
    CHECK(game.diary() == "cancelled removed killed finished free");
}

TEST_CASE("A coroutine that cancels itself or kills its object runs until it next waits") {
    FlowGame game;
    game.run(R"(
        own = start(function() wait() own:cancel() note("on") wait() note("never") end)
        local object = world.create()
        object:start(function() wait() object:kill() note("dead") wait() note("never") end))");
    game.tick(3);
    CHECK(game.diary() == "on dead");
}

TEST_CASE("A load ends all coroutines, and runs none of their code") {
    FlowGame game;
    game.run(R"(
        start(function()
            local _ <close> = setmetatable({}, {__close = function() note("closed") end})
            while true do wait() note("old") end
        end)
        on("restored", function() start(function() wait() note("new") end) end))");
    const xcore::Bytes save = xworld::save_to_bytes(game.world);
    game.tick();
    xworld::load_from_bytes(game.world, save);
    game.tick(2);
    CHECK(game.diary() == "old new");
}

TEST_CASE("A reload restarts the coroutines of the top level, and lets the others go on") {
    const auto version = [](const char* word) {
        return xcore::concat("local word = '", word, R"('
            start(function()
                start(function() while true do wait() note("top", word) end end)
                world.create({lamp = component("lamp", {}) and {}})
            end)
            local Lamp = component("lamp")
            function Lamp:start() start(function() while true do wait() note("lamp", word) end end) end
        )");
    };
    FlowGame game;
    game.run(version("one"));
    game.tick(2);
    CHECK(game.diary() == "top one top one lamp one");
    game.edit(version("two"));
    game.tick();
    CHECK(game.diary() == "lamp one top two");
    game.edit(version("three") + " error('no', 0)");
    game.tick();
    CHECK_THAT(game.diary(), CONTAINS_TEXT("lamp one top twogame main.lua:"));
}

TEST_CASE("An error ends one coroutine of the game, and names its line") {
    FlowGame game;
    game.run("start(function() wait()\nerror('boom') end) start(function() wait() note(1) end)");
    game.tick(2);
    CHECK(game.diary() == "1game main.lua:2: boom");
    test::check_mistakes(
        game, {{"wait(1)", "only a function that was given to `start` can wait"},
               {"start(5)", "function expected"},
               {"wait(0/0)", "not a number"},
               {"start(function() why = select(2, pcall(coroutine.wrap(wait))) end) return why",
                "only a function that was given"},
               {"start(function() why = select(2, pcall(wait_until, wait)) end) return why",
                "cannot wait inside a condition"}});
}

TEST_CASE("A script that resumes or closes a waiting coroutine itself harms nothing") {
    FlowGame game;
    game.run(R"(
        for _, meddle in ipairs({coroutine.resume, coroutine.close}) do
            local thread
            start(function() thread = coroutine.running() wait_for("go", 0.25) note("woke") end)
            meddle(thread)
        end
        world.broadcast("go"))");
    game.tick(3);
    CHECK(game.diary() == "woke");
}

TEST_CASE("A mod that overruns in a coroutine, a condition, a tree or a state is stopped alone") {
    const std::initializer_list<test::FlowMistake> mods{
        {"start(function() wait() while true do end end)", "steps"},
        {"start(function() wait_until(function() while world.ticks() > 0 do end end) end)",
         "steps"},
        {"local function breed() wait() start(breed) start(breed) end start(breed)", "steps"},
        {"start(function() local _ <close> = setmetatable({}, {__close = function() "
         "while true do end end}) wait() end):cancel()",
         "steps"},
        {"local function deeper() start(deeper) end deeper()", "overflow"},
        {"behavior_tree('t', bt.action('a', function() while true do end end)) "
         "world.create({behavior_tree = {name = 't'}})",
         "steps"},
        {"local n = bt.wait(1) for _ = 1, 9 do n = bt.sequence({n, n}) end behavior_tree('t', n) "
         "on('tick', function() for _ = 1, 20 do world.create({behavior_tree = {name = 't'}}) end "
         "end)",
         "extra"},
        {"for i = 1, 1e9 do template('t' .. i, {name = ('x'):rep(9999)}) end", "extra"},
        {"state('s', {pauses = true}).tick = function() while true do end end states.push('s')",
         "steps"},
    };
    for (const auto& [code, error] : mods) {
        INFO(code);
        FlowGame game;
        game.states.push("world");
        game.run("start(function() wait(2) done = true end)");
        game.add_mod(code, {.steps = 2'000'000, .steps_per_tick = 1000, .memory_bytes = 16 << 20});
        game.update(20);
        CHECK_THAT(game.faults(), CONTAINS_TEXT(error));
        CHECK(xcore::concat(int{game.scripts.is_running("extra")}, game.eval("done")) == "0true");
    }
}

TEST_CASE("An endless loop in the game's coroutine, tree or state runs only once") {
    FlowGame game({.budget = {.steps = 500'000}});
    game.run(R"(
        local function spin(name) return function() note(name) while true do end end end
        start(function() wait() spin("coroutine")() end)
        start(wait_until, function() return world.ticks() > 0 and spin("condition")() end)
        start(wait_until, function() end)
        behavior_tree("t", bt.instant("spin", spin("tree")))
        world.create({behavior_tree = {name = "t"}})
        state("s").tick = spin("state")
        states.push("s"))");
    game.update(4);
    CHECK_THAT(game.diary(), CONTAINS_TEXT("state coroutine tree conditiongame main.lua:2"));
    CHECK(game.world.ticks() == 4);
}

TEST_CASE("A mod may have ten thousand coroutines") {
    FlowGame game;
    game.add_mod("count = 0 while pcall(start, wait, 1) do count = count + 1 end start(wait)");
    CHECK_THAT(game.faults(), CONTAINS_TEXT("at most 10000 coroutines"));
}

TEST_CASE("Waiting coroutines and running trees allocate nothing in a tick") {
    FlowGame game;
    game.run(R"(
        start(function() while true do wait() end end)
        start(wait_until, function() end)
        behavior_tree("idle", bt.guard("always", function() return true end,
                                       bt.action("go on", function() return "running" end)))
        world.create({behavior_tree = {name = "idle"}}))");
    game.tick(3);
    CHECK(test::count_allocations([&] { game.tick(); }) == 0);
}
