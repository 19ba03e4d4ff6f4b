#include "../rigging/creature.hpp"

#include <xgfx/import.hpp>
#include <xgfx/scene.hpp>
#include <xworld/components/identity.hpp>

#include "animation/clip.hpp"

#include <catch2/catch.hpp>

using test::are_near;
using test::is_near;

TEST_CASE("A name's side is found as the usual tools write it") {
    for (const auto& [name, opposite] :
         std::vector<std::pair<std::string, std::string>>{{"Arm.L", "Arm.R"},
                                                          {"hand.r", "hand.l"},
                                                          {"leg_joint_L_1", "leg_joint_R_1"},
                                                          {"L_Foot", "R_Foot"},
                                                          {"b_LeftHand_01", "b_RightHand_01"},
                                                          {"arm-right", "arm-left"},
                                                          {"Upright", ""},
                                                          {"Leftover", ""},
                                                          {"Tail", ""},
                                                          {"L", ""},
                                                          {"", ""}}) {
        CHECK(xeditor::opposite_name(name) == opposite);
    }
}

TEST_CASE_METHOD(test::CreatureEditor,
                 "A node keeps its place under a new parent, and cannot be put below itself") {
    const auto base = xeditor::add_node(
        it.objects, "Base", {{1, 2, 3}, glm::angleAxis(1.0F, glm::vec3(0, 1, 0)), glm::vec3(100)});
    it.character.commit();
    const auto before = it.shown();
    it.run("object.parent", R"({"parent": "Base"})");
    CHECK(are_near(it.shown(), before));
    it.character.select(base);
    CHECK_THROWS_WITH(it.run("object.parent", R"({"parent": "Body"})"),
                      Catch::Contains("below itself"));
    it.run("edit.duplicate");
    CHECK(xeditor::NodePose(it.objects).parent(it.node("Body2")) == it.node("Base2"));

    it.objects.add(base, xworld::Parent{it.node("Body")});
    it.character.commit();
    CHECK(it.objects.count<xworld::Parent>() == 2);
}

TEST_CASE_METHOD(test::CreatureEditor,
                 "A bound mesh stays where it is while its bones are moved, however that is done") {
    it.make_arm();
    const auto before = it.shown();
    it.run("mode.rig");
    it.select("Lower");
    it.character.edit("Drag");
    it.character.mode().start_transform(xeditor::TransformKind::move)({.move = {1, 0, 0}});
    CHECK(are_near(it.shown(), before));
    it.character.commit();
    CHECK(is_near(it.bone("Upper").tip, {1, 1, 0}));
    it.objects.get<xcore::Transform>(it.node("Upper")).scale = glm::vec3(3);
    it.character.commit();
    CHECK(are_near(it.shown(), before));

    it.select("Body");
    it.run("transform.move", R"({"by": [0, 0, 2]})");
    CHECK(is_near(it.shown()[0], before[0] + glm::vec3(0, 0, 2)));
}

TEST_CASE_METHOD(test::CreatureEditor, "Keys keep their offset from a rest that moves") {
    it.make_arm();
    const xeditor::Track track{.node = it.node("Lower"), .keys = {{0.0F, {0.5F, 1, 0, 0}}}};
    const auto clip = it.objects.spawn(xworld::Name{"Slide"}, xeditor::Clip{.tracks = {track}});
    it.character.commit();
    it.objects.get<xcore::Transform>(track.node).position.y = 1.5F;
    it.character.commit();
    CHECK(is_near(it.objects.get<const xeditor::Clip>(clip).tracks[0].keys[0].value,
                  {0.5F, 1.5F, 0}));
}

TEST_CASE_METHOD(test::CreatureEditor,
                 "A deleted bone's weights go to its parent, and the last bone frees the mesh") {
    it.make_arm();
    const auto before = it.shown();
    it.select("Lower");
    it.run("edit.delete");
    CHECK(it.weight(40, "Upper") == Approx(1.0F));
    it.select("Upper");
    it.run("edit.delete");
    CHECK(it.objects.count<xeditor::Skin>() == 0);
    CHECK(are_near(it.shown(), before));
    it.run("edit.undo");
    it.run("edit.undo");
    CHECK(it.weight(40, "Lower") == 1.0F);
}

TEST_CASE_METHOD(test::CreatureEditor,
                 "Joints get tips at their children, or as far as their vertices reach") {
    it.make_arm();
    it.objects.remove<xeditor::Bone>(it.node("Upper"));
    it.objects.remove<xeditor::Bone>(it.node("Lower"));
    xeditor::add_missing_bones(it.objects);
    CHECK(is_near(it.bone("Upper").tip, {0, 1, 0}));
    CHECK(is_near(it.bone("Lower").tip, {0, 1.9F, 0}));
}

TEST_CASE_METHOD(test::CreatureEditor,
                 "Imported characters show as in a game, and stay so when their bones are edited",
                 "[assets]") {
    const auto path = test::assets() / "models" / GENERATE("Fox.glb", "CesiumMan.glb", "robot.glb");
    xgfx::Scene game;
    xcore::Aabb wanted;
    for (const auto& corners : game.triangles(game.add(xgfx::import_model(path)))) {
        for (const glm::vec3& corner : corners) {
            wanted.add(corner);
        }
    }
    const float tolerance = 1e-4F * glm::length(wanted.half_size());
    editor.perform("file.open", xcore::Value::Map{{"path", path.string()}});
    const test::Creature opened{editor.session()};
    opened.run("mode.rig");
    const auto before = opened.shown();
    xcore::Aabb all;
    for (const glm::vec3& corner : before) {
        all.add(corner);
    }
    CHECK(are_near({all.lower, all.upper}, {wanted.lower, wanted.upper}, tolerance));
    opened.run("select.all");
    opened.run("transform.rotate", R"({"angle": 0.5})");
    CHECK(are_near(opened.shown(), before, tolerance));
}
