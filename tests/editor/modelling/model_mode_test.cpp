#include <xcore/files/files.hpp>
#include <xgfx/import.hpp>

#include "../mesh/measures.hpp"
#include "../support/driver.hpp"
#include "character/character_document.hpp"
#include "modelling/model_mode.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace xeditor;

namespace {

// A new character, whose cube stands on the origin and is one metre across.
struct Modeller : test::Driver {
    Modeller() {
        perform("file.new_character");
        frames(30);
    }

    CharacterDocument& character() { return document<CharacterDocument>(); }
    ModelMode& mode() { return ModelMode::of(character()); }
    xcore::Value run(const char* action, const char* json = "null") {
        return editor().perform(action, xcore::parse_json(json));
    }
    glm::vec2 pixel(const glm::vec3& point) {
        return character().view_camera().pixel_of(point).value_or(glm::vec2(0.0F));
    }
    void box_all() {
        const MarkedPlace view = area("viewport");
        drag(glm::mix(view.min, view.max, glm::vec2(0.02F, 0.15F)), view.max - 10.0F);
    }
    glm::vec3 selected_center() { return mode().selection_bounds().center(); }
    std::string enabled(std::initializer_list<const char*> names) {
        std::string found;
        for (const std::string name : names) {
            found += editor().is_enabled("mesh." + name) ? name + " " : "";
        }
        return found;
    }
};

bool is_at(const glm::vec3& point, const glm::vec3& expected) {
    return glm::distance(point, expected) < 1e-4F;
}

}  // namespace

TEST_CASE("Clicks and boxes select what shows of the vertices, edges and faces") {
    Modeller app;
    app.press("Q");
    const glm::vec3 eye = app.character().view_camera().camera().position;
    const glm::vec3 corner(glm::sign(eye.x) / 2, 1, glm::sign(eye.z) / 2);
    app.click(app.pixel({0, 1, 0}));
    CHECK(is_at(app.selected_center(), {0, 1, 0}));
    app.click(app.pixel({0, 0.5F, corner.z}), {.keys = "Shift"});
    CHECK(app.mode().selected().faces.size() == 2);
    app.click(app.pixel({0, 1, 0}), {.keys = "Ctrl"});
    CHECK(is_at(app.selected_center(), {0, 0.5F, corner.z}));
    app.double_click(app.pixel({0, 1, 0}));
    CHECK(app.mode().selected().faces.size() == 6);

    app.press("2");
    app.click(app.pixel({0.2F, 1, corner.z}) + 3.0F);
    CHECK(is_at(app.selected_center(), {0, 1, corner.z}));
    app.press("1");
    app.click(app.pixel(corner) + 3.0F);
    CHECK(is_at(app.selected_center(), corner));
    app.click(app.pixel({-corner.x, 0, -corner.z}));
    CHECK(app.mode().selected().vertices.empty());

    app.box_all();
    CHECK(app.mode().selected().vertices.size() == 7);
    app.click("mesh.see_through");
    app.box_all();
    CHECK(app.mode().selected().vertices.size() == 8);
    CHECK(app.character().history().steps().empty());
}

TEST_CASE("A face is extruded, dragged and coloured on both sides of the mirror, step by step") {
    Modeller app;
    app.click("mesh.mirror");
    app.click(app.pixel({-0.25F, 1, 0}));
    app.press("Ctrl+E");
    const float height = app.selected_center().y;
    CHECK(test::is_solid(app.mode().mesh(), height));
    app.press("F");
    app.frames(30);
    app.drag("handle.y", Modeller::at("handle.y") - glm::vec2(0, 40));
    CHECK(app.selected_center().y > height + 0.05F);
    CHECK(test::is_solid(app.mode().mesh(), app.selected_center().y));

    app.click("Colour the selected faces");
    app.click("swatch/16");
    CHECK(std::ranges::count_if(app.mode().mesh().wedges,
                                [](const Wedge& wedge) { return wedge.color.y < 0.1F; }) == 4);
    CHECK(app.character().history().steps().size() == 4);
    for (int step = 0; step < 3; ++step) {
        app.press("Ctrl+Z");
    }
    CHECK(test::is_solid(app.mode().mesh(), 1));
    CHECK(is_at(app.selected_center(), {0.25F, 1, 0}));
}

TEST_CASE("An operation that makes no sense for the selection is disabled") {
    Modeller app;
    const auto enabled = [&] {
        return app.enabled({"extrude", "split", "loop_cut", "connect", "fill", "weld", "color"});
    };
    CHECK(enabled().empty());
    CHECK_FALSE(app.editor().is_enabled("edit.delete"));
    app.run("mesh.select", R"({"vertices": [0, 2]})");
    CHECK(enabled() == "connect weld ");
    app.run("mesh.select", R"({"edges": [[1, 0]]})");
    CHECK(enabled() == "split loop_cut weld ");
    app.run("mesh.select", R"({"faces": [0]})");
    CHECK(enabled() == "extrude split weld color ");
    app.run("edit.delete");
    app.run("mesh.select", R"({"edges": [[1, 0]]})");
    app.run("mesh.select_loop");
    CHECK(enabled() == "extrude split loop_cut fill weld ");
    app.run("mode.rig");
    CHECK(enabled().empty());

    app.run("mode.model");
    CHECK_THAT(test::error_from([&] { app.run("mesh.select", R"({"faces": [5]})"); }).message,
               CONTAINS_TEXT("there is no face 5; they go from 0 to 4"));
}

TEST_CASE("Primitives join the mesh or stand alone, and a mesh goes with its last face") {
    Modeller app;
    app.run("mesh.mirror");
    app.run("add.cube");
    CHECK(test::is_solid(app.mode().mesh(), 1 + 2 * 0.125));
    app.run("add.cube", R"({"size": 2, "position": [0, 5, 0]})");
    CHECK(test::is_solid(app.mode().mesh(), 1.25 + 8));
    app.run("add.sphere", R"({"separate": true, "position": [3, 0, 0]})");
    CHECK(is_at(app.selected_center(), {3, 0, 0}));
    CHECK(app.character().objects.count<PolygonMesh>() == 2);
    app.run("edit.delete");
    CHECK(app.character().objects.count<PolygonMesh>() == 1);
    app.run("edit.undo");
    CHECK(app.run("mesh.get")["selected"]["faces"].as_list().size() == 12 * 6);
}

TEST_CASE("A mesh that is clicked in the Outliner is moved and deleted whole") {
    Modeller app;
    app.click(app.pixel({0, 1, 0}));
    app.click("outliner/Body");
    app.run("transform.move", R"({"by": [0, 0.5, 0]})");
    CHECK(test::is_solid(app.mode().mesh(), 1));
    CHECK(is_at(app.selected_center(), {0, 1, 0}));
    app.press("Delete");
    CHECK(app.character().objects.count<PolygonMesh>() == 0);
    app.press("Ctrl+Z");
    app.run("mesh.select", R"({"faces": [0]})");
    app.press("Delete");
    app.press("Delete");
    CHECK(app.mode().mesh().faces.size() == 5);
}

TEST_CASE("The Timeline takes room only in the Animate mode, unless it is opened") {
    Modeller app;
    CHECK_FALSE(Modeller::has("panel/Timeline"));
    app.click("mode.animate");
    app.frames(3);
    CHECK(Modeller::has("panel/Timeline"));
    app.click("mode.rig");
    app.frames(3);
    CHECK_FALSE(Modeller::has("panel/Timeline"));
    app.click("title/Timeline");
    app.frames(3);
    CHECK(Modeller::has("panel/Timeline"));
}

TEST_CASE("Quads and the live mirror survive a save, and a game gets both halves") {
    const test::TempFolder folder;
    const std::filesystem::path file = folder.path() / "arms.glb";
    const xcore::Value path = xcore::Value::Map{{"path", xcore::to_utf8(file)}};
    Modeller app;
    app.run("mesh.mirror");
    app.run("mesh.select_nearest", R"({"position": [-1, 0.5, 0]})");
    app.run("mesh.extrude", R"({"distance": 1})");
    app.run("select.none");
    const std::string before = xcore::to_json(app.run("mesh.get"));
    app.perform("file.save_as", path);
    CHECK(is_at(xgfx::import_model(file).bounds().lower, {-1.5F, 0, -0.5F}));
    app.perform("file.close");
    app.perform("file.open", path);
    CHECK(xcore::to_json(app.run("mesh.get")) == before);
}

TEST_CASE("A small edit of a large mesh is a small step") {
    Modeller app;
    app.run("select.all");
    for (int round = 0; round < 4; ++round) {
        app.run("mesh.split");
        app.run("select.all");
    }
    REQUIRE(app.mode().mesh().faces.size() == 6 * 256);
    for (const char* action : {"mesh.extrude", "mesh.split", "mesh.weld", "edit.delete"}) {
        app.run("mesh.select", R"({"faces": [3]})");
        const std::size_t before = app.character().history().byte_size();
        app.run(action);
        INFO(action);
        CHECK(app.character().history().byte_size() - before < 4000);
    }
}
