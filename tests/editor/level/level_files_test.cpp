#include "level_editor.hpp"

#include <xgfx/import.hpp>
#include <xworld/components/identity.hpp>
#include <xworld/components/lights.hpp>
#include <xworld/levels.hpp>
#include <xworld/navigation.hpp>
#include <xworld/physics.hpp>
#include <xworld/quests.hpp>

#include "core/files.hpp"
#include "level/asset_folders.hpp"

#include "support/catch.hpp"

namespace {

namespace fs = std::filesystem;
using xcore::parse_json;
using xgame::Object;

xcore::Value in_order_of_names(xcore::Value value) {
    if (value.is_map()) {
        std::ranges::sort(value.as_map(), {}, &xcore::Value::Member::name);
        for (xcore::Value::Member& member : value.as_map()) {
            member.value = in_order_of_names(member.value);
        }
    }
    return value;
}

// Returns all that a game gets from a file, by the loader that games use.
std::string as_a_game_sees(const fs::path& file, std::vector<fs::path> mounts) {
    const test::TempFolder folder;
    fs::copy_file(file, folder.path() / "seen.json");
    mounts.push_back(folder.path());
    xworld::World world({.mounts = mounts, .importer = xgfx::cook_asset});
    const xworld::Physics physics(world);
    const xworld::Navigation navigation(world);
    world.objects
        .add_types<test::Lever, xworld::QuestTalker, xworld::QuestItem, xworld::QuestEnemy>();
    xworld::load_level(world, "seen.json");
    const auto path_of = [&](xcore::AnyHandle handle) {
        std::string path;
        for (const auto* part =
                 world.objects.find<const xworld::Part>({handle.index, handle.generation});
             part != nullptr; part = world.objects.find<const xworld::Part>(part->instance)) {
            path.insert(0, "/" + part->id);
        }
        return xcore::Value(path);
    };
    const xcore::References references{path_of, {}};
    xcore::Value seen;
    for (const Object object : world.objects.all()) {
        xcore::Value& own = seen[path_of({object.index, object.generation}).as_text()];
        for (const xcore::ConstAnyRef component : world.objects.components_of(object)) {
            own[component.type->name] = xcore::to_value(component, {.references = &references});
        }
    }
    return xcore::to_json(in_order_of_names(seen));
}

// Opens and saves, and checks that doing so again changes no byte.
void resave(const fs::path& file, const fs::path& out, const std::vector<fs::path>& mounts = {}) {
    xeditor::Editor editor({.mounts = mounts, .add_types = test::add_lever_type});
    const test::LevelActions app{editor.session()};
    app.with_path("file.open", file);
    app.with_path("file.save_as", out);
    xeditor::Editor again({.mounts = app.level().mounts(), .add_types = test::add_lever_type});
    const test::LevelActions second{again.session()};
    second.with_path("file.open", out);
    CHECK(second.text() == xcore::text_of(xcore::read_file(out)));
}

constexpr std::string_view lamp_prefab =
    R"({"version": 1, "transform": {"scale": 2}, "collider": true,
    "fuel": {"litres": 3, "kind": "oil"},
    "children": [{"id": "flame", "light": {"intensity": 5, "range": 4}}, {"id": "smoke"}]})";

constexpr std::string_view hall_level = R"({"version": 1, "weather": "rain", "objects": [
    {"name": "lamp", "prefab": "props/lamp.json", "transform": {"scale": 1}, "collider": null,
     "fuel": {"litres": 9},
     "overrides": {"flame": {"light": {"intensity": 1, "hue": 2}, "children": [{"name": "moth"}]},
                   "smoke": null, "gone": {"model": "a.glb"}}},
    {"name": "switch", "model": "missing.glb", "lever": {"opens": "lamp/flame", "rust": [1, {"a": null}]}}]})";

}  // namespace

TEST_CASE("The examples' levels give a game the same after the editor has saved them") {
    const test::LogCapture quiet;
    const fs::path assets = fs::absolute("examples/assets");
    const fs::path dawn = fs::absolute("examples/games/till_dawn");
    for (const fs::path& file : {assets / "shrine/shrine.json", assets / "chalice/dungeon.json",
                                 assets / "chalice/island.json", assets / "chalice/items/axe.json",
                                 assets / "chalice/monsters/goblin.json", dawn / "clearing.json",
                                 fs::absolute("examples/mods/wraiths/wraiths/frost.json")}) {
        INFO(file);
        const test::TempFolder folder;
        resave(file, folder.path() / "out.json");
        const std::vector<fs::path> mounts{assets, assets / "chalice", dawn};
        CHECK(as_a_game_sees(folder.path() / "out.json", mounts) == as_a_game_sees(file, mounts));
    }
}

TEST_CASE("A level finds the folders that its paths are relative to") {
    const fs::path assets = fs::absolute("examples/assets");
    using Folders = std::vector<fs::path>;
    CHECK(xeditor::find_asset_folders(assets / "shrine/pillar.json") == Folders{assets});
    CHECK(xeditor::find_asset_folders(assets / "chalice/heroes/ranger.json") ==
          Folders{assets, assets / "chalice"});

    test::TempFolder folder;
    folder.write("assets/tree.json", R"({"version": 1})");
    folder.write("levels/wood.json", R"({"version": 1, "objects": [{"prefab": "tree.json"}]})");
    CHECK(xeditor::find_asset_folders(folder.path() / "levels/wood.json") ==
          Folders{folder.path() / "assets"});
}

TEST_CASE("What the editor cannot know survives a save, even without the prefab") {
    const test::LogCapture quiet;
    test::TempFolder game;
    const test::TempFolder empty;
    game.write("props/lamp.json", lamp_prefab);
    game.write("hall.json", hall_level);
    game.write("variant.json",
               R"({"version": 1, "prefab": "props/lamp.json", "lever": {"opens": "smoke"},
        "overrides": {"flame": {"light": {"range": 10}, "children": [{"name": "moth"}]}}})");
    const bool has_prefab = GENERATE(true, false);
    const std::string name = GENERATE("hall.json", "variant.json");
    resave(game.path() / name, game.path() / "out.json", {has_prefab ? game.path() : empty.path()});

    // What was not overridden still follows the prefab.
    game.write("props/lamp.json",
               R"({"version": 1, "transform": {"scale": 3, "position": [0, 1, 0]},
        "collider": true, "fuel": {"litres": 1, "kind": "gas"},
        "children": [{"id": "flame", "light": {"intensity": 6, "range": 7}}, {"id": "smoke"}]})");
    CHECK(as_a_game_sees(game.path() / "out.json", {game.path()}) ==
          as_a_game_sees(game.path() / name, {game.path()}));
}

TEST_CASE("A changed prefab reaches its instances, and never becomes an override") {
    const test::LogCapture quiet;
    test::TempFolder game;
    game.write("props/lamp.json", lamp_prefab);
    game.write("hall.json", hall_level);
    xeditor::Editor editor({.add_types = test::add_lever_type});
    const test::LevelActions app{editor.session()};
    app.with_path("file.open", game.path() / "hall.json");
    xworld::World& world = app.level().world;
    const std::string before = app.text();
    const auto flame = [&] {
        return world.objects.get<const xworld::Light>(
            world.objects.get<const test::Lever>(world.get("switch")).opens);
    };

    app.run("prefab.update");
    CHECK(app.level().history().steps().empty());
    game.write("props/lamp.json", R"({"version": 1, "transform": {"scale": 2}, "collider": true,
        "fuel": {"litres": 3, "kind": "gas"}, "children": [{"name": "wick"},
        {"id": "flame", "light": {"intensity": 6, "range": 7}}, {"id": "smoke"}]})");
    CHECK(app.text() == before);
    app.run("prefab.update");
    CHECK((flame().range == 7.0F && flame().intensity == 1.0F && world.find("wick")));
    const xeditor::Files& files = editor.session().files();
    CHECK((app.text() == before && !files.is_modified(app.level())));
    app.run("edit.undo");
    CHECK((flame().range == 4.0F && !world.find("wick")));
    CHECK((app.text() == before && !files.is_modified(app.level())));
    app.run("add.box");
    app.run("prefab.update");
    CHECK((world.find("wick") && files.is_modified(app.level())));
    app.run("edit.undo");
    app.run("edit.undo");

    game.write("props/lamp.json", "{");
    CHECK_THROWS_WITH(app.run("prefab.update"), CONTAINS_TEXT("lamp.json"));
    CHECK(app.text() == before);
}

TEST_CASE("A new object in a variant keeps clear of an id that a prefab has removed") {
    test::TempFolder game;
    game.write("base.json", R"({"version": 1, "children": [{"name": "box"}]})");
    game.write("bare.json", R"({"version": 1, "prefab": "base.json", "overrides": {"box": null}})");
    xeditor::Editor editor;
    const test::LevelActions app{editor.session()};
    app.with_path("file.open", game.write("own.json", R"({"version": 1, "prefab": "bare.json"})"));
    app.run("add.box");
    CHECK(app.entry(0).at("id") == "box#1");
}

TEST_CASE("An object becomes a prefab, which cannot be put into itself") {
    test::TempFolder game;
    game.write("yard.json", R"({"version": 1, "objects": [
        {"name": "gate", "transform": {"position": [1, 2, 3]}, "lever": {"opens": "bar"},
         "children": [{"name": "bar", "primitive": true}]},
        {"name": "key", "lever": {"opens": "bar"}}]} // Mind the gate.)");
    xeditor::Editor editor({.add_types = test::add_lever_type});
    const test::LevelActions app{editor.session()};
    app.with_path("file.open", game.path() / "yard.json");
    CHECK_THROWS_WITH(app.run("file.save"), CONTAINS_TEXT("comments"));
    const std::string before = app.text();

    app.select(R"("key")");
    CHECK_THROWS_WITH(app.run("prefab.make", R"({"path": "key"})"), CONTAINS_TEXT("'bar'"));
    CHECK(!fs::exists(game.path() / "key.json"));
    app.select(R"("gate")");
    CHECK_THROWS_WITH(app.run("prefab.make", R"({"path": "../gate"})"), CONTAINS_TEXT("assets"));
    app.run("prefab.make", R"({"path": "props/gate"})");
    CHECK(app.entry(0) == parse_json(R"({"id": "gate", "prefab": "props/gate.json",
                                         "transform": {"position": [1, 2, 3]}})"));
    CHECK(app.entry(1).at("lever") == parse_json(R"({"opens": "gate/bar"})"));
    app.run("edit.undo");
    CHECK(app.text() == before);
    app.run("edit.redo");

    app.run("add.asset", R"({"path": "props/gate.json", "position": [5, 0, 0]})");
    CHECK(app.is_at("gate 2", {5, 0, 0}));
    CHECK_THROWS_WITH(app.run("add.asset", R"({"path": "yard.json"})"), CONTAINS_TEXT("itself"));
    CHECK_THROWS_WITH(app.with_path("file.save_as", game.path() / "props/gate.json"),
                      CONTAINS_TEXT("itself"));
    app.run("prefab.open");
    CHECK(app.level().file.filename() == "gate.json");
    CHECK(app.entry(0) == parse_json(R"({"name": "bar", "primitive": {}})"));
}
