#include "creature.hpp"

#include <xworld/components/identity.hpp>

#include "../support/driver.hpp"
#include "rigging/binding.hpp"
#include "rigging/bone_heat.hpp"
#include "support/catch.hpp"

using test::is_near;

namespace {

/// Two legs 4 cm apart, which are joined only at the top.
xeditor::PolygonMesh close_legs() {
    std::vector<glm::vec2> path;
    path.reserve(23);
    for (int ring = 0; ring < 22; ++ring) {
        path.emplace_back(ring < 11 ? 0.12F : -0.12F, 0.1F * float(ring < 11 ? ring : 21 - ring));
    }
    path.insert(path.begin() + 11, {0.0F, 1.15F});
    return test::pipe_along(path, 0.1F);
}

glm::vec2 pixel_in(const test::Creature& it, const glm::vec3& point) {
    return it.character.view_camera().pixel_of(point).value_or(glm::vec2(0.0F));
}

}  // namespace

TEST_CASE_METHOD(test::CreatureEditor,
                 "Automatic weights go over smoothly from one bone to the next") {
    it.make_arm();
    // The arm is the same on both sides of the joint, so the weights must be too.
    for (std::size_t ring = 0; ring < 10; ++ring) {
        CHECK(it.weight(4 * ring, "Upper") + it.weight(4 * ring, "Lower") == Approx(1.0F));
        CHECK(it.weight(4 * ring, "Upper") ==
              Approx(it.weight(40 - 4 * ring, "Lower")).margin(0.01));
        CHECK(it.weight(4 * ring, "Upper") >= it.weight(4 * ring + 4, "Upper"));
    }
    CHECK(it.weight(0, "Upper") == 1.0F);
    CHECK((it.weight(16, "Lower") > 0.02F && it.weight(16, "Lower") < 0.3F));
}

TEST_CASE_METHOD(test::CreatureEditor, "Binding leaves a mesh where its transform had put it") {
    it.run("rig.add_bone");
    it.run("rig.bind");
    CHECK(test::are_near(it.shown(), {{-0.5F, 0, -0.5F}, {0.5F, 1, 0.5F}}));
    it.run("mode.model");
    CHECK(test::are_near(it.shown(), {{-0.5F, 0, -0.5F}, {0.5F, 1, 0.5F}}));
}

TEST_CASE("Weight does not jump to a nearer bone across a gap, at any scale") {
    const float scale = GENERATE(1e-3F, 1.0F, 500.0F);
    const xeditor::PolygonMesh legs = close_legs();
    std::vector<glm::vec3> positions;
    positions.reserve(legs.vertices.size());
    for (const xeditor::MeshVertex& vertex : legs.vertices) {
        positions.push_back(scale * vertex.position);
    }
    // The inside of the left leg is 0.15 from its own bone, and 0.08 from the other.
    const std::vector<xeditor::BoneShape> bones{
        {{}, scale * glm::vec3(0.17F, 1, 0), scale * glm::vec3(0.17F, 0, 0)},
        {{}, scale * glm::vec3(-0.06F, 1, 0), scale * glm::vec3(-0.06F, 0, 0)}};
    const auto weights = xeditor::heat_weights(positions, xeditor::triangles_of(legs), bones);
    for (std::size_t vertex = 0; vertex < positions.size(); ++vertex) {
        if (positions[vertex].y < 0.65F * scale) {
            CHECK((weights[vertex].bones[0] == (positions[vertex].x > 0 ? 0 : 1) &&
                   weights[vertex].amounts.x > 0.98F));
        }
    }
}

TEST_CASE("A piece with no bone inside, a flat triangle and a lone point take the nearest bone") {
    const std::vector<glm::vec3> positions{{1, 2, 0},    {1, 2.1F, 0}, {1, 2, 0.1F}, {1, 0, 0},
                                           {1, 0.1F, 0}, {1, 0.2F, 0}, {0, 3, 0}};
    const std::vector<xeditor::Triangle> triangles{{0, 2, 1}, {3, 4, 5}, {6, 6, 6}};
    const std::vector<xeditor::BoneShape> bones{{{}, {0, 0, 0}, {0, 0.2F, 0}},
                                                {{}, {0, 2, 0}, {0, 2, 0}}};
    const auto weights = xeditor::heat_weights(positions, triangles, bones);
    for (std::size_t vertex = 0; vertex < positions.size(); ++vertex) {
        CHECK((weights[vertex].bones[0] == (positions[vertex].y > 1 ? 1 : 0) &&
               weights[vertex].amounts.x > 0.99F));
    }
}

TEST_CASE_METHOD(
    test::CreatureEditor,
    "A bone beside the middle gets an image, which follows its moves, its name and its end") {
    it.run("rig.add_bone", R"({"name": "Spine", "head": [0, 1, 0], "tip": [0, 2, 0]})");
    it.run("rig.add_bone", R"({"name": "Arm", "parent": "Spine", "tip": [1, 2, 0]})");
    it.run("rig.extrude");
    CHECK(it.bone("Bone.R").parent == it.node("Arm.R"));
    CHECK(is_near(it.bone("Bone.R").tip, {-2, 2, 0}));

    it.select("Arm.L");
    it.run("rig.hold", R"({"part": "tip"})");
    it.run("transform.move", R"({"by": [0.25, -0.5, 0.125]})");
    for (const float side : {1.0F, -1.0F}) {
        const std::string suffix = side > 0 ? ".L" : ".R";
        CHECK(is_near(it.bone("Arm" + suffix).head, {0, 2, 0}));
        CHECK(is_near(it.bone("Arm" + suffix).tip, {side * 1.25F, 1.5F, 0.125F}));
        CHECK(is_near(it.bone("Bone" + suffix).head, {side * 1.25F, 1.5F, 0.125F}));
        CHECK(is_near(it.bone("Bone" + suffix).tip, {side * 2, 2, 0}));
    }

    it.objects.add(it.node("Bone.R"), xworld::Name{"Hand"});
    it.character.commit();
    CHECK(it.bone("Hand.L").tip.x > 0.0F);
    it.select("Hand.R");
    it.run("edit.delete");
    CHECK(it.objects.count<xeditor::Bone>() == 3);
}

TEST_CASE_METHOD(test::CreatureEditor,
                 "Without symmetry a chain stays alone until it is mirrored") {
    it.run("rig.symmetry");
    it.run("rig.add_bone", R"({"name": "Thigh", "head": [-1, 2, 0], "tip": [-1, 1, 0.5]})");
    it.run("rig.add_bone", R"({"name": "Shin", "parent": "Thigh", "tip": [-1, 0, 0]})");
    CHECK(it.objects.count<xeditor::Bone>() == 2);
    it.run("select.all");
    it.run("rig.mirror");
    it.run("rig.mirror");
    CHECK(it.objects.count<xeditor::Bone>() == 4);
    CHECK(it.bone("Shin.L").parent == it.node("Thigh.L"));
    CHECK(is_near(it.bone("Shin.L").head, {1, 1, 0.5F}));
    CHECK_THROWS_WITH(it.run("rig.add_bone", R"({"head": [1, 1, 1], "tip": [1, 1, 1]})"),
                      CONTAINS_TEXT("apart"));
}

TEST_CASE_METHOD(test::CreatureEditor, "The brushes add, subtract and smooth within their radius") {
    it.make_arm();
    it.select("Lower");
    // Ring 0 is 0.15 from the centre, which is in the inner half, and ring 2 is beyond the radius.
    const char* const dab = R"({"at": [0, 0, 0], "radius": 0.32, "strength": 0.5})";
    const float beyond = it.weight(8, "Lower");
    it.run("weights.paint", dab);
    it.run("weights.paint", dab);
    CHECK(it.weight(0, "Lower") == Approx(0.75F));
    CHECK(it.weight(0, "Upper") == Approx(0.25F));
    CHECK(it.weight(8, "Lower") == beyond);
    it.run("weights.subtract");
    it.run("weights.paint", dab);
    CHECK(it.weight(0, "Lower") == Approx(0.375F));
    it.run("weights.smooth");
    it.run("weights.paint", dab);
    CHECK((it.weight(0, "Lower") < 0.375F && it.weight(0, "Lower") > it.weight(4, "Lower")));
    it.run("weights.subtract");
    it.run("weights.paint", R"({"at": [0, 2, 0], "radius": 0.32})");
    CHECK(it.weight(40, "Upper") == Approx(1.0F));
}

TEST_CASE_METHOD(test::CreatureEditor,
                 "Painting one side paints the other with the opposite bone") {
    const bool is_live = GENERATE(false, true);
    xeditor::PolygonMesh legs =
        is_live ? test::pipe_along({{0.12F, 0}, {0.12F, 0.5F}, {0.12F, 1}}, 0.1F) : close_legs();
    legs.mirror = is_live;
    it.set_mesh(legs);
    it.run("rig.add_bone", R"({"name": "Thigh", "head": [0.12, 1, 0], "tip": [0.12, 0.5, 0]})");
    it.run("rig.add_bone", R"({"name": "Shin", "parent": "Thigh.L", "tip": [0.12, 0, 0]})");
    it.run("rig.bind");
    CHECK(it.weight(0, "Shin.L") > 0.9F);
    it.select("Thigh.R");
    it.run("weights.paint", R"({"at": [-0.22, 0, 0], "radius": 0.05})");
    CHECK(it.weight(0, "Thigh.L") == Approx(1.0F));
}

TEST_CASE_METHOD(test::CreatureEditor,
                 "Painting stays on one side if the bones are not symmetrical across X") {
    it.set_mesh(close_legs());
    it.run("rig.symmetry");
    it.run("rig.add_bone", R"({"name": "Leg.L", "head": [0.12, 1, 0], "tip": [0.12, 0, 0]})");
    it.run("rig.add_bone", R"({"name": "Leg.R", "head": [-0.12, 0.6, 0], "tip": [-0.12, 0, 0]})");
    it.run("rig.symmetry");
    it.run("rig.bind");
    it.select("Leg.L");
    it.run("weights.paint", R"({"at": [-0.22, 0, 0], "radius": 0.05})");
    CHECK(it.weight(0, "Leg.L") == Approx(1.0F));
    CHECK(it.weight(88, "Leg.L") == Approx(1.0F));
}

TEST_CASE("Bones are drawn inside the mesh, dragged, bound and painted with the mouse") {
    test::Driver driver;
    driver.perform("file.new_character");
    const test::Creature it{driver.session()};
    it.set_mesh(close_legs());
    driver.perform("view.front");
    driver.perform("view.frame_all");
    driver.click("mode.rig");
    driver.click("rig.draw");
    driver.frames(30);
    for (const float height : {0.9F, 0.5F, 0.1F}) {
        driver.click(pixel_in(it, {0.12F, height, 0}));
    }
    driver.press("Escape");
    REQUIRE(it.objects.count<xeditor::Bone>() == 4);
    CHECK(is_near(it.bone("Bone2.R").head, {-0.12F, 0.5F, 0}, 0.02F));

    const std::size_t steps = it.character.history().position();
    driver.drag(pixel_in(it, {0.12F, 0.5F, 0}), pixel_in(it, {0.12F, 0.6F, 0}));
    CHECK(is_near(it.bone("Bone2.R").head, {-0.12F, 0.6F, 0}, 0.02F));
    CHECK(it.character.history().position() == steps + 1);

    driver.click("rig.bind");
    CHECK(it.weight(4, "Bone2.L") > 0.95F);
    driver.click(pixel_in(it, {0.2F, 0.85F, 0}));
    CHECK(it.character.active() == it.node("Bone.L"));
    driver.drag(pixel_in(it, {0.21F, 0.0F, 0}), pixel_in(it, {0.21F, 0.3F, 0}));
    CHECK(it.weight(4, "Bone.L") == Approx(0.5F).margin(0.03));
    driver.press("Ctrl+Z");
    CHECK(it.weight(4, "Bone2.L") > 0.95F);
}

TEST_CASE("From the side, a leg branches from the first joint and starts above its knee") {
    test::Driver driver;
    driver.perform("file.new_character");
    const test::Creature it{driver.session()};
    it.run("add.cube", R"({"size": [0.2, 1, 0.2], "position": [0.4, -0.5, -0.3]})");
    for (const char* action : {"view.right", "view.frame_all", "rig.draw"}) {
        driver.perform(action);
        driver.frames(30);
    }
    for (const float along : {-0.3F, 0.1F, 0.45F, -0.3F}) {
        driver.click(pixel_in(it, {0, 0.7F, along}));
    }
    driver.drag(pixel_in(it, {0, 0.3F, -0.3F}), pixel_in(it, {0, -0.5F, -0.3F}));
    CHECK(it.objects.count<xeditor::Bone>() == 4);
    CHECK(it.bone("Bone3.L").parent == it.node("Bone"));
    CHECK(is_near(it.bone("Bone3.R").head, {-0.4F, 0.3F, -0.3F}, 0.02F));
}

TEST_CASE_METHOD(test::CreatureEditor,
                 "Automatic weights mostly pick the bone that the model's own weights do",
                 "[assets]") {
    const std::string file = GENERATE("Fox.glb", "RiggedFigure.glb");
    editor.perform("file.open",
                   xcore::Value::Map{{"path", (test::assets() / "models" / file).string()}});
    const test::Creature opened{editor.session()};
    const xgame::Object mesh = opened.objects.first<xeditor::Skin>();
    const auto& vertices = opened.objects.get<const xeditor::PolygonMesh>(mesh).vertices;
    const std::vector<xeditor::MeshVertex> own = vertices;
    opened.run("rig.bind");
    std::size_t agreeing = 0;
    for (std::size_t index = 0; index < own.size(); ++index) {
        for (std::size_t slot = 0; slot < 4; ++slot) {
            agreeing += own[index].weights.bones[slot] == vertices[index].weights.bones[0] &&
                                own[index].weights.amounts[int(slot)] > 0.25F
                            ? 1U
                            : 0U;
        }
    }
    CHECK(agreeing > own.size() * 3 / 4);
}
