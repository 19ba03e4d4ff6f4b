// Skeletons, clips, poses, skinning and the Animux.

#include <xanim/xanim.hpp>

#include "compat/check.hpp"

#include <array>
#include <string>
#include <utility>
#include <vector>

using namespace compat;
using glm::vec3;

namespace {

constexpr std::size_t shoulder = 0;
constexpr std::size_t elbow = 1;
constexpr std::size_t hand = 2;

// Two bones of 1 m, straight up from the origin.
const xanim::Skeleton& arm() {
    static const xanim::Skeleton skeleton(
        {xanim::Joint{.name = "shoulder", .parent = -1, .rest = {}, .morph_weights = {0.25F, 0}},
         {"elbow", 0, {{0, 1, 0}}},
         {"hand", 1, {{0, 1, 0}}}});
    return skeleton;
}

// Moves the shoulder along X in one second.
xanim::Clip slide(const std::string& name, float from, float to) {
    const xanim::Channel channel{.keys = {{0, {from, 0, 0, 0}}, {1, {to, 0, 0, 0}}}};
    return {arm(), {.name = name, .channels = {channel}}};
}

xanim::ClipSet clips() {
    return xanim::ClipSet(arm(), {slide("walk", 0, 4), slide("lean", 10, 10)});
}

xanim::Pose shifted(float x) {
    xanim::Pose pose(arm());
    pose.set_transform(shoulder, {{x, 0, 0}});
    return pose;
}

float shift_of(const xanim::Pose& pose) {
    return pose.transform(shoulder).position.x;
}

float shift_after(xanim::Animux& animux, float seconds) {
    animux.update(seconds);
    return shift_of(animux.pose());
}

xcore::Affine arm_matrix(const xanim::Pose& pose, std::size_t joint) {
    std::array<xcore::Affine, 3> matrices{};
    xanim::to_model_space(pose, matrices);
    return matrices.at(joint);
}

}  // namespace

TEST_CASE("Joints and clips are found by name") {
    CHECK((arm().index_of("hand") == hand && clips()["lean"].name() == "lean"));
    CHECK_REFUSED(arm().index_of("tail"));
    CHECK_REFUSED(clips()["run"]);
}

TEST_CASE("A clip is sampled as in glTF") {
    const xanim::Key leaving{
        .time = 0, .value = glm::vec4(0), .in_tangent = glm::vec4(0), .out_tangent = {4, 0, 0, 0}};
    const xanim::Channel curve{.joint = shoulder,
                               .property = xanim::Property::position,
                               .keys = {leaving, {1, {1, 0, 0, 0}}},
                               .interpolation = xanim::Interpolation::cubic_spline,
                               .morph = 0};
    const xanim::Channel turn{elbow, xanim::Property::rotation, {{0, {0, 1, 0, 0}}}};
    const xanim::Channel growth{hand,
                                xanim::Property::scale,
                                {{0, glm::vec4(2)}, {1, glm::vec4(3)}},
                                xanim::Interpolation::step};
    const xanim::Channel smile{shoulder,
                               xanim::Property::morph_weight,
                               {{0, glm::vec4(0)}, {1, glm::vec4(1)}},
                               xanim::Interpolation::linear,
                               1};
    const xanim::Clip clip(arm(), {.name = "wave", .channels = {curve, turn, growth, smile}});

    xanim::Pose pose(arm());
    xanim::sample(clip, 0.5F, pose);
    CHECK_CLOSE(shift_of(pose), 1.0F, 0.02F);  // Half of the way, and an eighth of the tangent.
    CHECK_CLOSE(pose.transform(elbow).rotation * vec3(1, 0, 0), vec3(-1, 0, 0));
    CHECK_CLOSE(pose.transform(hand).scale, vec3(2));
    CHECK_CLOSE(pose.morph_weights(shoulder)[1], 0.5F);
}

TEST_CASE("Masks weigh joints") {
    const xanim::JointMask forearm = xanim::JointMask::below(arm(), "elbow");
    const xanim::JointMask root = xanim::JointMask::only(arm(), "shoulder");
    const xanim::JointMask graded(arm(), std::array{0.0F, 0.25F, 1.0F});
    CHECK((forearm.weight(shoulder) == 0.0F && forearm.weight(hand) == 1.0F));
    CHECK((root.weight(shoulder) == 1.0F && root.weight(elbow) == 0.0F));
    CHECK(((root | graded).weight(elbow) == 0.25F && (forearm & graded).weight(elbow) == 0.25F));
    CHECK((~graded).weight(elbow) == 0.75F);
    CHECK_CLOSE(xanim::JointMask::below(arm(), "shoulder", 2).weight(elbow), 2.0F / 3);
}

TEST_CASE("Poses are blended and added") {
    const xanim::Pose four = shifted(4);
    const xanim::Pose eight = shifted(8);
    const xanim::JointMask elsewhere = xanim::JointMask::only(arm(), "hand");
    xanim::Pose pose(arm());
    xanim::blend(std::array{xanim::WeightedPose{&four, 3}, xanim::WeightedPose{&eight}}, pose);
    CHECK_CLOSE(shift_of(pose), 5.0F);
    xanim::blend_towards(eight, 1.0F / 3, pose);
    xanim::blend_towards(four, 1.0F, pose, elsewhere);
    CHECK_CLOSE(shift_of(pose), 6.0F);

    xanim::Pose change(arm());
    xanim::difference(eight, four, change);
    xanim::add(change, 0.5F, pose);
    xanim::add(change, 1.0F, pose, elsewhere);
    CHECK_CLOSE(shift_of(pose), 8.0F);
}

TEST_CASE("A blend space mixes by its parameter") {
    const xanim::BlendSpace space(
        {{slide("slow", 0, 0), 0}, {slide("fast", 8, 8), 1}, {slide("aside", -8, -8), 0, 1}});

    xanim::Animux animux(clips());
    animux.set_parameter(0.75F);
    animux.play(space);
    CHECK_CLOSE(shift_after(animux, 0), 6.0F);
    animux.set_parameter(0, 1);
    animux.play(space, {.speed = 2});
    CHECK_CLOSE(shift_after(animux, 0), -8.0F);
}

TEST_CASE("Goals bend limbs") {
    xanim::Pose pose(arm());
    xanim::solve(xanim::TwoBoneGoal{.joint = hand,
                                    .target = {1, 1, 0},
                                    .pole = vec3(0, 5, 0),
                                    .rotation = turn_about_y(pi / 2)},
                 pose);
    CHECK_CLOSE(arm_matrix(pose, hand).position(), vec3(1, 1, 0), 0.01F);
    CHECK_CLOSE(arm_matrix(pose, hand).column(2), vec3(1, 0, 0), 0.01F);

    pose.reset();
    const xanim::AimGoal aim{.joint = hand, .target = {3, 2, 4}, .max_yaw = pi, .max_pitch = 1};
    xanim::solve(aim, pose);
    CHECK_CLOSE(arm_matrix(pose, hand).column(2), vec3(0.6F, 0, 0.8F), 0.01F);

    pose.reset();
    xanim::solve(
        xanim::ChainGoal{.joint = hand, .first = shoulder, .target = {0, 1, 1}, .iterations = 64},
        pose);
    CHECK_CLOSE(arm_matrix(pose, hand).position(), vec3(0, 1, 1), 0.02F);
}

TEST_CASE("Root motion is handed to the game") {
    const xanim::Clip walk = xanim::extract_root_motion(slide("walk", 0, 4));
    CHECK_CLOSE(xanim::root_motion(walk, 0.5F, 2.0F).translation, vec3(6, 0, 0));

    xanim::Animux animux(clips());
    animux.play(walk);
    CHECK_CLOSE(shift_after(animux, 0.25F), 0.0F);
    CHECK_CLOSE(animux.root_motion().translation, vec3(1, 0, 0));

    const xcore::Transform moved = xanim::moved_by(
        {.rotation = turn_about_y(pi / 2)}, xanim::RootMotion{.translation = {0, 0, 2}, .yaw = pi});
    CHECK_CLOSE(moved.position, vec3(2, 0, 0));
    CHECK_CLOSE(moved.rotation * vec3(0, 0, 1), vec3(-1, 0, 0));
}

TEST_CASE("A clip is retargeted by joint names") {
    const xanim::Skeleton other(
        {xanim::Joint{"top"}, {"elbow", 0, {{0, 1, 0}}}, {"hand", 1, {{0, 1, 0}}}});
    const xanim::Clip walk = slide("walk", 0, 4);
    CHECK(xanim::retarget(walk, other).skeleton() == other);
    for (const xanim::RestCorrection correction :
         {xanim::RestCorrection::none, xanim::RestCorrection::axes,
          xanim::RestCorrection::stance}) {
        const xanim::RetargetOptions options{
            .names = {{"shoulder", "top"}}, .correction = correction, .scale = 0.5F};
        xanim::Pose pose(other);
        xanim::sample(xanim::retarget(walk, other, options), 1.0F, pose);
        CHECK_CLOSE(shift_of(pose), 2.0F);
    }
}

TEST_CASE("Mesh keyframes are morph weights") {
    const xanim::MeshKeyframes frames{
        .name = "flap", .times = {0, 1}, .joint = shoulder, .loops = false};
    const xanim::Clip clip(arm(), xanim::keyframe_clip(frames));
    xanim::Pose pose(arm());
    xanim::sample(clip, 0.25F, pose);
    CHECK_CLOSE(pose.morph_weights(shoulder)[0], 0.75F);
    CHECK_CLOSE(pose.morph_weights(shoulder)[1], 0.25F);
}

TEST_CASE("Vertices follow their bones") {
    const std::array skin{
        xanim::Bone{.joint = 1, .inverse_bind = xcore::to_affine(xcore::Transform{{0, -1, 0}})},
        xanim::Bone{0}};
    const std::array joints{xcore::Affine{}, xcore::to_affine(xcore::Transform{{4, 1, 0}})};
    const std::array influences{
        xanim::Influence{.bones = {0, 1, 0, 0}, .weights = {0.5F, 0.5F, 0, 0}}};
    std::array<xcore::Affine, 2> palette{};
    xanim::make_palette(skin, joints, palette);

    const std::array rest{vec3(0, 1, 0)};
    const std::array rest_normals{vec3(0, 0, 1)};
    std::array<vec3, 1> positions{};
    std::array<vec3, 1> normals{};
    xanim::skin_vertices(palette, influences,
                         xanim::ConstVertices{.positions = rest, .normals = rest_normals},
                         xanim::Vertices{.positions = positions, .normals = normals});
    CHECK_CLOSE(positions[0], vec3(2, 1, 0));
    CHECK_CLOSE(normals[0], vec3(0, 0, 1));

    const xanim::SkinBounds bounds(skin, influences, rest);
    CHECK_CLOSE(bounds.in_pose(joints).center().y, 1.0F);
}

TEST_CASE("An Animux loops a clip by default") {
    xanim::Animux animux(clips());
    animux.play("walk");
    CHECK_CLOSE(shift_after(animux, 1.25F), 1.0F);
    CHECK_CLOSE(animux.model_matrices()[hand].position(), vec3(1, 2, 0));

    animux.seek(0.5F);
    animux.set_speed(-1);
    CHECK_CLOSE(shift_after(animux, 0.125F), 1.5F);
    animux.set_paused(true);
    CHECK_CLOSE(shift_after(animux, 0.125F), 1.5F);

    animux.play("lean");
    CHECK_CLOSE(shift_after(animux, 0), 10.0F);
    animux.stop();
    CHECK_CLOSE(shift_after(animux, 0), 0.0F);
    CHECK_REFUSED(animux.play("run"));
}

TEST_CASE("Each play mode ends in its own way") {
    for (const auto& [mode, shift] : {std::pair{xanim::PlayMode::loop, 1.0F},
                                      {xanim::PlayMode::hold, 4.0F},
                                      {xanim::PlayMode::once, 0.0F},
                                      {xanim::PlayMode::ping_pong, 3.0F}}) {
        xanim::Animux animux(clips());
        animux.play("walk", {.mode = mode, .speed = 2.5F});
        CHECK_CLOSE(shift_after(animux, 0.5F), shift);
        CHECK(animux.finished() ==
              (mode == xanim::PlayMode::hold || mode == xanim::PlayMode::once));
    }
}

TEST_CASE("A fade takes its time") {
    xanim::Animux animux(clips());
    animux.play("lean", {.fade = 1});
    const float on_the_way = shift_after(animux, 0.5F);
    CHECK((on_the_way > 1 && on_the_way < 9));
    CHECK_CLOSE(shift_after(animux, 0.6F), 10.0F);
    animux.stop(1);
    CHECK(shift_after(animux, 0.5F) > 1);
    CHECK_CLOSE(shift_after(animux, 0.6F), 0.0F);
}

TEST_CASE("Layers replace or add") {
    xanim::Animux animux(clips());
    animux.play("lean");
    xanim::Layer& upper = animux.add_layer();
    upper.play(slide("step", 2, 2));
    CHECK_CLOSE(shift_after(animux, 0), 2.0F);
    upper.set_weight(0.5F);
    CHECK_CLOSE(shift_after(animux, 0), 6.0F);
    upper.set_weight(0, 1);
    CHECK_CLOSE(shift_after(animux, 1.5F), 10.0F);

    xanim::Layer& nod = animux.add_layer({.mask = xanim::JointMask::only(arm(), "shoulder"),
                                          .mode = xanim::LayerMode::additive,
                                          .weight = 0.5F});
    nod.play(slide("nod", 5, 5).with_reference(shifted(1)), {.speed = 2});
    CHECK_CLOSE(shift_after(animux, 0), 12.0F);
}

TEST_CASE("Advancing finds events and evaluating makes the pose") {
    const xanim::Clip walk = slide("walk", 0, 4).with_events({{"step", 0.5F}});
    xanim::Animux animux(clips());
    animux.play(walk);
    animux.update(0);
    animux.advance(0.75F);
    CHECK((animux.events().size() == 1 && animux.events()[0].name == "step"));
    CHECK_CLOSE(shift_of(animux.pose()), 0.0F);
    animux.evaluate();
    CHECK_CLOSE(shift_of(animux.pose()), 3.0F);
}

TEST_CASE("Held joints and goals come after the clips") {
    xanim::Animux animux(clips());
    animux.play("lean");
    animux.set_transform(shoulder, xcore::Transform{{1, 0, 0}});
    animux.set_morph_weight(shoulder, 1, 0.5F);
    animux.set_goal(xanim::TwoBoneGoal{.joint = hand, .target = {2, 1, 0}});
    animux.update(0);
    CHECK_CLOSE(animux.model_matrices()[hand].position(), vec3(2, 1, 0), 0.01F);
    CHECK_CLOSE(animux.pose().morph_weights(shoulder)[1], 0.5F);

    animux.set_transform(shoulder, std::nullopt);
    animux.set_morph_weight(shoulder, 1, std::nullopt);
    animux.clear_goals(hand);
    animux.update(0);
    CHECK_CLOSE(animux.model_matrices()[hand].position(), vec3(10, 2, 0));
    CHECK_CLOSE(animux.pose().morph_weights(shoulder)[1], 0.0F);
}
