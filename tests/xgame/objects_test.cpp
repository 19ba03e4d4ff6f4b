#include <xgame/objects.hpp>

#include "support/catch.hpp"

#include <map>
#include <utility>

namespace {

using xgame::Object;
using xgame::Objects;
using xgame::Tick;

struct Health {
    int points = 10;
};
struct Name {
    std::string text;
};
struct Hit {
    int damage = 0;
};

// Calls a function as it is destroyed.
using Farewell = std::unique_ptr<void, std::function<void(void*)>>;

Farewell farewell(Objects& objects, const std::function<void()>& action) {
    return {&objects, [action](void* /*objects*/) { action(); }};
}

}  // namespace

TEST_CASE("A message reaches the handlers of its type for the components that an object has") {
    Objects objects;
    std::string log;
    objects.on<Health, Hit>(
        [](Object, Health& health, const Hit& hit) { health.points -= hit.damage; });
    objects.on<Name, Hit>([&](Object, Name& name, const Hit&) { log += name.text; });
    objects.on<Name, Tick>(
        [&](Object, Name&, const Tick& tick) { log += xcore::concat(tick.seconds); });
    objects.on<Name, xgame::Frame>([&](Object, Name&, const xgame::Frame&) { log += "frame"; });
    const Object orc = objects.spawn(Health{}, Name{"orc"});
    const Object crate = objects.spawn(Health{3});

    CHECK(objects.send(crate, Hit{1}));
    CHECK_FALSE(objects.send(crate, Tick{}));
    objects.broadcast(Hit{2});
    objects.tick({0.5F});
    objects.frame({});
    CHECK(objects.get<Health>(orc).points == 8);
    CHECK(objects.get<Health>(crate).points == 0);
    CHECK(log == "orc0.5frame");

    std::vector<Object> named;
    objects.each<Health, Name>([&](Object object, Health&, Name&) { named.push_back(object); });
    CHECK(named == std::vector{orc});
}

TEST_CASE("An object killed in an update hears no more, and its components last until the end") {
    Objects objects;
    std::string log;
    const Object first = objects.spawn(Name{"a"}, farewell(objects, [&] { log += "~"; }));
    const Object second = objects.spawn(Name{"b"});
    objects.spawn(Name{"c"});
    objects.on<Name, Tick>([&](Object self, Name& name, const Tick&) {
        if (self == first) {
            objects.kill(self);
            objects.kill(second);
            for (int index = 0; index < 100; ++index) {
                objects.spawn(Name{});
            }
            objects.frame({});
        }
        log += name.text.empty() ? "new" : name.text;
    });
    objects.tick({});
    CHECK(log == "ac~");
    CHECK(objects.size() == 101);
    CHECK(objects.count<Name>() == 101);
}

TEST_CASE("A component's destructor may kill and spawn, even as all objects go") {
    int farewells = 0;
    {
        Objects objects;
        const Object sword = objects.spawn(farewell(objects, [&] { ++farewells; }));
        objects.kill(objects.spawn(farewell(objects, [&, sword] {
            objects.kill(sword);
            objects.spawn(Health{});
        })));
        objects.tick({});
        CHECK(farewells == 1);
        CHECK(objects.count<Health>() == 1);
        objects.spawn(
            farewell(objects, [&] { objects.spawn(farewell(objects, [&] { ++farewells; })); }));
    }
    CHECK(farewells == 2);
}

TEST_CASE("Random changes in the middle of updates agree with a plain map") {
    test::Random random(1);
    Objects objects;
    std::map<Object, int> expected;
    std::map<Object, int> due;
    std::vector<Object> ever{Object{}};
    const auto change = [&] {
        const Object other =
            ever[ever.size() - 1 - random.below(std::min<std::size_t>(ever.size(), 60))];
        const std::size_t kind = random.below(4);
        const int points = int(random.below(1000));
        if (kind == 0) {
            ever.push_back(objects.spawn(Health{points}));
            expected[ever.back()] = points;
            return;
        }
        expected.erase(other);
        due.erase(other);
        if (kind == 1) {
            objects.kill(other);
        } else if (kind == 2) {
            objects.remove<Health>(other);
        } else if (objects.alive(other)) {
            expected[other] = objects.add(other, Health{points}).points;
        }
    };
    objects.on<Health, Tick>([&](Object self, Health& health, const Tick&) {
        const int points = expected.at(self);
        REQUIRE(due.erase(self) == 1);
        if (ever.size() < 1000) {
            change();
        }
        REQUIRE(health.points == points);
    });
    for (int round = 0; round < 100; ++round) {
        change();
        due = expected;
        objects.tick({});
        REQUIRE(due.empty());
        REQUIRE(objects.count<Health>() == expected.size());
    }
    CHECK(ever.size() >= 1000);
}

TEST_CASE("Steady spawning, killing and messages allocate nothing") {
    Objects objects;
    objects.on<Health, Hit>([&](Object self, Health&, const Hit&) { objects.kill(self); });
    objects.on<Health, Tick>([&](Object self, Health&, const Tick&) {
        objects.send(self, Hit{});
        objects.spawn(Health{});
    });
    for (int index = 0; index < 500; ++index) {
        objects.spawn(Health{});
    }
    objects.tick({});
    CHECK(test::count_allocations([&] { objects.tick({}); }) == 0);
    CHECK(objects.size() == 500);
}

TEST_CASE("A dead, null or foreign object has nothing, and getting from it throws") {
    Objects objects;
    Objects others;
    objects.on<Health, Hit>([](Object, Health&, const Hit&) { FAIL("it was delivered"); });
    const Object dead = objects.spawn(Health{});
    objects.kill(dead);
    const Object heir = objects.spawn(Health{});
    for (const Object object : {dead, Object{}, others.spawn(Health{})}) {
        objects.kill(object);
        objects.remove<Health>(object);
        CHECK(objects.find<Health>(object) == nullptr);
        CHECK_FALSE(objects.send(object, Hit{}));
        CHECK_ERROR(objects.get<Health>(object), invalid_handle, "game object");
        CHECK_ERROR(objects.add(object, Name{}), invalid_handle, "game object");
    }
    CHECK(objects.get<Health>(heir).points == 10);
    CHECK_ERROR(objects.get<Name>(heir), not_found, "no component");
    CHECK_ERROR((objects.on<Name, Hit>({})), invalid_argument, "empty");
}

TEST_CASE("Components can be read through const objects") {
    Objects objects;
    const Object crate = objects.spawn(Health{3});
    const Objects& view = objects;
    static_assert(std::is_same_v<decltype(view.find<Health>(crate)), const Health*>);
    CHECK(view.find<Health>(crate) == objects.find<Health>(crate));
    CHECK(view.find<Name>(crate) == nullptr);
    CHECK(view.get<Health>(crate).points == 3);
    CHECK_ERROR(view.get<Name>(crate), not_found, "no component");
}
