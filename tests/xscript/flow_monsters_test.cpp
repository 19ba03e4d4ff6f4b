#include <xgame/navigation/go_to.hpp>
#include <xworld/navigation.hpp>

#include "xscript/flow_kit.hpp"

using test::FlowGame;

namespace {

// It has every kind of node, and notes what it does.
constexpr const char* busy_tree = R"(
    local function act(name, seconds)
        return bt.action(name, function(self, _, elapsed, is_first)
            if is_first then note(name) end
            return elapsed >= seconds and "success" or "running"
        end, function() note("halt", name) end)
    end
    local function is_day() return world.ticks() % 32 < 24 end
    behavior_tree("busy", bt.priority({
        bt.cooldown(3, bt.semaphore("one", 1, bt.guard("day", is_day, act("eat", 0.5)))),
        bt.sequence({
            bt.random({act("a", 0.25), act("b", 0.125)}),
            bt.weighted({{1, act("c", 0)}, {3, bt.delay(0.25, act("d", 0))}}),
            bt.utility({{function() return 1 end, act("e", 0)}, {function() return 2 end, act("f", 0)}}),
            bt.always_succeed(bt.timeout(0.25, bt.loop(act("g", 1)))),
            bt.selector({bt.invert(bt.condition("day", is_day)), bt.retry(2, act("h", 0))}),
            bt.race({bt.wait(0.125, 1), bt.parallel({bt.loop(2, act("i", 0.25)), bt.instant("j", is_day)})}),
        }),
    }))
)";

struct Stopwatch {
    const FlowGame* game = nullptr;
    std::string diary{};
};

xgame::Behavior<Stopwatch> busy_tree_in_cpp() {
    using Do = xgame::Behavior<Stopwatch>;
    const auto act = [](const std::string& name, float seconds) {
        const auto step = [=](Stopwatch& self, const xgame::ActionStep& now) {
            self.diary += now.is_first ? name + " " : "";
            return now.elapsed >= seconds ? xgame::Outcome::success : xgame::Outcome::running;
        };
        return Do::action(name, step, [=](Stopwatch& self) { self.diary += "halt " + name + " "; });
    };
    const auto is_day = [](Stopwatch& self) { return self.game->world.ticks() % 32 < 24; };
    const auto score = [](float points) { return [=](Stopwatch& /*self*/) { return points; }; };
    return Do::priority({
        Do::cooldown(
            3, Do::semaphore(xgame::Semaphore(1), Do::guard("day", is_day, act("eat", 0.5F)))),
        Do::sequence({
            Do::random({act("a", 0.25F), act("b", 0.125F)}),
            Do::weighted({{1.0F, act("c", 0)}, {3.0F, Do::delay(0.25F, act("d", 0))}}),
            Do::utility({{score(1), act("e", 0)}, {score(2), act("f", 0)}}),
            Do::always_succeed(Do::timeout(0.25F, Do::loop(act("g", 1)))),
            Do::selector({Do::invert(Do::condition("day", is_day)), Do::retry(2, act("h", 0))}),
            Do::race({Do::wait(0.125F, 1),
                      Do::parallel({Do::loop(2, act("i", 0.25F)), Do::instant("j", is_day)})}),
        }),
    });
}

void write_goblin(FlowGame& game) {
    game.folder.write("goblin.json", R"({
        "version": 1, "transform": {"scale": 2}, "light": true,
        "stats": {"health": 10, "speed": 3, "title": "goblin"},
        "children": [{"id": "head", "primitive": true}]})");
}

constexpr const char* goblin_stats = R"(
    Stats = component("stats", {health = field.integer(1), speed = 1, title = "",
                                loot = field.list(""), home = field.data()})
)";

}  // namespace

TEST_CASE("A tree in Lua does what the same tree in C++ does") {
    FlowGame game;
    game.run(xcore::concat(busy_tree, "world.create({behavior_tree = {name = 'busy'}})"));
    Stopwatch watch{&game};
    xgame::Brain<Stopwatch> brain(busy_tree_in_cpp(), xcore::Random(game.world.random).next());
    for (int tick = 0; tick < 200; ++tick) {
        brain.tick(watch, 0.125F);
        game.tick();
    }
    CHECK(game.diary() + " " == watch.diary);
    CHECK(game.eval("world.first('behavior_tree').behavior_tree:active_path()") ==
          brain.active_path());
}

TEST_CASE("Trees go on from a save, in another run, as if there had been none") {
    FlowGame game;
    game.run(busy_tree);
    game.eval("for _ = 1, 3 do world.create({behavior_tree = {name = 'busy'}}) end");
    for (const int ticks : {0, 2, 11}) {
        game.tick(ticks);
        FlowGame other;
        other.run(busy_tree);
        xworld::load_from_bytes(other.world, xworld::save_to_bytes(game.world));
        static_cast<void>(game.diary());
        game.tick(40);
        other.tick(40);
        CHECK(other.diary() == game.diary());
        CHECK((xworld::save_to_bytes(other.world) == xworld::save_to_bytes(game.world)));
    }
}

TEST_CASE("A reloaded tree keeps its place, unless its shape has changed") {
    const auto version = [](const char* word, const char* name) {
        return xcore::concat("behavior_tree('t', bt.action('", name,
                             "', function(_, _, elapsed) note('", word,
                             "', elapsed) return 'running' end, function() note('halt') end))");
    };
    FlowGame game;
    game.run(version("old", "walk"));
    game.eval("world.create({behavior_tree = {name = 't'}})");
    game.tick();
    game.edit(version("new", "walk"));
    game.tick();
    game.edit(version("other", "run"));
    game.tick();
    game.edit(version("broken", "fly") + " error('no', 0)");
    game.tick();
    CHECK_THAT(game.diary(), CONTAINS_TEXT("old 0.0 new 0.125 halt other 0.0 other 0.125game"));
}

TEST_CASE("A tree is halted by a pause or a removal, and is silent once its object is dead") {
    FlowGame game;
    game.run(R"(
        behavior_tree("t", bt.action("a", function(self, _, _, is_first)
            if is_first then note("go") start(function() wait(2) note("never") end) end
            return "running"
        end, function() note("halt") end))
        behavior_tree("end", bt.sequence({bt.instant("die", function(self) self:kill() end),
                                          bt.instant("after", function() note("never") end)}))
        behavior_tree("quit", bt.sequence({bt.instant("go", function(self) self.behavior_tree = nil end),
                                           bt.action("after", function() note("never") end)}))
        world.create({behavior_tree = {name = "end"}})
        world.create({behavior_tree = {name = "quit"}})
        world.create({behavior_tree = {name = "ned"}})
        one = world.create({behavior_tree = {name = "t"}}))");
    for (const char* change :
         {"", "one.behavior_tree.paused = true", "one.behavior_tree.paused = false",
          "one:remove('behavior_tree')", "one:add('behavior_tree', {name = 't'})", "one:kill()"}) {
        game.eval(change);
        game.tick();
    }
    game.tick(20);
    CHECK(game.diary() == "go halt go halt go");
    CHECK_THAT(game.log.text(), CONTAINS_TEXT("'ned'") && CONTAINS_TEXT("'end'"));
}

TEST_CASE("A tree walks its object to places in the ticks that C++'s go_to takes") {
    using Do = xgame::Behavior<xworld::NavAgent>;
    const auto set_up = [](FlowGame& game) {
        game.objects.spawn(xcore::Transform{{0, -0.5F, 0}}, xworld::Primitive{.size = {8, 1, 8}},
                           xworld::Collider{});
        return game.objects.spawn(xworld::Name{"rat"}, xcore::Transform{}, xworld::Character{},
                                  xworld::NavAgent{});
    };
    const auto go = [](float x) {
        return xgame::go_to<xworld::NavAgent>(
            std::identity(), [x](xworld::NavAgent& /*agent*/) { return glm::vec3(x, 0, 0); });
    };
    FlowGame game;
    FlowGame plain;
    const std::array<xworld::Navigation, 2> both{xworld::Navigation(game.world),
                                                 xworld::Navigation(plain.world)};
    set_up(game);
    auto& agent = plain.objects.get<xworld::NavAgent>(set_up(plain));
    game.run(R"(
        local function go(x) return bt.go_to(function() return x and vec3(x, 0, 0) end) end
        behavior_tree("rat", bt.sequence({
            go(2), bt.invert(bt.timeout(0.25, go(-2))), bt.invert(go(30)), bt.invert(go(nil)),
            bt.instant("done", function() note(world.ticks()) end), bt.wait(99)}))
        world.get("rat"):add("behavior_tree", {name = "rat"}))");
    xgame::Brain<xworld::NavAgent> brain(
        Do::sequence({go(2), Do::invert(Do::timeout(0.25F, go(-2))), Do::invert(go(30))}), 0);
    while (brain.tick(agent, 0.125F) == xgame::Outcome::running && plain.world.ticks() < 99) {
        plain.tick();
    }
    game.tick(static_cast<int>(plain.world.ticks()) + 1);
    CHECK(game.diary() == std::to_string(plain.world.ticks()));
    CHECK(game.eval("world.get('rat').transform.position.x > 3, world.get('rat').nav_agent.goal") ==
          "true, nil");
}

TEST_CASE("A malformed or oversized tree is refused where it is made") {
    FlowGame game;
    test::check_mistakes(
        game, {{"bt.sequence({})", "no children"},
               {"bt.sequence(bt.wait(1), bt.wait(2))", "a list in braces, but found a node"},
               {"bt.sequence({bt.wait(1), nil, bt.wait(2)})", "expected a node"},
               {"bt.invert(print)", "expected a node from `bt`, but found a function"},
               {"bt.action(print)", "bt.action: expected a text"},
               {"bt.cooldown(-1, bt.wait(1))", "not negative"},
               {"bt.semaphore('s', 0, bt.wait(1))", "at least 1 place"},
               {"local n = bt.wait(1) for _ = 1, 64 do n = bt.invert(n) end", "64 levels"},
               {"local n = bt.wait(1) for _ = 1, 10 do n = bt.race({n, n}) end", "1024 nodes"},
               {"local n = bt.invert(bt.wait(1)) n[1] = n behavior_tree('t', n)", "64 levels"}});
    game.run(
        "behavior_tree('t',\nbt.action('a', function() return 'runing' end))\n"
        "world.create({behavior_tree = {name = 't'}})");
    game.tick();
    CHECK_THAT(game.faults(), CONTAINS_TEXT("main.lua:2") && CONTAINS_TEXT("'running'"));
}

TEST_CASE("A template lies over its base and its prefab before the object is told it has spawned") {
    FlowGame game;
    write_goblin(game);
    game.run(xcore::concat(goblin_stats, R"(
        function Stats:on_spawned() note(self.health, self.speed, self.title, self.home) end
        template("big", {prefab = "goblin.json", stats = {health = vary.times(1.26), home = vec2(1, 2)},
                         transform = {scale = vary.times(2), position = vec3(0, 1, 0)}})
        template("bare", {name = "ghost", light = true}))"));
    game.add_mod(R"(
        template("king", {base = "big", light = false, name = "king", stats = {speed = vary.times(0.5)},
                          overrides = {head = {primitive = {shape = "cone"}}}})
        local king = world.spawn_template("king", vec3(5, 0, 0))
        note(king.transform.position, king.transform.scale.x, king.light, king.name)
        note(king:part("head").primitive.shape, (pcall(template, "big", {})))
        note(world.spawn_template("bare", nil, nil, king).parent.object == king))");
    CHECK(game.diary() == "13 1.5 goblin vec2(1, 2) vec3(5, 1, 0) 4.0 nil king cone false true");
}

TEST_CASE("Variations have their distributions, and repeat with the world's generator") {
    FlowGame game;
    game.run(xcore::concat(goblin_stats, R"(
        template("t", {stats = {
            health = vary.integer(1, 4), speed = vary.between(2, 6),
            title = vary.weighted({{3, "common"}, {1, vary.choice({"rare", "odd"})}}),
            loot = {"bone", vary.chance(0.2, "gem")}}})
        function survey(count)
            local sums = {0, 0, 0, 0, 0}
            for _ = 1, count do
                local stats = world.spawn_template("t").stats
                for index, number in ipairs({stats.health, stats.speed, #stats.loot,
                        stats.title == "common" and 1 or 0, stats.title == "odd" and 1 or 0}) do
                    sums[index] = sums[index] + number / count
                end
            end
            return sums
        end)"));
    // Each mean is within four standard deviations of that of 400 draws.
    CHECK(game.eval(R"(
        local means = survey(400)
        for index, law in ipairs({{2.5, 15 / 12}, {4, 16 / 12}, {1.2, 0.16}, {0.75, 3 / 16}, {0.125, 7 / 64}}) do
            assert(math.abs(means[index] - law[1]) < 4 * math.sqrt(law[2] / 400), index)
        end)") == "");
    const xcore::Random before = game.world.random;
    const std::string first = game.eval("survey(9)");
    CHECK(game.eval("survey(9)") != first);
    game.world.random = before;
    CHECK(game.eval("survey(9)") == first);
}

TEST_CASE("A mistake in a template is named, and leaves no object behind") {
    FlowGame game;
    write_goblin(game);
    game.run(xcore::concat(
        goblin_stats, "function try(recipe) template('t', recipe) world.spawn_template('t') end"));
    test::check_mistakes(
        game, {{"try({prefab = 'goblin.json', stats = {helth = 1}})",
                "the template 't': component 'stats': there is no field called 'helth'"},
               {"try({stat = true})", "'stats'"},
               {"try({stats = {health = vary.between(0.1, 0.2)}})", "a whole number"},
               {"try({stats = {title = vary.times(2)}})", "in 'title': vary.times"},
               {"try({prefab = 'goblin.json', overrides = {tail = {}}})", "no object 'tail'"},
               {"try({base = 't'})", "in a circle"},
               {"try({base = 'missing'})", "'missing'"},
               {"try({stats = {health = print}})", "cannot hold a function"},
               {"vary.integer(3, 1)", "vary.integer: its range"},
               {"vary.choice('a', 'b')", "one list in braces"},
               {"vary.weighted({{0, 'a'}})", "a weight above 0"},
               {"vary.between(1, vec3())", "vectors of one size"},
               {"vary.chance(50, true)", "from 0 to 1"}});
    CHECK(game.objects.size() == 0);
}
