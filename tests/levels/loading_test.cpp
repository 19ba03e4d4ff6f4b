#include "levels/stage.hpp"

#include <ctime>
#include <iostream>

namespace level_test {

TEST_CASE_METHOD(Stage, "A level's objects get their components, parents and references") {
    load(R"({"name": "lever", "lever": {"opens": "gate", "also": ["Big stone", null, "."]}},
            {"id": "gate", "health": {"hp": 3}, "transform": {"position": [1, 2, 3], "scale": 2},
             "children": [{"id": "stone", "name": "Big stone", "collider": true,
                           "transform": {"position": [1, 0, 0]}}]},
            {"id": "bird", "parent": "stone", "model": "bird.glb", "transform": null})");
    CHECK(world.objects.size() == 5);
    CHECK(part("lever") == world.get("lever"));
    CHECK(of<Lever>("lever").opens == part("gate"));
    CHECK(of<Lever>("lever").also == std::vector{part("stone"), Object{}, level});
    CHECK(of<Health>("gate").points == 3);
    CHECK(of<Parent>("gate").object == level);
    CHECK(of<Parent>("bird").object == part("stone"));
    CHECK(of<xworld::Model>("bird").asset == "bird.glb");
    CHECK_FALSE(has<Transform>("bird"));
    CHECK_NEAR(world.world_transform(part("stone")).position, glm::vec3(3, 2, 3), 1e-6F);
    CHECK(world.collider_of(part("stone")));
    CHECK_FALSE(part("nothing/here"));
    CHECK(log.text().empty());
}

TEST_CASE_METHOD(Stage, "Each instance's references point at its own parts") {
    load(R"({"id": "a", "prefab": "house.json"}, {"id": "b", "prefab": "./house.json"},
            {"id": "far", "lever": {"opens": "b/front/handle"}})");
    for (const std::string house : {"a", "b"}) {
        CHECK(of<Lever>(house + "/bell").opens == part(house + "/front"));
        CHECK(of<Lever>(house + "/bell").also == std::vector{part(house + "/front/lamp")});
        CHECK(of<Lever>(house + "/front/handle").opens == part(house + "/front"));
    }
    CHECK(part("a/front") != part("b/front"));
    CHECK(of<Lever>("far").opens == part("b/front/handle"));
}

TEST_CASE_METHOD(Stage, "An instance overrides fields, components and objects at any depth") {
    load(R"({"id": "a", "prefab": "house.json", "children": [{"id": "cat"}], "overrides": {
                "front": {"health": null, "chest": {"locked": true}},
                "front/lamp": {"light": {"intensity": 9}, "children": [{"id": "fly"}]},
                "front/handle": {"lever": {"opens": "cat"}}}},
            {"id": "b", "prefab": "house.json", "overrides": {"front/lamp": null}})");
    CHECK(of<Light>("a/front/lamp").intensity == 9.0F);
    CHECK(of<Light>("a/front/lamp").range == 6.0F);
    CHECK_FALSE(has<Health>("a/front"));
    CHECK(of<Chest>("a/front").locked);
    CHECK(of<Parent>("fly").object == part("a/front/lamp"));
    CHECK(of<Parent>("cat").object == part("a"));
    CHECK(of<Lever>("a/front/handle").opens == part("cat"));

    CHECK(of<Health>("b/front").points == 20);
    CHECK_FALSE(part("b/front/lamp"));
    CHECK(of<Lever>("b/bell").also == std::vector{Object{}});
    CHECK(of<Lever>("b/bell").opens == part("b/front"));
    CHECK(world.objects.size() == 1 + 6 + 2 + 4);
}

TEST_CASE_METHOD(Stage, "A variant adds to the prefab that its root names") {
    folder.write("iron.json", R"({"version": 1, "prefab": "door.json", "health": {"armour": 5},
        "overrides": {"lamp": null}, "children": [{"id": "bolt", "lever": {"opens": "handle"}}]})");
    level = xworld::spawn(world, "iron.json");
    CHECK(world.objects.get<Health>(level).points == 20);
    CHECK(world.objects.get<Health>(level).armour == 5.0F);
    CHECK(of<Lever>("bolt").opens == part("handle"));
    CHECK(world.objects.size() == 3);
    CHECK(xcore::parse_json(save()) == xcore::parse_json(R"({"version": 1, "prefab": "door.json",
        "health": {"armour": 5}, "overrides": {"lamp": null},
        "objects": [{"id": "bolt", "lever": {"opens": "handle"}}]})"));
}

TEST_CASE_METHOD(Stage, "One level loads twice at different places, and each unloads alone") {
    const Object first = load(R"({"id": "a", "prefab": "door.json"}, {"id": "sword"})");
    const Object sword = part("sword");
    level = xworld::load_level(world, "level.json", {.transform = {.position = {100, 0, 0}}});
    CHECK_NEAR(world.world_transform(part("a/handle")).position, glm::vec3(100.5F, 1, 0), 1e-6F);

    const Object hero = world.objects.spawn(Transform{});
    world.objects.add(sword, Parent{hero});
    xworld::unload_level(world, first);
    CHECK(world.objects.size() == 6 + 2);
    CHECK(part("a/lamp"));
    xworld::unload_level(world, level);
    xworld::unload_level(world, level);
    CHECK(world.objects.all() == std::vector{sword, hero});
}

TEST_CASE_METHOD(Stage, "Spawning applies its transform on top of that of the prefab's root") {
    folder.write("small.json",
                 R"({"version": 1, "transform": {"position": [1, 0, 0], "scale": 0.5}})");
    const Object holder = world.objects.spawn(Transform{.position = {0, 7, 0}});
    const glm::quat left = glm::angleAxis(glm::radians(90.0F), glm::vec3(0, 1, 0));
    const Transform placed = world.world_transform(
        xworld::spawn(world, "small.json", {{10, 0, 0}, left, glm::vec3(4)}, holder));
    CHECK_NEAR(placed.position, glm::vec3(10, 7, -4), 1e-5F);
    CHECK_NEAR(placed.scale, glm::vec3(2), 1e-5F);

    CHECK_ERROR(xworld::spawn(world, "small.json", {.position = {NAN, 0, 0}}), invalid_argument,
                "not finite");
    world.kill(holder);
    CHECK_ERROR(xworld::spawn(world, "small.json", {}, holder), invalid_handle, "dead");
}

TEST_CASE_METHOD(Stage, "Spawned reaches each object once all are there, and may spawn more") {
    std::vector<int> points;
    world.objects.on<Lever, xworld::Spawned>(
        [&](Object self, Lever& lever, const xworld::Spawned& spawned) {
            points.push_back(world.objects.get<Health>(lever.opens).points);
            if (world.objects.get<xworld::Instance>(spawned.root).file == "level.json") {
                xworld::spawn(world, "door.json", {}, self);
            }
        });
    load(R"({"lever": {"opens": "later"}}, {"id": "later", "health": {"points": 7}})");
    CHECK(points == std::vector{7, 20});
}

TEST_CASE_METHOD(Stage, "Objects without ids are known by their names, or are numbered") {
    load(R"({"name": "rat"}, {"name": "rat"}, {"prefab": "door.json"}, {}, {"id": 7},
            {"id": "rat#1", "lever": {"opens": 7}})");
    for (const char* id : {"rat#2", "rat#3", "door#1/lamp", "object#1"}) {
        CHECK(part(id));
    }
    CHECK(of<Lever>("rat#1").opens == part("7"));
}

TEST_CASE_METHOD(Stage, "A file as people type it loads as a clean one does") {
    folder.write("clean.json", R"({"version": 1, "objects": [{"id": "a", "health": {"points": 4,
                                   "armour": 1.0}, "prefab": "door.json"}]})");
    folder.write(
        "maps/typed.level",
        "\xEF\xBB\xBF// Mine\r\n{\"objects\": [\r\n\t{\"prefab\": \"maps\\\\..\\\\door.json\","
        " /* it creaks */ \"id\": \"a\", \"health\": {\"armour\": 1, \"points\": 4.0,},},\r\n],"
        " \"version\": 1.0}\r\n");
    level = xworld::load_level(world, "clean.json");
    const std::string clean = save();
    level = xworld::load_level(world, "maps\\typed.level");
    CHECK(save() == clean);
}

TEST_CASE_METHOD(Stage, "Spawning reads no file after the first time") {
    xworld::spawn(world, "house.json");
    std::filesystem::remove(folder.path() / "door.json");
    level = xworld::spawn(world, "house.json");
    CHECK(of<Light>("front/lamp").range == 6.0F);
}

TEST_CASE_METHOD(Stage, "Large levels load and save, and their times are printed", "[.][long]") {
    const auto timed = [](const char* what, const auto& work) {
        const std::clock_t start = std::clock();
        work();
        std::cout << what << ": " << (std::clock() - start) * 1000 / CLOCKS_PER_SEC << " ms\n";
    };
    std::string objects;
    for (int index = 0; index < 10'000; ++index) {
        objects +=
            xcore::concat(R"({"name": "n)", index, R"(", "transform": {"position": [)", index,
                          R"(, 0.5, 2]}, "primitive": {"color": "#808080"}, "health": {},
                                 "lever": {"opens": "n)",
                          index / 2, "\"}},");
    }
    timed("Loading 10,000 objects", [&] { load(objects); });
    CHECK(world.objects.size() == 10'001);
    timed("Saving them", [&] { save(); });
    timed("Spawning 10,000 prefabs of 4 objects", [&] {
        for (int index = 0; index < 10'000; ++index) {
            xworld::spawn(world, "door.json");
        }
    });
    CHECK(world.objects.size() == 50'001);
}

TEST_CASE_METHOD(Stage, "A part is found for as long as it lives below its instance") {
    load(R"({"id": "a"}, {"id": "b"}, {"id": "c", "position": [1, 2, 3]})");
    CHECK_THAT(log.text(), CONTAINS_TEXT("'position'; put it inside 'transform'"));
    const Object first = part("a");
    world.objects.get<Parent>(first).object = world.objects.spawn();
    world.kill(part("b"));
    CHECK_FALSE(part("a"));
    CHECK_FALSE(part("b"));
    world.objects.get<Parent>(first).object = part("c");
    CHECK(part("a") == first);
}

}  // namespace level_test
