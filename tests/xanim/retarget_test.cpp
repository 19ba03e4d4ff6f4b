#include "xanim/reference_pose.hpp"

using namespace xanim;
using namespace test;

namespace {

// The hips go forwards by a metre, and every joint turns.
Clip dance(const Skeleton& skeleton) {
    Random random(1);
    ClipDesc desc{.name = "Dance", .events = {{"Clap", 0.5F}}};
    desc.channels.push_back({0, Property::position, {{0, {0, 1, 0, 0}}, {1, {0, 1, 1, 0}}}});
    desc.channels.push_back({8, Property::morph_weight, {{0, {0, 0, 0, 0}}, {1, {1, 0, 0, 0}}}});
    for (std::size_t joint = 0; joint < skeleton.size(); ++joint) {
        const auto turn = [&] {
            return numbers_of(random_pose(random, skeleton).transform(0).rotation);
        };
        desc.channels.push_back({joint, Property::rotation, {{0, turn()}, {1, turn()}}});
    }
    return {skeleton, desc};
}

// The same figure at another size, in centimetres under a node of its own, with any joint axes.
Skeleton rebuilt(const Skeleton& skeleton, float size) {
    Random random(2);
    std::vector<Joint> joints{{"Armature", -1, {{}, random.rotation(), glm::vec3(0.01F)}}};
    std::vector<glm::quat> axes{joints[0].rest.rotation};
    for (Joint joint : skeleton.joints()) {
        const glm::quat to_parent = glm::inverse(axes[++joint.parent]);
        axes.push_back(random.rotation());
        joint.rest = {to_parent * joint.rest.position * (100.0F * size), to_parent * axes.back()};
        joints.push_back(joint);
    }
    return Skeleton(joints);
}

Pose at(const Clip& clip, float time) {
    Pose pose(clip.skeleton());
    sample(clip, time, pose);
    return pose;
}

}  // namespace

TEST_CASE("A clip is bound by name and by a name map, and joints without a match stay at rest") {
    const Clip clip = dance(body());
    const Skeleton other({{"Tail"}, {"Spine3", 0, {}, {0.0F}}, {"Pelvis", 0}});
    const Clip bound =
        retarget(clip, other, {.names = {{"Hips", "Pelvis"}}, .correction = RestCorrection::none});
    const PlainPose pose = plain(bound, 0.3F);
    PlainPose expected = plain(Pose(other));
    expected[1].rotation = plain(clip, 0.3F)[8].rotation;
    expected[1].morph = 0.3;
    expected[2].rotation = plain(clip, 0.3F)[0].rotation;
    expected[2].position = {0.0, 1.0, 0.3};
    CHECK(distance(pose, expected) < 2e-4);
    CHECK(bound.name() == "Dance");
    CHECK(bound.events().size() == 1);
}

TEST_CASE("A figure of another size, unit and joint axes moves alike, on every SIMD target") {
    const Clip clip = dance(body());
    const Clip bound = retarget(clip, rebuilt(clip.skeleton(), 1.5F));
    for_each_simd_target([&] {
        for (const float time : {0.0F, 0.37F, 1.0F}) {
            for (std::size_t joint = 0; joint < clip.skeleton().size(); ++joint) {
                CHECK_NEAR(place_of(at(bound, time), joint + 1),
                           1.5F * place_of(at(clip, time), joint), 1e-3F);
            }
        }
    });
}

TEST_CASE("A joint that the new skeleton lacks still turns those below it") {
    const Clip clip = dance(body());
    const Skeleton coarse(
        {{"Hips", -1, {.position = y_axis}}, {"Spine3", 0, {.position = y_axis}}});
    const glm::dmat4 actual = model_matrix(at(retarget(clip, coarse), 0.4F), 1);
    const glm::dmat4 expected = model_matrix(at(clip, 0.4F), 8);
    CHECK_NEAR(actual[0], expected[0], 2e-3);
    CHECK_NEAR(actual[1], expected[1], 2e-3);
}

TEST_CASE("With its stance corrected, an arm that rests lower points as the clip's does") {
    const Clip clip = dance(body());
    std::vector<Joint> joints(clip.skeleton().joints().begin(), clip.skeleton().joints().end());
    joints[9].rest.rotation = glm::angleAxis(-0.8F, z_axis);
    joints[10].rest.position *= 2.0F;
    const Pose pose =
        at(retarget(clip, Skeleton(joints), {.correction = RestCorrection::stance}), 0.6F);
    const auto bone = [](const Pose& posed, std::size_t joint) {
        return place_of(posed, joint + 1) - place_of(posed, joint);
    };
    CHECK_NEAR(bone(pose, 9), 2.0F * bone(at(clip, 0.6F), 9), 3e-4F);
    CHECK_NEAR(bone(pose, 11), bone(at(clip, 0.6F), 11), 3e-4F);
}

TEST_CASE("Root motion is scaled with the figure") {
    const Clip clip = extract_root_motion(dance(body()), {.yaw = false});
    const Skeleton giant = rebuilt(clip.skeleton(), 3.0F);
    CHECK_NEAR(root_motion(retarget(clip, giant), 0, 1).translation, 3.0F * z_axis, 1e-3F);
    CHECK_NEAR(root_motion(retarget(clip, giant, {.scale = 2.0F}), 0, 1).translation, 2.0F * z_axis,
               1e-3F);
}

TEST_CASE("An additive clip keeps its reference pose on the new skeleton") {
    const Skeleton skeleton = body();
    const Clip clip = dance(skeleton).with_reference(at(dance(skeleton), 0.5F));
    const Skeleton other = rebuilt(skeleton, 1.5F);
    Animux animux{ClipSet(other)};
    animux.add_layer({.mode = LayerMode::additive}).play(retarget(clip, other));
    animux.update(0.5F);
    CHECK_NEAR(place_of(animux.pose(), 13), place_of(Pose(other), 13), 1e-3F);
}

TEST_CASE("Unknown names in the map, and a skeleton with nothing in common, are refused") {
    const Clip clip = dance(body());
    CHECK_ERROR(retarget(clip, body(), {.names = {{"hips_", "Hips"}}}), not_found, "'Hips'");
    CHECK_ERROR(retarget(clip, body(), {.names = {{"Hips", "Leg9"}}}), not_found, "'Leg0'");
    CHECK_ERROR(retarget(clip, Skeleton({{.name = "Fin"}})), not_found, "none of the joints");
    CHECK_ERROR(retarget(clip, body(), {.scale = NAN}), invalid_argument, "scale");
}

TEST_CASE("Joints without names match nothing") {
    const Skeleton nameless(std::vector<Joint>(1));
    const Clip clip(nameless, {"Rise", {{0, Property::position, {{0, {0, 1, 0, 0}}}}}});
    CHECK_ERROR(retarget(clip, Skeleton(std::vector<Joint>(2))), not_found, "none of the joints");
}
