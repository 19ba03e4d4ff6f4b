#include "level_editor.hpp"

#include <xworld/components/identity.hpp>
#include <xworld/levels.hpp>

#include "level/play.hpp"

#include "support/catch.hpp"

namespace {

struct OpenLevel : test::TempFolder {
    explicit OpenLevel(std::string_view objects,
                       xeditor::EditorOptions options = {.add_types = test::add_lever_type})
        : editor(std::move(options)) {
        write("post.json", R"({"version": 1, "children": [{"name": "cap", "primitive": true}]})");
        write("a.json", xcore::concat(R"({"version": 1, "objects": [)", objects, "]}"));
        app.with_path("file.open", path() / "a.json");
    }

    [[nodiscard]] xworld::World& world() const { return app.level().world; }

    xeditor::Editor editor;
    test::LevelActions app{editor.session()};
};

}  // namespace

TEST_CASE("A copy's references follow it, and the others stay within their level") {
    const OpenLevel open(R"({"name": "door"}, {"name": "post", "prefab": "post.json",
        "lever": {"opens": "post/cap"}, "children": [{"name": "bell", "lever": {"opens": "door"}}]})");
    const test::LevelActions& app = open.app;
    app.select(R"("post", "bell")");
    app.run("edit.copy");
    app.run("edit.duplicate");
    const xcore::Value copy = app.entry(2);
    CHECK(copy.at("lever").at("opens") == "post 2/cap");
    CHECK(copy.find("overrides") == nullptr);
    CHECK(copy.at("children").as_list().at(0).at("lever").at("opens") == "door");

    app.select(R"("cap")");
    app.run("edit.duplicate");
    app.select(R"("cap", "door")");
    app.run("edit.delete");
    CHECK(app.entry(0).at("overrides") == xcore::parse_json(R"({"cap": null})"));
    CHECK(app.entry(0).at("children").as_list().at(1).at("name") == "cap 2");

    app.run("file.new_level");
    app.run("edit.paste");
    CHECK(app.entry(1).at("prefab") == "post.json");
    CHECK(app.entry(1).at("children").as_list().at(0).at("lever") == xcore::Value::Map());
}

TEST_CASE("Objects stay in place when their parent changes, and a move changes only a position") {
    const OpenLevel open(R"({"name": "ball", "transform": {"position": [1, 2, 3]}}, {"name": "cart",
        "transform": {"position": [4, 0, 0], "rotation": {"degrees": [10, 33, 0]}, "scale": 1.7},
        "children": [{"name": "post", "prefab": "post.json"}]})");
    const test::LevelActions& app = open.app;
    app.select(R"("cap")");
    app.run("transform.move", R"({"by": [0, 1, 0]})");
    CHECK(app.is_at("cap", {4, 1, 0}));
    const xcore::Value post = app.entry(1).at("children").as_list().at(0);
    CHECK(post.at("overrides").at("cap").at("transform").as_map().size() == 1);

    app.select(R"("ball")");
    app.run("object.parent", R"({"parent": "cart"})");
    CHECK(app.level().parent_of(open.world().get("ball")) == open.world().get("cart"));
    CHECK(app.is_at("ball", {1, 2, 3}));
    app.select(R"("cart")");
    CHECK_THROWS_WITH(app.run("object.parent", R"({"parent": "ball"})"), CONTAINS_TEXT("itself"));
    app.select(R"("ball", "post")");
    app.run("object.group");
    CHECK(app.is_at("group", {2.5F, 1, 1.5F}));
    app.run("object.unparent");
    CHECK((app.is_at("ball", {1, 2, 3}) && app.entry(1).at("name") == "group"));

    app.level().select(app.level().root());
    CHECK(!app.session.is_enabled(app.session.action("edit.delete")));
}

TEST_CASE("What a game's action leaves without a parent is saved, and orphans die") {
    OpenLevel open(R"({"name": "old", "children": [{"name": "child"}]})");
    open.editor.add_action({.name = "game.swap", .run = [](xeditor::Editor& editor) {
                                editor.world().objects.kill(editor.world().get("old"));
                                editor.world().objects.spawn(xworld::Name{"new"},
                                                             xcore::Transform{});
                            }});
    open.app.run("game.swap");
    CHECK(xcore::parse_json(open.app.text()).at("objects") ==
          xcore::parse_json(R"([{"name": "new"}])"));
}

TEST_CASE("A dropped object rests on what is below it") {
    const OpenLevel open(
        R"({"transform": {"position": [0, 1, 0]}, "primitive": {"size": [4, 1, 4]}},
        {"name": "tilted", "primitive": true,
         "transform": {"position": [1, 9, 0], "rotation": {"degrees": [0, 0, 45]}}},
        {"name": "sunk", "primitive": true, "transform": {"position": [-1, 1.2, 0]}},
        {"name": "aside", "light": true, "transform": {"position": [9, 9, 0]}})");
    open.app.select(R"("tilted", "sunk", "aside")");
    open.app.run("object.drop");
    CHECK(open.app.is_at("tilted", {1, 1.5F + std::sqrt(0.5F), 0}));
    CHECK(open.app.is_at("sunk", {-1, 2, 0}));
    CHECK(open.app.is_at("aside", {9, 0, 0}));
}

TEST_CASE("Play runs the game on the unsaved level, and stopping leaves that as it was") {
    auto rules = std::make_shared<int>(0);
    const auto start_game = [&](xworld::World& world, const xcore::Input& /*input*/) {
        world.objects.on<test::Lever, xworld::Spawned>(
            [](xgame::Object /*self*/, test::Lever& lever, const xworld::Spawned& /*message*/) {
                ++lever.pulls;
            });
        return rules;
    };
    const OpenLevel open(R"({"name": "floor", "collider": {"size": [9, 2, 9]}, "lever": true})",
                         {.add_types = test::add_lever_type, .start_game = start_game});
    const test::LevelActions& app = open.app;
    app.run("add.crate", R"({"position": [0, 3, 0]})");
    const std::string before = app.text();

    app.run("play.start");
    CHECK_THROWS_WITH(app.run("edit.undo"), CONTAINS_TEXT("disabled"));
    app.run("play.step", R"({"ticks": 120})");
    xworld::World& played = app.level().play->world();
    CHECK(played.world_transform(played.get("crate")).position.y == Approx(1.4).margin(0.02));
    CHECK(played.objects.get<const test::Lever>(played.get("floor")).pulls == 1);
    CHECK(rules.use_count() == 2);
    app.run("play.stop");
    CHECK(rules.use_count() == 1);
    CHECK(app.text() == before);
}
