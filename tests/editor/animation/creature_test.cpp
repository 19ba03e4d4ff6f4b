#include <xgfx/import.hpp>
#include <xgfx/scene.hpp>

#include "editor/support/driver.hpp"
#include "puppet.hpp"

namespace {

// Makes a creature as a user does. Only the camera and the sizes that one would type are set by
// actions.
struct Workshop {
    Workshop() { driver.frames(2); }

    static xeditor::Editor& with_character(test::Driver& driver) {
        driver.perform("file.new_character");
        return driver.editor();
    }

    void look(int yaw, int pitch) {
        creature.run(
            "view.set",
            xcore::concat(R"({"focus": [0, 1.1, 0], "distance": 3.4, "orthographic": true,)",
                          R"("yaw": {"degrees": )", yaw, R"(}, "pitch": {"degrees": )", pitch,
                          "}}"));
        driver.frames(20);
    }

    [[nodiscard]] glm::vec2 pixel(const glm::vec3& point) const {
        return creature.character.view_camera().pixel_of(point).value_or(glm::vec2(0));
    }

    void pull(int axis, float metres) {
        glm::vec3 way(0.0F);
        way[axis] = metres;
        const std::string handle = xcore::concat("handle.", "xyz"[axis]);
        driver.drag(handle, test::Driver::at(handle) + pixel(way) - pixel(glm::vec3(0.0F)));
    }

    // Extrudes the selected face, and pulls it to where its coordinate on that axis is `to`.
    void extrude(int axis, float to) {
        driver.press("Ctrl+E");
        pull(axis, to - creature.character.mode().pivot().position[axis]);
    }

    void go_to(int frame) {
        driver.click(glm::mix(test::Driver::at("frame/0"), test::Driver::at("frame/1"),
                              static_cast<float>(frame)));
    }

    void pick_bone(std::string_view name) {
        driver.press("Q");
        driver.click(pixel(creature.place(name, 0.5F)));
        REQUIRE(creature.character.active() == creature.node(name));
        driver.press("W");
    }

    void name_bone(std::string_view name) {
        creature.run("edit.rename", xcore::concat(R"({"name": ")", name, R"("})"));
    }

    void model() {
        driver.press("Ctrl+M");
        driver.press("3");
        driver.press("Ctrl+A");
        creature.run("transform.scale", R"({"by": [0.8, 0.6, 0.5]})");
        look(30, 25);
        pull(1, 1.0F);
        driver.press("2");
        driver.press("Q");
        driver.click(pixel({0.2F, 1.2F, 0.25F}));
        driver.press("Ctrl+R");
        driver.press("3");
        driver.click(pixel({0.3F, 1.2F, 0}));
        driver.press("W");
        for (const float height : {0.9F, 0.6F, 0.15F, 0.0F}) {
            extrude(1, height);
        }
        look(50, -25);
        driver.press("Q");
        driver.click(pixel({0.3F, 0.07F, 0.25F}));
        driver.press("W");
        extrude(2, 0.45F);
        driver.press("Q");
        driver.click(pixel({0.1F, 1.8F, 0}));
        driver.press("W");
        extrude(1, 2.2F);
    }

    void rig() {
        driver.click("mode.rig");
        look(0, 0);
        driver.press("B");
        driver.drag(pixel({0, 1.3F, 0}), pixel({0, 1.8F, 0}));
        name_bone("Hips");
        driver.click(pixel({0, 2.15F, 0}));
        name_bone("Head");
        driver.click(pixel({0, 1.8F, 0}));
        driver.drag(pixel({0.3F, 1.25F, 0}), pixel({0.3F, 0.6F, 0}));
        name_bone("Thigh.L");
        driver.click(pixel({0.3F, 0.2F, 0}));
        name_bone("Shin.L");
        driver.click(pixel({0.3F, 0.03F, 0}));
        name_bone("Foot.L");
        driver.press("Escape");
        driver.press("Ctrl+B");
    }

    // Two poses and their mirror images make the cycle.
    void animate() {
        driver.click("mode.animate");
        driver.click("clip.new");
        driver.fill("name", "Walk");
        if (test::Driver::has("OK")) {
            driver.click("OK");
        }
        look(50, -10);
        pick_bone("Hips");
        pull(1, -0.15F);
        for (const auto& [foot, stride] : {std::pair{"Foot.L", 0.4F}, {"Foot.R", -0.4F}}) {
            pick_bone(foot);
            pull(1, 0.15F);
            pull(2, stride);
        }
        driver.press("Ctrl+C");
        go_to(15);
        driver.press("Ctrl+Shift+V");
        go_to(7);
        pull(1, 0.3F);
        driver.press("Ctrl+C");
        go_to(22);
        driver.press("Ctrl+Shift+V");
        driver.menu("Animate", "clip.close_loop");
        for (const int frame : {1, 16}) {
            go_to(frame);
            driver.click("event.add");
            driver.click("OK");
        }
    }

    test::Driver driver;
    test::Animator creature{with_character(driver)};
};

}  // namespace

TEST_CASE("A cube becomes a rigged, walking creature that a game loads") {
    const test::TempFolder folder;
    const std::filesystem::path file = folder.path() / "creature.glb";
    Workshop workshop;
    workshop.model();
    workshop.rig();
    workshop.animate();
    workshop.driver.perform("file.save_as", xcore::Value::Map{{"path", file.string()}});

    xgfx::Scene scene;
    const xgfx::Node creature = scene.add(xgfx::import_model(file));
    const std::array feet{scene.joint(creature, "Foot.L"), scene.joint(creature, "Foot.R")};
    scene.update(0.0F);
    const auto left_toe = [&] {
        const auto hit = scene.raycast({{0.3F, 0.07F, 5}, {0, 0, -1}});
        return hit ? hit->position.z : -1.0F;
    };
    CHECK(left_toe() == Approx(0.45).margin(0.02));
    const glm::vec3 ankle = scene.world_matrix(feet[0]).position();

    scene.animux(creature).play("Walk");
    std::vector<std::array<glm::vec3, 2>> places;
    std::size_t steps = 0;
    for (int frame = 0; frame < 60; ++frame) {
        scene.update(frame == 0 ? 0.0F : 1.0F / 30);
        places.push_back(
            {scene.world_matrix(feet[0]).position(), scene.world_matrix(feet[1]).position()});
        steps += scene.animux(creature).events().size();
    }
    CHECK(steps == 4);
    CHECK_NEAR(places[0][0], ankle + glm::vec3(0, 0, 0.4F), 0.03F);
    CHECK(places[7][1].y > places[7][0].y + 0.2F);
    for (const std::size_t frame : {0, 7, 15, 30}) {
        CHECK_NEAR(places[frame + 15][0], places[frame][1] * glm::vec3(-1, 1, 1), 2e-3F);
    }
    scene.update(1.0F / 30);
    CHECK(left_toe() == Approx(0.45 + 0.4).margin(0.05));
}
