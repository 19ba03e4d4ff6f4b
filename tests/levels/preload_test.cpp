#include "levels/stage.hpp"

#include <atomic>
#include <thread>

namespace level_test {
namespace {

std::vector<float> finish(xworld::Preload& loading) {
    std::vector<float> shares{loading.progress()};
    for (bool is_done = false; !is_done; std::this_thread::yield()) {
        is_done = loading.update();
        shares.push_back(loading.progress());
    }
    return shares;
}

}  // namespace

TEST_CASE_METHOD(Stage,
                 "Preloading loads what a level, its prefabs and their fields name, once each") {
    const auto loads = std::make_shared<std::atomic<int>>(0);
    world.assets.add_loader<std::string>("note", [loads](xcore::AssetSource& source) {
        ++*loads;
        return std::string(xcore::text_of(source.bytes()));
    });
    for (const char* note : {"a.txt", "b.txt", "c.txt"}) {
        folder.write(note, note);
    }
    folder.write("box.json",
                 R"({"version": 1, "chest": {"note": "b.txt", "guard": "troll.json"}})");
    folder.write("troll.json",
                 R"({"version": 1, "chest": {"note": "c.txt", "guard": "box.json"}})");
    write_level(R"({"chest": {"note": "a.txt"}}, {"prefab": "box.json"}, {"prefab": "box.json"},
                   {"chest": {"note": "missing.txt", "guard": "missing.json"}})");

    xworld::Preload loading = xworld::preload(world, "level.json");
    const std::vector<float> shares = finish(loading);
    CHECK(std::ranges::is_sorted(shares));
    CHECK(shares.front() == 0.0F);
    CHECK(shares.back() == 1.0F);
    CHECK(world.objects.size() == 0);
    CHECK_THAT(log.text(), CONTAINS_TEXT("missing.json"));
    for (const char* note : {"a.txt", "b.txt", "c.txt"}) {
        CHECK(world.assets.load<std::string>(note).ready());
    }
    CHECK(*loads == 4);
    xworld::load_level(world, "level.json");
    CHECK(world.objects.size() == 5);
}

TEST_CASE_METHOD(Stage, "Preloading a level with an error throws what loading it would") {
    write_level(R"({"id": "a", "prefab": "gone.json"})");
    xworld::Preload loading = xworld::preload(world, "level.json");
    CHECK_ERROR(finish(loading), not_found, "level.json: object 'a': ");
}

}  // namespace level_test
