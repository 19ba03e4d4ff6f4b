#include "../rigging/creature.hpp"

#include <xgfx/import.hpp>
#include <xgfx/scene.hpp>
#include <xworld/components/identity.hpp>

#include "animation/clip.hpp"
#include "support/catch.hpp"

using test::are_near;
using test::is_near;

static std::vector<glm::vec3> corners_in_a_game(const std::filesystem::path& file) {
    xgfx::Scene game;
    xcore::Aabb box;
    for (const auto& triangle : game.triangles(game.add(xgfx::import_model(file)))) {
        for (const glm::vec3& corner : triangle) {
            box.add(corner);
        }
    }
    return {box.lower, box.upper};
}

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
                      CONTAINS_TEXT("below itself"));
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
    using xanim::Property;
    it.make_arm();
    const auto lower = it.node("Lower");
    const float root = std::sqrt(0.5F);
    const auto clip = it.objects.spawn(
        xworld::Name{"Slide"},
        xeditor::Clip{.tracks = {{lower, Property::position, 0, {}, {{0.0F, {0.5F, 1, 0, 0}}}},
                                 {lower, Property::rotation, 0, {}, {{0.0F, {root, 0, 0, root}}}},
                                 {lower, Property::scale, 0, {}, {{0.0F, {1, 3, 1, 0}}}}}});
    it.character.commit();
    it.objects.get<xcore::Transform>(lower) = {{0, 1.5F, 0}, {root, 0, 0, root}, glm::vec3(2)};
    it.character.commit();
    const auto& tracks = it.objects.get<const xeditor::Clip>(clip).tracks;
    CHECK(is_near(tracks[0].keys[0].value, {0.5F, 1.5F, 0}));
    // A quarter turn about Z, and then one about the bone's own X, is a third about (1, 1, 1).
    CHECK(glm::distance(tracks[1].keys[0].value, glm::vec4(0.5F)) < 1e-5F);
    CHECK(is_near(tracks[2].keys[0].value, {2, 6, 2}));
}

TEST_CASE_METHOD(test::CreatureEditor,
                 "A mesh that was bound in another pose than the rest is edited where it shows") {
    it.make_arm();
    const auto straight = it.shown();
    // The elbow rests at a right angle, with the hand at (-1, 1, 0).
    xcore::Affine& bind = it.objects.get<xeditor::Skin>(it.node("Body")).joints[1].inverse_bind;
    bind = xcore::to_affine({.rotation = glm::angleAxis(glm::radians(90.0F), glm::vec3(0, 0, 1))}) *
           bind;
    it.character.commit();
    const auto bent = it.shown();
    CHECK(bent[0].x == Approx(-1.0F));
    it.run("mode.model");
    CHECK(are_near(it.shown(), straight));

    it.run("mode.rig");
    it.select("Lower");
    it.run("transform.move", R"({"by": [0.3, 0, 0.2]})");
    CHECK(are_near(it.shown(), bent));
    const auto file = folder.path() / "arm.glb";
    editor.perform("file.save_as", xcore::Value::Map{{"path", file.string()}});
    CHECK(are_near(corners_in_a_game(file), bent, 1e-3F));

    it.run("mode.weights");
    it.select("Upper");
    it.run("weights.paint", R"({"at": [-1, 1, 0], "radius": 0.32})");
    CHECK(it.weight(40, "Upper") == 1.0F);
    CHECK_FALSE(editor.is_enabled("edit.delete"));
}

TEST_CASE_METHOD(test::CreatureEditor,
                 "A deleted bone's weights go to its parent, and the last bone frees the mesh") {
    it.make_arm();
    const auto before = it.shown();
    it.run("mode.rig");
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
    const auto wanted = corners_in_a_game(path);
    const float tolerance = 5e-5F * glm::distance(wanted[0], wanted[1]);
    editor.perform("file.open", xcore::Value::Map{{"path", path.string()}});
    const test::Creature opened{editor.session()};
    opened.run("mode.rig");
    const auto before = opened.shown();
    xcore::Aabb all;
    for (const glm::vec3& corner : before) {
        all.add(corner);
    }
    CHECK(are_near({all.lower, all.upper}, wanted, tolerance));
    opened.run("select.all");
    opened.run("transform.rotate", R"({"angle": 0.5})");
    CHECK(are_near(opened.shown(), before, tolerance));
}
