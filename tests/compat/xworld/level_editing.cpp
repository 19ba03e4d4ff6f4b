// Levels in a tool.

#include <xworld/level_editing.hpp>
#include <xworld/world.hpp>

#include "compat/check.hpp"

TEST_CASE("A tool opens a level, places a prefab and gets the text back") {
    test::TempFolder folder;
    folder.write("torch.json", R"({"version": 1, "children": [{"name": "flame", "light": true}]})");
    xworld::World world({.mounts = {folder.path()}});
    const xgame::Object root = xworld::open_level(world, R"({"version": 1})");
    xworld::place_prefab(world, root, "torch.json");

    CHECK(world.find("flame"));
    CHECK(!xworld::update_prefabs(world, root));
    const xcore::Value saved = xcore::parse_json(xworld::level_json(world, root));
    CHECK(saved.at("objects").as_list().at(0).at("prefab").as_text() == "torch.json");
}
