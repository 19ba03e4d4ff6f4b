#include <xworld/components/terrain.hpp>
#include <xworld/levels.hpp>

#include <mingl/image_files.hpp>
#include <xcore/fields/fields.hpp>
#include <xcore/files/files.hpp>
#include <xcore/geometry/height_field.hpp>

#include "core/files.hpp"
#include "editor/support/driver.hpp"
#include "level/level_document.hpp"
#include "level/play.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

namespace {

// One step of a 16-bit heightmap that is 50 m high is 0.76 mm.
constexpr float height_step = 0.001F;
constexpr const char* small_terrain = R"({"size": 32, "samples": 33})";

float ground_in(xworld::World& world, glm::vec2 at, const char* name = "terrain") {
    return world.height_field(world.get(name))->height_at(at).value_or(-999.0F);
}

struct TerrainEditor {
    explicit TerrainEditor(const test::TempFolder& its_folder)
        : folder(its_folder.path()), editor({.user_folder = folder / "user"}) {}

    void run(const char* action, const char* json = "{}") {
        editor.perform(action, xcore::parse_json(json));
    }
    void with_file(const char* action, const char* name) {
        editor.perform(action, xcore::Value::Map{{"path", xcore::to_utf8(folder / name)}});
    }
    void start() {
        run("file.new_level");
        run("select.all");
        run("edit.delete");
        run("add.terrain", small_terrain);
    }
    [[nodiscard]] float ground(glm::vec2 at = {}) { return ground_in(editor.world(), at); }
    [[nodiscard]] xcore::Bytes file(const char* name) const {
        return xcore::read_file(folder / name);
    }
    /// Returns the height at the origin as a game that mounts the folder finds it.
    [[nodiscard]] float in_game(const char* level, const char* mount = "") const {
        xworld::World game({.mounts = {folder / mount}});
        xworld::load_level(game, level);
        return ground_in(game, {});
    }

    std::filesystem::path folder;
    xeditor::Editor editor;
};

}  // namespace

TEST_CASE("Terrain is raised, lowered, flattened and smoothed by a brush that fades to its rim") {
    const test::TempFolder folder;
    TerrainEditor app(folder);
    app.start();
    app.run("terrain.sculpt", R"({"at": [2, -3], "radius": 8, "amount": 4})");
    app.run("terrain.sculpt", R"({"tool": "lower", "at": [-16, 16], "radius": 3, "amount": 999})");
    for (const float away : {0.0F, 2.0F, 4.0F, 7.0F, 8.0F, 12.0F}) {
        const float share = std::min(away / 8.0F, 1.0F);
        const float expected = 4.0F * (1.0F - share * share * (3.0F - 2.0F * share));
        CHECK(app.ground({2.0F + away, -3}) == Approx(expected).margin(height_step));
    }
    CHECK(app.ground({-16, 16}) == Approx(-10.0F));  // That is black.

    app.run("terrain.sculpt", R"({"at": [-10, -10], "radius": 0.5, "amount": 5})");
    app.run("terrain.sculpt", R"({"tool": "smooth", "at": [-10, -10]})");
    CHECK(app.ground({-10, -10}) == Approx(5.0F / 25).margin(height_step));
    app.run("terrain.sculpt", R"({"tool": "flatten", "at": [2, -3], "amount": 0.5, "height": 1})");
    CHECK(app.ground({2, -3}) == Approx(2.5F).margin(height_step));

    xeditor::History& history = app.editor.session().document()->history();
    const std::size_t bytes = history.byte_size();
    const std::size_t steps = history.position();
    app.run("terrain.sculpt", R"({"at": [500, 0]})");
    app.run("terrain.sculpt", R"({"at": [9, 9], "radius": 1.5})");
    CHECK((history.position() == steps + 1 && history.byte_size() < bytes + 400));
    app.run("edit.undo");
    app.run("edit.undo");
    CHECK(app.ground({2, -3}) == Approx(4.0F).margin(height_step));
    CHECK_ERROR(app.run("terrain.sculpt", R"({"radius": 0})"), bad_data, "radius");
}

TEST_CASE("A terrain is saved as PNG files that are named after its level, and a game loads them") {
    const test::TempFolder folder;
    TerrainEditor app(folder);
    app.start();
    app.run("terrain.sculpt", R"({"amount": 3})");
    app.run("terrain.sculpt", R"({"tool": "lower", "at": [-12, -12], "amount": 3})");
    app.run("terrain.paint", R"({"layer": 3, "at": [10, 10]})");
    app.run("terrain.paint", R"({"layer": 2, "at": [10, 10], "amount": 0.2})");
    app.with_file("file.save_as", "assets/maps/a.json");
    CHECK(app.in_game("maps/a.json", "assets") == Approx(3.0F).margin(height_step));
    const mingl::Image weights =
        mingl::decode_image(app.file("assets/maps/a.layers.png"), "", {.is_color = false});
    CHECK_NEAR(weights.pixel({26, 26}), glm::vec4(0, 0.2F, 0.8F, 0), 0.003F);
    CHECK(weights.pixel({4, 4}).x == 1.0F);  // The sand that the hollow had by its layer's limit.

    app.run("terrain.sculpt", R"({"amount": 1})");
    app.with_file("file.save_as", "b.json");
    CHECK(app.in_game("b.json") == Approx(4.0F).margin(height_step));
    CHECK(app.in_game("maps/a.json", "assets") == Approx(3.0F).margin(height_step));

    // Undo goes back to the opened pixels even after a save has replaced them on the disk.
    const std::array first{app.file("b.json"), app.file("b.heights.png"), app.file("b.layers.png")};
    app.run("file.close");
    app.with_file("file.open", "b.json");
    app.run("terrain.sculpt");
    app.run("file.save");
    app.run("edit.undo");
    app.run("file.save");
    CHECK((first ==
           std::array{app.file("b.json"), app.file("b.heights.png"), app.file("b.layers.png")}));

    xcore::write_file(folder.path() / "b.heights.png", app.file("assets/maps/a.heights.png"));
    app.run("terrain.sculpt");
    CHECK_THROWS_AS(app.run("file.save"), xeditor::Question);
}

TEST_CASE("Sculpting leaves another's heightmap alone, and that of a duplicate") {
    test::TempFolder folder;
    const mingl::Image grey({9, 9}, mingl::PixelFormat::r8, xcore::Bytes(81, std::byte{51}));
    const xcore::Bytes original = mingl::encode_png(grey);
    folder.write("alps.png", original);
    folder.write("a.json", R"({"version": 1, "objects": [
        {"name": "terrain", "terrain": {"heightmap": "alps.png", "scale": [1, 10, 1]}}]})");
    folder.write("lost.json", R"({"version": 1, "terrain": {"heightmap": "lost.heights.png"}})");
    TerrainEditor app(folder);
    app.with_file("file.open", "a.json");
    CHECK_FALSE(app.editor.is_enabled("terrain.paint"));
    app.run("terrain.sculpt");
    app.run("select.all");
    app.run("edit.duplicate");
    app.run("terrain.sculpt");
    CHECK(ground_in(app.editor.world(), {}, "terrain 2") == Approx(4.0F).margin(height_step));
    app.run("file.save");
    CHECK(app.in_game("a.json") == Approx(3.0F).margin(height_step));
    CHECK(app.file("alps.png") == original);
    for (int step = 0; step < 3; ++step) {
        app.run("edit.undo");
    }
    CHECK(app.ground() == Approx(2.0F));

    const test::LogCapture warnings;
    app.with_file("file.open", "lost.json");
    CHECK_ERROR(app.run("terrain.sculpt"), not_found, "lost.heights.png");
}

TEST_CASE("A pasted terrain has the ground that it had when it was copied, in any level") {
    const test::TempFolder folder;
    TerrainEditor app(folder);
    app.start();
    app.run("terrain.sculpt", R"({"amount": 3})");
    app.run("edit.copy");
    app.run("terrain.sculpt", R"({"amount": 1})");
    app.run("edit.paste");
    CHECK(ground_in(app.editor.world(), {}, "terrain 2") == Approx(3.0F).margin(height_step));

    app.start();
    app.run("edit.paste");
    app.with_file("file.save_as", "b.json");
    xworld::World game({.mounts = {folder.path()}});
    xworld::load_level(game, "b.json");
    CHECK(ground_in(game, {}) == Approx(0.0F).margin(height_step));
    CHECK(ground_in(game, {}, "terrain 2") == Approx(3.0F).margin(height_step));
}

TEST_CASE("A prefab of a terrain gets maps of its own, and sculpting an instance leaves those") {
    test::TempFolder folder;
    folder.write("isle.heights.png", "another's");
    TerrainEditor app(folder);
    app.start();
    app.with_file("file.save_as", "a.json");
    app.run("terrain.sculpt", R"({"amount": 3})");
    app.run("prefab.make", R"({"path": "isle"})");
    const float corner = -10.0F;  // A prefab leaves out its root's position.
    const auto in_prefab = [&] {
        xworld::World game({.mounts = {folder.path()}});
        const xgame::Object root = xworld::load_level(game, "isle.json");
        return game.height_field(root)->height_at({16, 16}).value_or(-999.0F) + corner;
    };
    CHECK(in_prefab() == Approx(3.0F).margin(height_step));
    CHECK(xcore::text_of(app.file("isle.heights.png")) == "another's");

    app.run("terrain.sculpt", R"({"amount": 1})");
    app.run("file.save");
    CHECK(app.in_game("a.json") == Approx(4.0F).margin(height_step));
    app.run("prefab.open");
    app.run("terrain.sculpt", R"({"at": [16, 16], "amount": 2})");
    app.run("file.save");
    CHECK(in_prefab() == Approx(5.0F).margin(height_step));
    CHECK(app.in_game("a.json") == Approx(4.0F).margin(height_step));
}

TEST_CASE("Framing a level shows all its terrain, but of a vast floor only what is near things") {
    const test::TempFolder folder;
    TerrainEditor app(folder);
    app.run("file.new_level");
    app.run("object.set", R"({"object": "ground", "component": "primitive", "field": "size",
        "value": [400, 1, 400]})");
    app.run("add.box", R"({"position": [0, 0.5, 0]})");
    app.run("edit.duplicate");
    auto& level = dynamic_cast<xeditor::LevelDocument&>(*app.editor.session().document());
    CHECK(level.bounds().upper == glm::vec3(8.5F, 1.0F, 8.5F));
    app.run("add.terrain");
    CHECK(level.bounds().upper.x == 64.0F + 8.0F);
    CHECK((app.editor.is_enabled("transform.move") && !app.editor.is_enabled("transform.rotate")));
}

TEST_CASE("Sculpting that was never saved is recovered, and is there in play") {
    const test::TempFolder folder;
    {
        TerrainEditor killed(folder);
        killed.editor.session().files().keep_journals();
        killed.start();
        killed.run("terrain.sculpt", R"({"amount": 25})");
    }
    TerrainEditor app(folder);
    xeditor::Files& files = app.editor.session().files();
    REQUIRE(files.unsaved_work().size() == 1);
    auto& level =
        dynamic_cast<xeditor::LevelDocument&>(files.recover(files.unsaved_work()[0].journal));
    CHECK(app.ground() == Approx(25.0F).margin(height_step));
    app.run("play.start");
    CHECK(ground_in(level.play->world(), {}) == Approx(25.0F).margin(height_step));
}

TEST_CASE(
    "A stroke of the terrain's brush is an unbroken line and one step, and can be cancelled") {
    test::Driver driver;
    driver.perform("file.new_level");
    driver.perform("add.terrain", xcore::parse_json(small_terrain));
    driver.perform("view.set", xcore::parse_json(R"({"yaw": 0, "pitch": {"degrees": -90},
        "distance": 45, "orthographic": true})"));
    auto& level = driver.document<xeditor::LevelDocument>();
    const auto pixel = [&](float x, float z) {
        return level.view_camera().pixel_of({x, 0, z}).value_or(glm::vec2(0));
    };
    const auto ground = [&](float x, float z) { return ground_in(level.world, {x, z}); };
    const float flat = ground(0, 0);
    CHECK((flat < -0.01F && flat > -0.1F));  // It is just below the new level's floor.

    driver.click("terrain.raise_brush");
    for (int press = 0; press < 5; ++press) {
        driver.press("[");  // The radius is then 2 m.
    }
    driver.drag(pixel(-12, 0), pixel(12, 0));
    CHECK(level.history().position() == 2);
    CHECK((ground(-1, 0) > flat + 0.2F && ground(0, 2) == flat));
    for (const float x : {-8.0F, -6.0F, -3.0F, 0.0F, 5.0F}) {
        CHECK(ground(x, 0) == Approx(ground(-1, 0)).epsilon(0.1));
    }
    driver.drag(pixel(-12, 8), pixel(12, 8), {.keys = "Ctrl"});
    CHECK(ground(0, 8) < flat - 0.2F);

    driver.move(pixel(0, -8));
    driver.mouse_down();
    driver.frames(10);
    CHECK(ground(0, -8) > flat + 0.1F);
    driver.press("Escape");
    driver.mouse_up();
    CHECK((ground(0, -8) == flat && level.brush != nullptr));

    driver.click("terrain.paint_brush");
    driver.click("Layer 3");
    driver.drag(pixel(-12, -8), pixel(12, -8));
    const auto& terrain = level.objects.get<const xworld::Terrain>(level.world.get("terrain"));
    const auto weights = level.world.assets.load<mingl::Image>(terrain.blend_map, "blend_map");
    CHECK((weights->pixel({16, 8}).z > 0.9F && weights->pixel({16, 4}).z == 0.0F));
    driver.press("Escape");
    CHECK(level.brush == nullptr);
}
