#include "levels/stage.hpp"

#include <xworld/saves.hpp>

#include <chrono>
#include <thread>

namespace level_test {
namespace {

constexpr const char* new_door_json = R"({"version": 1, "name": "door",
    "health": {"points": 30, "armour": 2}, "chest": {}, "children": [
        {"id": "knocker", "lever": {"opens": "lamp"}},
        {"id": "lamp", "light": {"intensity": 5, "range": 1}}]})";

}  // namespace

TEST_CASE_METHOD(Stage,
                 "A changed prefab changes its instances, but not overrides or what play changed") {
    load(R"({"id": "a", "prefab": "house.json"}, {"id": "b", "prefab": "door.json"})");
    const Object spawned = xworld::spawn(world, "door.json", {.position = {1, 2, 3}});
    const Object lamp = part("a/front/lamp");
    const Object handle = part("a/front/handle");
    of<Health>("a/front").points = 4;
    world.kill(part("b/lamp"));
    int announced = 0;
    world.objects.on<Lever, xworld::Spawned>(
        [&](Object, Lever&, const xworld::Spawned&) { ++announced; });

    folder.write("door.json", new_door_json);
    xworld::reload_levels(world);
    CHECK(of<Health>("a/front").points == 4);
    CHECK(of<Health>("a/front").armour == 2.0F);
    CHECK(of<Health>("b").points == 30);
    CHECK(has<Chest>("b"));
    CHECK(part("a/front/lamp") == lamp);
    CHECK(of<Light>("a/front/lamp").intensity == 5.0F);
    CHECK(of<Light>("a/front/lamp").range == 6.0F);
    CHECK(of<Lever>("a/front/knocker").opens == lamp);
    CHECK_FALSE(world.objects.alive(handle));
    CHECK_FALSE(part("b/lamp"));
    CHECK(world.objects.get<Health>(spawned).points == 30);
    CHECK(world.objects.get<Transform>(spawned).position == glm::vec3(1, 2, 3));
    CHECK(announced == 3);
    CHECK(world.objects.size() == 1 + 5 + 2 + 3);
}

TEST_CASE_METHOD(Stage, "A changed level moves, adds and removes objects and components") {
    load(R"({"id": "a", "health": {}, "children": [{"id": "b", "chest": {"items": [{}, {}]}}]},
            {"id": "c"}, {"id": "dead"})");
    const Object moved = part("b");
    of<Chest>("b").items[0].count = 9;
    world.kill(part("dead"));
    write_level(R"({"id": "c", "children": [{"id": "b", "chest": {"items": [{}, {"count": 3}]}}]},
                   {"id": "d", "prefab": "door.json"}, {"id": "dead", "children": [{"id": "e"}]})");
    xworld::reload_levels(world);
    CHECK(part("b") == moved);
    CHECK(of<Parent>("b").object == part("c"));
    CHECK(of<Chest>("b").items[0].count == 9);
    CHECK(of<Chest>("b").items[1].count == 3);
    CHECK(of<Lever>("d/handle").opens == part("d"));
    CHECK(world.objects.size() == 1 + 2 + 4);
}

TEST_CASE_METHOD(Stage, "A file with an error changes nothing and warns once, until it is mended") {
    load(R"({"id": "a", "prefab": "door.json"})");
    const char* broken = GENERATE("{\"version\": 1,", R"({"version": 1, "health": {"points": -1}})",
                                  R"({"version": 1, "prefab": "later.json"})");
    folder.write("door.json", broken);
    xworld::reload_levels(world);
    xworld::reload_levels(world);
    CHECK(std::ranges::count(log.text(), '\n') == 1);
    CHECK_THAT(log.text(), CONTAINS_TEXT("door.json"));
    CHECK(of<Health>("a").points == 20);
    CHECK_THAT(test::error_from([&] { xworld::load_level(world, "level.json"); }).message,
               CONTAINS_TEXT("level.json: object 'a': door.json"));
    CHECK(world.objects.size() == 5);

    folder.write(std::string_view(broken).ends_with("json\"}") ? "later.json" : "door.json",
                 new_door_json);
    xworld::reload_levels(world);
    CHECK(of<Health>("a").points == 30);
}

TEST_CASE_METHOD(Stage, "The next load sees a changed prefab, even if no files are watched") {
    world.assets.set_watching(false);
    const Object first = load(R"({"id": "a", "prefab": "door.json"})");
    folder.write("door.json", new_door_json);
    level = xworld::load_level(world, "level.json");
    CHECK(of<Health>("a").points == 30);
    CHECK(xworld::find_part(world, first, "a/knocker"));
}

TEST_CASE_METHOD(Stage, "A running game notices a changed file by itself") {
    load(R"({"id": "a", "prefab": "door.json"})");
    folder.write("door.json", new_door_json);
    for (int tries = 0; tries < 2000 && !part("a/knocker"); ++tries) {
        world.tick({1.0F / 60});
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    CHECK(of<Health>("a").points == 30);
}

TEST_CASE_METHOD(Stage, "A tick allocates nothing for levels whose files have not changed") {
    world.assets.set_watching(false);
    load(R"({"id": "a", "prefab": "house.json"})");
    // The first looks at the mounts happen in the background.
    std::size_t allocations = 1;
    for (int tries = 0; tries < 10 && allocations > 0; ++tries) {
        allocations = test::count_allocations([&] { world.tick({1.0F / 60}); });
    }
    CHECK(allocations == 0);
}

TEST_CASE_METHOD(Stage,
                 "Reloading, saving and unloading work in a world that was restored from a save") {
    load(R"({"id": "a", "prefab": "house.json"})");
    of<Health>("a/front").points = 4;
    const std::string before = save();

    Game later(folder.path());
    xworld::load_from_bytes(later, xworld::save_to_bytes(world));
    const Object root = later.objects.with_id(world.objects.id_of(level));
    const bool saves_first = GENERATE(false, true);
    if (saves_first) {
        xworld::save_level(later, root, folder.path() / "again.json");
        CHECK(text_of("again.json") == before);
    }
    folder.write("door.json", new_door_json);
    xworld::reload_levels(later);
    const Health& health = later.objects.get<Health>(xworld::find_part(later, root, "a/front"));
    CHECK(health.points == 4);
    CHECK(health.armour == 2.0F);
    CHECK(xworld::find_part(later, root, "a/front/knocker"));
    CHECK_FALSE(xworld::find_part(later, root, "a/front/handle"));
    xworld::unload_level(later, root);
    CHECK(later.objects.size() == 0);
}

TEST_CASE_METHOD(Stage, "A type that is added after a prefab was read is understood from then on") {
    xworld::World plain({.mounts = {folder.path()}});
    const Object early = xworld::spawn(plain, "door.json");
    plain.objects.add_types<Health>();
    CHECK(plain.objects.get<Health>(xworld::spawn(plain, "door.json")).points == 20);
    CHECK(plain.objects.get<Health>(early).points == 20);
}

}  // namespace level_test
