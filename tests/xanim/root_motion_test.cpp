#include "xanim/reference_pose.hpp"

using namespace xanim;
using namespace test;

namespace {

constexpr float radius = 2.0F;

// The hips hang under a turned node in centimetres, as they do in many files.
Skeleton exported_rig() {
    return Skeleton({{"Armature", -1, {{}, glm::angleAxis(-pi / 2, x_axis), glm::vec3(0.01F)}},
                     {"Hips", 0, {{0, 0, 100}, glm::angleAxis(pi / 2, x_axis)}},
                     {"Hand", 1, {.position = {40, 30, 10}}}});
}

// Walks left round a circle from the origin, where it faces +Z.
glm::vec3 on_circle(float angle) {
    return radius * glm::vec3(1.0F - std::cos(angle), 0.0F, std::sin(angle));
}

// A second in which the hips go to `place(time)` and turn by `turn`, bobbing as they go.
Clip walk(const Skeleton& rig, const std::function<glm::vec3(float)>& place, float turn) {
    const glm::quat to_armature = glm::angleAxis(pi / 2, x_axis);
    Channel positions{1, Property::position};
    Channel rotations{1, Property::rotation};
    for (int key = 0; key <= 64; ++key) {
        const float time = static_cast<float>(key) / 64.0F;
        const glm::vec3 hips = place(time) + y_axis * (1.0F + 0.1F * std::sin(2.0F * pi * time));
        positions.keys.push_back({time, {to_armature * hips * 100.0F, 0.0F}});
        rotations.keys.push_back(
            {time, numbers_of(to_armature * glm::angleAxis(turn * time, y_axis))});
    }
    return {rig, {"Walk", {positions, rotations}}};
}

Clip straight(const Skeleton& rig, float speed) {
    return extract_root_motion(walk(rig, [=](float time) { return z_axis * speed * time; }, 0.0F));
}

glm::vec3 hand_at(const Clip& clip, float time) {
    Pose pose(clip.skeleton());
    sample(clip, time, pose);
    return place_of(pose, 2);
}

}  // namespace

TEST_CASE("The clip on the spot, moved by its root motion, is where the clip was") {
    const Clip original = walk(exported_rig(), on_circle, 1.0F);
    const RootMotionOptions options{.yaw = GENERATE(true, false),
                                    .vertical = GENERATE(true, false)};
    const Clip on_the_spot = extract_root_motion(original, options);
    for_each_simd_target([&] {
        for (const float time : {0.0F, 0.21F, 0.77F, 1.0F}) {
            const RootMotion motion = root_motion(on_the_spot, 0.0F, time);
            const float rise = options.vertical ? 0.1F * std::sin(2.0F * pi * time) : 0.0F;
            CHECK_NEAR(motion.translation, on_circle(time) + rise * y_axis, 3e-4F);
            CHECK(motion.yaw == Approx(options.yaw ? time : 0.0F).margin(1e-4));
            CHECK_NEAR(transform_point(to_affine(moved_by({}, motion)), hand_at(on_the_spot, time)),
                       hand_at(original, time), 2e-4F);
        }
    });
}

TEST_CASE("Root motion goes round a circle across loops, in steps of any size and backwards") {
    const Skeleton rig = exported_rig();
    const float longest_step = GENERATE(0.03F, 3.5F);
    const float speed = GENERATE(1.0F, -1.5F);
    Animux animux{ClipSet(rig)};
    animux.play(extract_root_motion(walk(rig, on_circle, 1.0F)), {.speed = speed});
    Random random(1);
    xcore::Transform model;
    double angle = 0.0;
    while (std::abs(angle) < 10.0) {
        const float seconds = random.between(0.0F, longest_step);
        animux.update(seconds);
        model = moved_by(model, animux.root_motion());
        angle += seconds * speed;
    }
    CHECK_NEAR(model.position, on_circle(static_cast<float>(angle)), 1e-3F);
    CHECK_NEAR(model.rotation * z_axis, glm::vec3(std::sin(angle), 0, std::cos(angle)), 5e-4F);
    CHECK_NEAR(animux.model_matrices()[1].position() * glm::vec3(1, 0, 1), glm::vec3(0), 1e-4F);
}

TEST_CASE("Through a fade the root's speed goes evenly from one clip's to the other's") {
    const Skeleton rig = exported_rig();
    const int steps = GENERATE(1, 3, 96);
    Animux animux{ClipSet(rig)};
    animux.play(straight(rig, 1.0F));
    animux.play(straight(rig, 4.0F), {.fade = 0.8F});
    float distance = 0.0F;
    for (int step = 0; step < steps; ++step) {
        animux.advance(3.0F / static_cast<float>(steps));
        distance += animux.root_motion().translation.z;
    }
    CHECK(distance == Approx(0.8 * 2.5 + 2.2 * 4.0).epsilon(1e-5));
}

TEST_CASE("Blend spaces, masks, weights and play modes give the root motion that they show") {
    const Skeleton rig = exported_rig();
    Animux animux{ClipSet(rig)};
    const auto distance_in = [&](float seconds) {
        animux.advance(seconds);
        return animux.root_motion().translation.z;
    };
    animux.play(BlendSpace({{straight(rig, 1.0F), 0.0F}, {straight(rig, 5.0F), 1.0F}}));
    animux.set_parameter(0.25F);
    CHECK(distance_in(1.5F) == Approx(3.0));

    animux.add_layer({.mask = JointMask::below(rig, "Hand")}).play(straight(rig, 9.0F));
    CHECK(distance_in(1.0F) == Approx(2.0));
    animux.add_layer({.weight = 0.5F}).play(straight(rig, 9.0F));
    CHECK(distance_in(1.0F) == Approx(5.5));
    animux.layer(2).stop();

    animux.play(straight(rig, 2.0F), {.mode = PlayMode::hold});
    CHECK(distance_in(5.0F) == Approx(2.0));
    animux.play(straight(rig, 2.0F), {.mode = PlayMode::ping_pong});
    CHECK(distance_in(1.75F) == Approx(0.5));
    animux.seek(0.9F);
    CHECK(distance_in(0.0F) == 0.0F);
}

TEST_CASE("A blend space laid out by speed strides at its parameter, whatever its clips' lengths") {
    const Skeleton rig({{"Hips", -1}});
    const auto gait = [&](float duration, float speed) {
        const Channel way{
            0, Property::position, {{0.0F, {}}, {duration, {0, 0, speed * duration, 0}}}};
        return BlendPoint{extract_root_motion(Clip(rig, {"Gait", {way}})), speed};
    };
    const Clip idle(rig, {"Idle", {}, GENERATE(3.0F, 0.0F)});
    Animux animux{ClipSet(rig)};
    animux.play(BlendSpace({{idle, 0.0F}, gait(1.0F, 1.4F), gait(0.6F, 4.0F)}));
    for (const float speed : {0.1F, 0.7F, 1.4F, 2.7F, 4.0F}) {
        animux.set_parameter(speed);
        animux.advance(1.0F);
        CHECK(animux.root_motion().translation.z == Approx(speed).epsilon(1e-4));
    }
}

TEST_CASE("The root keeps its speed through more fades than there are running clips") {
    const Skeleton rig = exported_rig();
    const Clip clip = straight(rig, 2.0F);
    Animux animux{ClipSet(rig)};
    animux.add_layer();
    Layer& layer = animux.layer(GENERATE(0, 1));
    animux.play(clip);
    layer.play(clip);
    for (int replay = 0; replay < 30; ++replay) {
        layer.play(clip, {.fade = 0.4F});
        animux.advance(0.1F);
        CHECK(animux.root_motion().translation.z == Approx(0.2).epsilon(1e-4));
    }
    layer.set_paused(true);
    animux.advance(0.1F);
    CHECK(animux.root_motion().translation.z == Approx(0.0).margin(1e-6));
}

TEST_CASE("Root motion cannot be taken from an unknown joint, from a still clip, or twice") {
    const Skeleton rig = exported_rig();
    CHECK_ERROR(extract_root_motion(Clip(rig, {}), {.joint = "hip"}), not_found, "'Hips'");
    CHECK_ERROR(extract_root_motion(Clip(rig, {"Still"})), invalid_argument, "'Still' moves no");
    CHECK_ERROR(extract_root_motion(straight(rig, 1.0F)), invalid_argument, "already");
    CHECK_ERROR(root_motion(straight(rig, 1.0F), 0.0F, NAN), invalid_argument, "time");
}
