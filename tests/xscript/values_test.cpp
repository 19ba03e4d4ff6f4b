// What Lua sees of described values: fields, vectors and exposed functions.

#include "kit.hpp"

#include <xcore/fields/standard_types.hpp>
#include <xgame/change_tracker.hpp>

#include <map>

namespace values_test {

using xgame::Object;

enum class Weapon : std::uint8_t { sword, axe, bow };

struct Item {
    std::string name{};
    int count = 1;
};

struct Guard {
    bool awake = true;
    int health = 100;
    int most_health = 100;
    std::uint8_t rank = 0;
    float speed = 1.5F;
    double share = 0.25;
    std::string shout{};
    Weapon weapon = Weapon::sword;
    Object target{};
    xcore::Value notes{};
    glm::vec3 home{1.0F, 2.0F, 3.0F};
    glm::vec4 tint{1.0F};
    std::array<int, 2> cell{4, 5};
    std::vector<Item> items{};
    std::optional<Item> held{};
    std::map<std::string, int> purse{};
};

static void describe(xcore::FieldTable<Weapon>& table) {
    table.values({"sword", "axe", "bow"});
}

static void describe(xcore::FieldTable<Item>& table) {
    table.field("name", &Item::name).field("count", &Item::count, {.min = 1});
}

static void describe(xcore::FieldTable<Guard>& table) {
    table.name("guard")
        .field("awake", &Guard::awake)
        .field("health", &Guard::health, {.min = 0})
        .field("most_health", &Guard::most_health)
        .field("rank", &Guard::rank)
        .field("speed", &Guard::speed, {.max = 2.7})
        .field("share", &Guard::share)
        .field("shout", &Guard::shout)
        .field("weapon", &Guard::weapon)
        .field("target", &Guard::target)
        .field("notes", &Guard::notes)
        .field("home", &Guard::home, {.min = -100})
        .field("tint", &Guard::tint, {.hint = xcore::FieldHint::color})
        .field("cell", &Guard::cell)
        .field("items", &Guard::items)
        .field("held", &Guard::held)
        .field("purse", &Guard::purse)
        .check([](const Guard& guard) {
            if (guard.health > guard.most_health || guard.items.size() > 3) {
                xcore::reject("it has too much");
            }
        });
}

struct GuardedGame : test::ScriptGame {
    GuardedGame() {
        objects.add_types<Guard>();
        sentry = objects.spawn(xworld::Name{"sentry"}, Guard{}, xcore::Transform{});
        eval("sentry = world.find('sentry'); g = sentry.guard");
    }
    [[nodiscard]] const Guard& guard() const { return objects.get<const Guard>(sentry); }

    Object sentry;
};

TEST_CASE("Lua reads and writes every kind of field with no binding code") {
    GuardedGame game;
    game.expect({
        {"g.awake, g.health, g.speed, g.share, g.weapon", "true, 100, 1.5, 0.25, sword"},
        {"g.target, g.notes, g.held, g.home, #g.items", "nil, nil, nil, vec3(1, 2, 3), 0"},
        {"g.cell[2], g.cell.x, g.cell[3], sentry.name", "5, 4, nil, sentry"},
        {"g.awake = false; g.health = 7.0; g.speed = 2.7; g.shout = 'h\\0é'; g.weapon = 'bow'", ""},
        {"g.target = sentry; g.home = {y = 9}; g.cell[1] = 6; sentry.name = 'watch'", ""},
        {"g.tint = '#ff0000'; return g.tint", "vec4(1, 0, 0, 1)"},
        {"g.tint = vec3(0, 1, 0); return g.tint", "vec4(0, 1, 0, 1)"},
        {"g.items = {{name = 'key'}}; table.insert(g.items, {name = 'gem', count = 3})", ""},
        {"g.items[1].count = 2; g.held = g.items[2]; g.held.count = 4", ""},
        {"g.purse.gold = 5; g.purse.tin = 1; g.purse.iron = 2; g.purse.tin = nil", ""},
        {"g.purse, g.purse.lead", "{gold = 5, iron = 2}, nil"},
        {"g.notes = {seen = {1, 2}}; g.notes.seen[3] = 'x'; g.notes.at = vec2(1, 2)", ""},
        {"g.notes, g.notes.at * 2", "{at = vec2(1, 2), seen = {1, 2, \"x\"}}, vec2(2, 4)"},
        {"local t = {}; for k, v in pairs(g.held) do t[#t + 1] = k .. v end; return t",
         R"({"namegem", "count4"})"},
        {"local n = 0; for _, item in ipairs(g.items) do n = n + item.count end; return n", "5"},
        {"g == sentry.guard, g.items == g.items, g.items[1] == g.items[2]", "true, true, false"},
    });
    const Guard expected{
        .awake = false,
        .health = 7,
        .speed = 2.7F,
        .shout = std::string("h\0é", 4),
        .weapon = Weapon::bow,
        .target = game.sentry,
        .notes = xcore::parse_json(R"({"seen": [1, 2, "x"], "at": {"$vec2": [1, 2]}})"),
        .home = {1, 9, 3},
        .tint = {0, 1, 0, 1},
        .cell = {6, 5},
        .items = {{"key", 2}, {"gem", 3}},
        .held = Item{"gem", 4},
        .purse = {{"gold", 5}, {"iron", 2}}};
    const xcore::Conversion ids{.references = &game.objects.references()};
    CHECK(to_json(xcore::to_value(game.guard(), ids)) == to_json(xcore::to_value(expected, ids)));
    CHECK(game.world.find("watch") == game.sentry);
}

TEST_CASE("A value that does not fit a field is refused by name, and changes nothing") {
    GuardedGame game;
    game.eval("g.items = {{}, {}, {}}; g.notes = {1}");
    const Guard before = game.guard();
    game.expect({
        {"g.helth", "error: no field called 'helth'; the nearest names are 'health'"},
        {"g.helth = 1", "error: the nearest names are 'health'"},
        {"sentry.gaurd", "error: the nearest names are 'guard'"},
        {"g.health = -1", "error: guard.health: -1 is below the least"},
        {"g.health = 1.5", "error: expected a whole number, but found the number 1.5"},
        {"g.health = '1'", "error: expected a whole number"},
        {"g.health = 101", "error: it has too much"},
        {"g.rank = 256", "error: does not fit in 8 bits"},
        {"g.speed = 0 / 0", "error: expected a finite number"},
        {"g.speed = -1e39", "error: expected a finite number"},
        {"g.share = math.huge", "error: expected a finite number"},
        {"g.awake = 1", "error: expected true or false"},
        {"g.shout = '\\xC0\\x80'", "error: not UTF-8"},
        {"g.weapon = 'ax'", "error: the nearest names are 'axe'"},
        {"g.target = 1", "error: expected an object"},
        {"g.home = vec3(5, 5, -101)", "error: below the least"},
        {"g.home = vec2(1, 1)", "error: expected a vec3, but found a vec2"},
        {"g.home.y = 3", "error: a vector cannot be changed"},
        {"g.cell[3] = 1", "error: it has 2 items"},
        {"g.items[4] = {}", "error: it has too much"},
        {"g.items[6] = {}", "error: can have no gaps"},
        {"g.items[1] = nil", "error: can have no gaps"},
        {"g.items[2].count = 0", "error: guard.items[2].count: 0 is below"},
        {"g.items = {{}, {cuont = 1}}", "error: in '2': there is no field called 'cuont'"},
        {"g.notes.x = 1", "error: must all be texts, or count from 1"},
        {"g.notes = {sentry}", "error: plain data cannot hold an object"},
        {"g.notes = {1, x = 2}", "error: with no gaps"},
        {"local t = {}; t.t = t; g.notes = t", "error: or hold themselves"},
        {"sentry.transform.rotation = quat(0, 0, 0, 0)", "error: no rotation"},
        {"sentry:add('guard', {health = 500})", "error: it has too much"},
        {"sentry.parent = {object = sentry}", "error: cannot lie below itself"},
    });
    CHECK(xcore::same_fields(game.guard(), before));
}

TEST_CASE("Lua's table functions and a swap never silently damage a list in a component") {
    GuardedGame game;
    game.expect({
        {"local t = {3, 1, 2}; table.sort(t); return table.remove(t, 1), t", "1, {2, 3}"},
        {"g.items = {{count = 3}, {count = 1}, {count = 2}}", ""},
        {"table.sort(g.items, function(a, b) return a.count < b.count end)", ""},
        {"g.items[1].count, g.items[2].count, g.items[3].count", "1, 2, 3"},
        {"table.remove(g.items, 1).count, #g.items, g.items[1].count", "1, 2, 2"},
        {"table.insert(g.items, 1, {count = 9}); return g.items[2].count, g.items[3].count",
         "2, 3"},
        {"local l = g.items; l[1], l[2] = field.copy(l[2]), field.copy(l[1]); return l[2].count",
         "9"},
        {"local l = g.items; l[1], l[2] = l[2], l[1]", "error: take a `field.copy`"},
    });
}

TEST_CASE("What has gone from behind a reference is a Lua error") {
    GuardedGame game;
    game.expect({
        {"g.items = {{}, {}}; second = g.items[2]; g.items[2] = nil", ""},
        {"second.count", "error: guard.items[2]: this part is no longer there"},
        {"second.count = 1", "error: no longer there"},
        {"g.held = {}; local held = g.held; g.held = nil; return held.count",
         "error: no longer there"},
        {"g.notes = {a = {}}; local a = g.notes.a; g.notes = 1; a.b = 1", "error: no longer there"},
        {"sentry:remove('guard'); return sentry.guard, sentry:has('guard')", "nil, false"},
        {"g.health", "error: no longer has it"},
        {"t = sentry.transform; seen = {[sentry] = 1}", ""},
    });
    const xcore::Bytes save = xworld::save_to_bytes(game.world);
    xworld::load_from_bytes(game.world, save);
    game.expect({
        {"sentry.alive, seen[sentry], world.find('sentry') == sentry", "false, 1, false"},
        {"t.position", "error: its object is dead"},
        {"t.position = vec3()", "error: its object is dead"},
        {"#second", "error: its object is dead"},
        {"sentry.transform", "error: the object is dead"},
        {"sentry:kill()", "error: the object is dead"},
        {"sentry:send('hit')", "error: the object is dead"},
        {"sentry:add('guard')", "error: the object is dead"},
    });
}

TEST_CASE("Reading from Lua does not make a change tracker watch the component") {
    GuardedGame game;
    xgame::ChangeTracker<Guard> tracker(game.objects);
    int changes = 0;
    const auto change_unseen = [&] {
        const_cast<Guard&>(game.guard()).health -= 1;
        tracker.update([&](Object, const Guard*, const Guard*) { ++changes; });
    };
    change_unseen();
    game.expect({{"g.health, #g.items, g.cell[1], field.copy(g).rank", "99, 0, 4, 0"}});
    change_unseen();
    CHECK(changes == 1);
    game.eval("g.rank = 1");
    change_unseen();
    CHECK(changes == 2);
}

TEST_CASE("Vectors and rotations follow the usual formulas") {
    test::ScriptGame game;
    game.eval("function near(a, b) return (a - b):length() < 1e-5 end; pi = math.pi");
    game.expect({
        {"vec3(1, 2, 3) + vec3(1) * 2 - -vec3(0, 0, 1)", "vec3(3, 4, 6)"},
        {"2 * vec2(1, 2) / 4, vec2(6, 8) / vec2(2, 4), vec4(1, 2, 3, 4) * vec4(2)",
         "vec2(0.5, 1), vec2(3, 2), vec4(2, 4, 6, 8)"},
        {"vec3(3, 0, 4):length(), vec2(1, 1):distance(vec2(4, 5)), vec2(1, 2):dot(vec2(3, 4))",
         "5.0, 5.0, 11.0"},
        {"vec3(1, 0, 0):cross(vec3(0, 1, 0)), vec3():normalized()", "vec3(0, 0, 1), vec3(0, 0, 0)"},
        {"vec2(0, 10):limited(2), vec2():move_towards(vec2(0, 1), 5)", "vec2(0, 2), vec2(0, 1)"},
        {"vec2():lerp(vec2(4, 8), 0.25), vec3(1):with_y(3).g", "vec2(1, 2), 3.0"},
        {"vec2(1) == vec2(1), vec2() == vec3(), vec3(1, 2, 3):unpack()",
         "true, false, 1.0, 2.0, 3.0"},
        {"math.abs(vec2(1, 0):angle_to(vec2(1, 1)) - pi / 4) < 1e-6", "true"},
        {"near(quat.angle_axis(pi / 2, vec3(0, 5, 0)) * vec3(0, 0, 1), vec3(1, 0, 0))", "true"},
        {"near(quat.facing(vec3(1, 2, 2)) * vec3(0, 0, 3), vec3(1, 2, 2))", "true"},
        {"near(vec3(quat.euler(0.1, -2, 0.3):angles()), vec3(0.1, -2, 0.3))", "true"},
        {"local q = quat.euler(1, 2, 3); return near(q:inverse() * q * vec3(1), vec3(1))", "true"},
        {"quat():slerp(quat.euler(0, 1, 0), 0.5):angle_to(quat.euler(0, 0.5, 0)) < 1e-5", "true"},
        {"quat():turn_towards(quat.euler(2, 0, 0), 0.5):angle_to(quat.euler(0.5, 0, 0)) < 1e-5",
         "true"},
        {"math.clamp(7, 1, 3), math.lerp(2, 4, 0.5)", "3, 3.0"},
        {"vec3(1) + 1", "error: expected a vec3, but found the number 1"},
        {"vec3(1, 2)", "error: vec3 takes 3 numbers"},
        {"vec2(1).z", "error: no part of a vec2 called 'z'"},
        {"vec3(1):lenght()", "error: 'length'"},
    });
}

TEST_CASE("A function is exposed in one line, and its arguments are checked") {
    GuardedGame game;
    xscript::Scripts& scripts = game.scripts;
    scripts.expose(
        "pay", [&](Object who, int gold) { game.objects.get<Guard>(who).purse["gold"] += gold; },
        {.parameters = "who, gold"});
    scripts.expose("shop.price", [](const Item& item, std::optional<float> each) {
        return std::tuple(item.name, static_cast<float>(item.count) * each.value_or(2.0F));
    });
    scripts.expose("guard:title",
                   [&](Object, std::string_view word) { return std::string(word) + "!"; });
    scripts.expose("Object:fail", [](Object) { throw std::runtime_error("no luck"); });
    scripts.expose("who", [&] { return scripts.caller().name; });
    game.expect({
        {"pay(sentry, 3); pay(g, 4); return g.purse.gold", "7"},
        {"shop.price{name = 'gem', count = 3}", "gem, 6.0"},
        {"shop.price({}, 5)", ", 5.0"},
        {"g:title('sir'), who()", "sir!, game"},
        {"pay(sentry)", "error: pay: 'gold': expected a whole number, but found nil"},
        {"pay(nil, 1)", "error: pay: 'who': expected an object, but found nil"},
        {"pay(sentry, 1, 2)", "error: it takes 2 arguments, but was given 3"},
        {"shop.price{count = 0}", "error: in 'count': 0 is below"},
        {"sentry:fail()", "error: no luck"},
        {"sentry:kill(); pay(sentry, 1)", "error: the object is dead"},
    });
    CHECK_ERROR(scripts.expose("a b", [] {}), invalid_argument, "cannot name");
    CHECK_ERROR(scripts.expose("f", [](int) {}, {.parameters = "a, b"}), invalid_argument,
                "1 param");
}

TEST_CASE("C++ keeps a Lua function, which is harmless once its script has gone") {
    xscript::Function kept;
    {
        test::ScriptGame game;
        game.scripts.expose("keep",
                            [&](xscript::Function function) { kept = std::move(function); });
        REQUIRE(
            game.run("keep(function(item, word)\n return assert(word) and item.count * 2 end)"));
        game.tick();
        CHECK(kept.call<int>(Item{"gem", 4}, "yes") == 8);
        CHECK(!kept(Item{}));
        CHECK(!kept.call<std::string>(Item{}, "yes"));
        CHECK_THAT(game.faults(), CONTAINS_TEXT("game main.lua:2: assertion failed"));
        CHECK_THAT(game.faults(),
                   CONTAINS_TEXT("main.lua:1: the result of this function: expected a text"));
    }
    CHECK(!kept);
    CHECK(!kept(1));
}

}  // namespace values_test
