#include "xanim/reference_pose.hpp"

using namespace xanim;
using namespace test;

namespace {

constexpr std::size_t hip = 1;
constexpr std::size_t knee = 2;
constexpr std::size_t ankle = 3;

// A straight leg of 0.5 and 0.4 m down from the origin, whose root may turn, scale or mirror it.
Pose leg(const xcore::Transform& root = {}) {
    return Pose(Skeleton({{"Root", -1, root},
                          {"Hip", 0},
                          {"Knee", 1, {.position = -0.5F * y_axis}},
                          {"Ankle", 2, {.position = -0.4F * y_axis}}}));
}

// Ten bones of 0.1 m, straight up.
Pose tail() {
    std::vector<Joint> joints(1);
    for (int parent = 0; parent < 10; ++parent) {
        joints.push_back({.parent = parent, .rest = {.position = 0.1F * y_axis}});
    }
    return Pose(Skeleton(joints));
}

Pose solved(const IkGoal& goal, Pose pose) {
    solve(goal, pose);
    return pose;
}

glm::vec3 facing(const Pose& pose, std::size_t joint) {
    return glm::normalize(glm::vec3(model_matrix(pose, joint)[2]));
}

glm::vec3 direction(float yaw, float pitch) {
    return {std::sin(yaw) * std::cos(pitch), std::sin(pitch), std::cos(yaw) * std::cos(pitch)};
}

// The most that any joint turns as `goal(share)` goes from 0 to 1 in 2000 steps.
double largest_step(const Pose& pose, const std::function<IkGoal(float)>& goal) {
    double largest = 0.0;
    PlainPose last = plain(solved(goal(0.0F), pose));
    for (int step = 1; step <= 2000; ++step) {
        const PlainPose next = plain(solved(goal(static_cast<float>(step) / 2000.0F), pose));
        largest = std::max(largest, distance(last, next));
        last = next;
    }
    return largest;
}

}  // namespace

TEST_CASE("A limb reaches its target with the knee where the law of cosines and the pole put it") {
    const xcore::Transform root = GENERATE(
        xcore::Transform(), xcore::Transform{{1, 2, 3}, {0.5F, 0.5F, 0.5F, 0.5F}, {-3, 3, 3}});
    const auto in_model = [&](glm::vec3 point) { return transform_point(to_affine(root), point); };
    Random random(1);
    for (int trial = 0; trial < 100; ++trial) {
        const glm::vec3 axis = glm::normalize(random.vector(-0.6F, 0.6F) - y_axis);
        const float length = random.between(0.15F, 0.89F);
        const glm::vec3 pole = 2.0F * z_axis + random.vector(-0.5F, 0.5F);
        const Pose pose = solved(
            TwoBoneGoal{.joint = ankle, .target = in_model(axis * length), .pole = in_model(pole)},
            leg(root));
        const float cosine = (0.25F + length * length - 0.16F) / length;
        const glm::vec3 outward = glm::normalize(pole - axis * glm::dot(pole, axis));
        const glm::vec3 bent = axis * cosine + outward * std::sqrt(1.0F - cosine * cosine);
        CHECK_NEAR(place_of(pose, ankle), in_model(axis * length), 1e-5F);
        CHECK_NEAR(place_of(pose, knee), in_model(0.5F * bent), 2e-5F);
        CHECK_NEAR(facing(pose, ankle), facing(leg(root), ankle), 1e-5F);
    }
}

TEST_CASE("A limb stretches towards a target out of reach, and folds for one too near") {
    const auto ankle_for = [](glm::vec3 target) {
        return place_of(solved(TwoBoneGoal{.joint = ankle, .target = target}, leg()), ankle);
    };
    CHECK_NEAR(ankle_for({30, -40, 0}), glm::vec3(0.54F, -0.72F, 0), 1e-5F);
    CHECK_NEAR(ankle_for({0, 1e30F, 0}), glm::vec3(0, 0.9F, 0), 1e-5F);
    CHECK_NEAR(ankle_for({0, 0, 0}), glm::vec3(0, -0.1F, 0), 2e-4F);
}

TEST_CASE("A limb's weight takes its end that share of the way, and a relative goal adds on") {
    const glm::quat tilt = glm::angleAxis(0.6F, x_axis);
    const Pose half = solved(TwoBoneGoal{.joint = ankle,
                                         .target = {0.0F, 0.4F, 0.2F},
                                         .rotation = tilt,
                                         .relative = true,
                                         .weight = 0.5F},
                             leg());
    CHECK_NEAR(place_of(half, ankle), glm::vec3(0.0F, -0.7F, 0.1F), 1e-5F);
    CHECK_NEAR(facing(half, ankle), direction(0.0F, -0.3F), 1e-5F);
    CHECK(distance(plain(solved(TwoBoneGoal{.joint = ankle, .weight = 0.0F}, half)), plain(half)) ==
          0.0);
}

TEST_CASE("A limb may have twist joints between its three") {
    const Pose pose = solved(
        TwoBoneGoal{.joint = 10, .target = {0.3F, 0.5F, 0.2F}, .middle = 6, .upper = 2}, tail());
    CHECK_NEAR(place_of(pose, 10), glm::vec3(0.3F, 0.5F, 0.2F), 1e-5F);
    CHECK(distance(plain(pose)[4], plain(tail())[4]) == 0.0);
}

TEST_CASE("A target that sweeps past the pole or out of reach gives no flip and no NaN") {
    const float side = GENERATE(0.0F, 0.01F, 0.2F);
    CHECK(largest_step(leg(), [&](float share) {
              const glm::vec3 target = 0.6F * direction(0.0F, 2.8F * share - 1.5F) + side * x_axis;
              return TwoBoneGoal{.joint = ankle, .target = target, .pole = 2.0F * z_axis};
          }) < 0.05);
    CHECK(largest_step(leg(), [&](float share) {
              return TwoBoneGoal{
                  .joint = ankle, .target = {side, -0.3F - share, 0}, .pole = z_axis};
          }) < 0.05);
}

TEST_CASE("A joint aims at its target within its limits, by its weight") {
    const Pose start = leg({.position = {1, 2, 3}});
    const auto facing_for = [&](float yaw, float pitch, float weight) {
        const glm::vec3 target = place_of(start, knee) + 5.0F * direction(yaw, pitch);
        return facing(solved(AimGoal{knee, target, 1.0F, 0.5F, weight}, start), knee);
    };
    CHECK_NEAR(facing_for(0.7F, -0.3F, 1.0F), direction(0.7F, -0.3F), 1e-5F);
    CHECK_NEAR(facing_for(-2.0F, 1.0F, 1.0F), direction(-1.0F, 0.5F), 1e-5F);
    CHECK_NEAR(facing_for(0.8F, 0.4F, 0.5F), direction(0.4F, 0.2F), 1e-5F);
    CHECK_NEAR(facing(solved(AimGoal{knee, place_of(start, knee)}, start), knee), z_axis, 1e-5F);
}

TEST_CASE("Aiming does not depend on the joint's own axes") {
    const glm::quat axes = Random(2).rotation();
    const Pose start(Skeleton({{.rest = {.rotation = axes}}}));
    const Pose pose = solved(AimGoal{.target = direction(0.5F, 0.25F)}, start);
    CHECK_NEAR(pose.transform(0).rotation * glm::inverse(axes) * z_axis, direction(0.5F, 0.25F),
               1e-5F);
}

TEST_CASE("A target that passes behind or overhead does not snap the aim") {
    CHECK(largest_step(leg(), [](float share) {
              return AimGoal{hip, direction(2.0F * pi * share, 0.2F)};
          }) < 0.02);
    CHECK(largest_step(
              leg(), [](float share) { return AimGoal{hip, direction(0.5F, pi * share)}; }) < 0.02);
}

TEST_CASE("A chain reaches its target, or points at it, and only turns its joints") {
    Random random(3);
    for (int trial = 0; trial < 100; ++trial) {
        const glm::vec3 way = trial == 0 ? y_axis : random.rotation() * y_axis;
        const float length = trial == 0 ? 0.5F : random.between(0.1F, 1.2F);
        const glm::vec3 start = 0.1F * y_axis;
        const Pose pose =
            solved(ChainGoal{.joint = 10, .first = 1, .target = start + way * length}, tail());
        CHECK_NEAR(place_of(pose, 10), start + way * std::min(length, 0.9F), 2e-5F);
        CHECK(pose.transform(5).position == 0.1F * y_axis);
        CHECK(distance(plain(pose)[0], plain(tail())[0]) == 0.0);
    }
    const Pose half = solved(ChainGoal{10, 0, {0.6F, 0.0F, 0.0F}, 0.5F}, tail());
    CHECK_NEAR(place_of(half, 10), glm::vec3(0.3F, 0.5F, 0.0F), 2e-5F);
}

TEST_CASE("A crooked chain reaches its target too, and keeps its shape if it is there already") {
    Random random(4);
    for (int trial = 0; trial < 100; ++trial) {
        Pose pose = tail();
        for (std::size_t joint = 1; joint < 10; ++joint) {
            pose.set_transform(joint, {0.1F * y_axis, {1.0F, random.vector(-0.4F, 0.4F)}});
        }
        const glm::vec3 target = random.rotation() * y_axis * random.between(0.1F, 1.0F);
        CHECK_NEAR(place_of(solved(ChainGoal{10, 0, target}, pose), 10), target, 2e-5F);
        CHECK_NEAR(place_of(solved(ChainGoal{10, 0, place_of(pose, 10)}, pose), 5),
                   place_of(pose, 5), 2e-5F);
    }
}

TEST_CASE("A chain does not flip as its target sweeps across it and out of reach") {
    CHECK(largest_step(tail(), [](float share) {
              return ChainGoal{10, 0, {2.4F * share - 1.2F, 0.6F, 0.0F}};
          }) < 0.05);
}

TEST_CASE("Bones of no length and joints scaled to nothing give no NaN") {
    const float scale = GENERATE(0.0F, 1.0F);
    const Joint point{.rest = {.scale = glm::vec3(scale)}};
    const Pose pose(Skeleton({point, {.parent = 0}, {.parent = 1}, {.parent = 2}}));
    for (const IkGoal& goal : std::array<IkGoal, 3>{TwoBoneGoal{3, x_axis, z_axis},
                                                    AimGoal{3, x_axis}, ChainGoal{3, 1, x_axis}}) {
        CHECK(std::isfinite(distance(plain(solved(goal, pose)), plain(pose))));
    }
}

TEST_CASE(
    "An Animux solves its goals after blending, until they are cleared, on every SIMD target") {
    const Skeleton skeleton = leg().skeleton();
    const Clip sink(skeleton,
                    {"Sink", {{0, Property::position, {{0, {}}, {1, {0, -0.3F, 0, 0}}}}}});
    for_each_simd_target([&] {
        Animux animux{ClipSet(skeleton)};
        animux.play(sink);
        animux.set_goal(TwoBoneGoal{.joint = ankle, .target = x_axis});
        animux.set_goal(TwoBoneGoal{.joint = ankle, .target = -0.9F * y_axis});
        animux.update(0.5F);
        CHECK_NEAR(animux.model_matrices()[ankle].position(), -0.9F * y_axis, 1e-5F);
        CHECK(animux.model_matrices()[knee].position().z > 0.2F);
        animux.clear_goals(ankle);
        animux.evaluate();
        CHECK_NEAR(animux.model_matrices()[ankle].position(), -1.05F * y_axis, 1e-5F);
    });
}

TEST_CASE("A goal with bad joints or numbers is refused") {
    CHECK_ERROR(solved(TwoBoneGoal{.joint = hip}, leg()), invalid_argument, "three joints");
    CHECK_ERROR(solved(TwoBoneGoal{.joint = knee, .middle = ankle}, leg()), invalid_argument,
                "not above");
    CHECK_ERROR(solved(TwoBoneGoal{ankle, {}, glm::vec3(NAN)}, leg()), invalid_argument, "pole");
    CHECK_ERROR(solved(AimGoal{hip, glm::vec3(INFINITY)}, leg()), invalid_argument, "target");
    CHECK_ERROR(solved(AimGoal{.max_yaw = -1.0F}, leg()), invalid_argument, "limit");
    CHECK_ERROR(solved(AimGoal{.forward = {}}, leg()), invalid_argument, "no length");
    CHECK_ERROR(solved(ChainGoal{.joint = hip, .first = knee}, leg()), invalid_argument,
                "not above");
    CHECK_ERROR(solved(ChainGoal{.joint = knee, .weight = NAN}, leg()), invalid_argument, "weight");
}
