#include "xanim/reference_pose.hpp"

using namespace xanim;
using namespace test;

namespace {

Pose turned(const Skeleton& skeleton, const glm::quat& rotation) {
    Pose pose(skeleton);
    pose.set_transform(0, {.rotation = rotation});
    return pose;
}

JointMask random_mask(Random& random, const Skeleton& skeleton) {
    std::vector<float> weights(skeleton.size());
    std::ranges::generate(weights,
                          [&] { return std::clamp(random.between(-0.3F, 1.3F), 0.0F, 1.0F); });
    return {skeleton, weights};
}

}  // namespace

TEST_CASE("A blend is the weighted mean, with rest for what it lacks, on every SIMD target") {
    const Skeleton skeleton = body();
    const PlainPose rest = plain(Pose(skeleton));
    const std::size_t count = GENERATE(1, 2, 5, 40);
    Random random(count);
    std::vector<Pose> poses(count, Pose(skeleton));
    std::vector<WeightedPose> inputs;
    for (Pose& pose : poses) {
        pose = random_pose(random, skeleton);
        inputs.push_back({&pose, random.between(0.0F, 0.9F), random_mask(random, skeleton)});
    }
    const auto expected = [&](std::size_t joint) {
        std::vector<std::pair<PlainJoint, double>> parts{{rest[joint], 1.0}};
        for (const auto& [pose, weight, mask] : inputs) {
            parts.emplace_back(plain(*pose)[joint], double{weight} * mask.weight(joint));
            parts[0].second = std::max(parts[0].second - parts.back().second, 0.0);
        }
        return mean(parts);
    };
    for_each_simd_target([&] {
        Pose result(skeleton);
        blend(inputs, result);
        CHECK(error_in(result, expected) < 2e-6);
    });
}

TEST_CASE("No weight at all gives exactly the rest pose") {
    Random random(1);
    Pose pose = random_pose(random, body());
    const std::array<WeightedPose, 1> inputs{{{&pose, 0.0F}}};
    blend(std::span(inputs).first(GENERATE(0, 1)), pose);
    CHECK(distance(plain(pose), plain(Pose(pose.skeleton()))) == 0.0);
}

TEST_CASE("Blending towards a pose and adding a difference follow the mask, on every SIMD target") {
    Random random(2);
    const Skeleton skeleton = body();
    const Pose base = random_pose(random, skeleton);
    const Pose other = random_pose(random, skeleton);
    const Pose reference = random_pose(random, skeleton);
    const JointMask mask = random_mask(random, skeleton);
    for_each_simd_target([&] {
        Pose pose = base;
        blend_towards(other, 0.7F, pose, mask);
        CHECK(error_in(pose, [&](std::size_t joint) {
                  const double weight = 0.7 * mask.weight(joint);
                  return mean({{plain(base)[joint], 1.0 - weight}, {plain(other)[joint], weight}});
              }) < 1e-6);

        Pose change = other;
        difference(change, reference, change);
        pose = base;
        add(change, 0.7F, pose, mask);
        CHECK(error_in(pose, [&](std::size_t joint) {
                  return added(plain(base)[joint], plain(other)[joint], plain(reference)[joint],
                               0.7 * mask.weight(joint));
              }) < 1e-6);

        pose = reference;
        add(change, 1.0F, pose);
        CHECK(distance(plain(pose), plain(other)) < 1e-6);
    });
}

TEST_CASE("Quaternions of opposite sign blend along the short arc") {
    const Skeleton skeleton(std::vector<Joint>(1));
    for_each_simd_target([&] {
        Pose pose = turned(skeleton, glm::angleAxis(2.9F, y_axis));
        blend_towards(turned(skeleton, -glm::angleAxis(3.5F, y_axis)), 0.5F, pose);
        CHECK(distance(plain(pose), plain(turned(skeleton, glm::angleAxis(3.2F, y_axis)))) < 1e-6);
    });
}

TEST_CASE("A three-way blend has no jump as its weights sweep, however far apart the poses") {
    const Skeleton skeleton(std::vector<Joint>(1));
    Random random(3);
    for_each_simd_target([&] {
        double largest_step = 0.0;
        for (int trial = 0; trial < 30; ++trial) {
            const std::array poses{turned(skeleton, random.rotation()),
                                   turned(skeleton, random.rotation()),
                                   turned(skeleton, random.rotation())};
            const auto at = [&](float angle) {
                const auto weight = [&](float third) {
                    return (1.0F + std::cos(angle + third * 2.0F * pi / 3.0F)) / 3.0F;
                };
                const std::array<WeightedPose, 3> inputs{
                    {{poses.data(), weight(0)}, {&poses[1], weight(1)}, {&poses[2], weight(2)}}};
                Pose result(skeleton);
                blend(inputs, result);
                return plain(result);
            };
            for (int step = 0; step < 630; ++step) {
                const float angle = 0.01F * static_cast<float>(step);
                largest_step = std::max(largest_step, distance(at(angle), at(angle + 0.01F)));
            }
        }
        CHECK(largest_step < 0.03);
    });
}

TEST_CASE("A mask covers a joint and those below it, with a soft edge, and masks combine") {
    const Skeleton skeleton = body();
    const auto weight = [&](const JointMask& mask, const char* name) {
        return mask.weight(skeleton.index_of(name));
    };
    const JointMask torso = JointMask::below(skeleton, "Spine0", 2);
    CHECK(weight(torso, "Hips") == 0.0F);
    CHECK(weight(torso, "Leg3") == 0.0F);
    CHECK(weight(torso, "Spine0") == Approx(1.0 / 3.0));
    CHECK(weight(torso, "Spine1") == Approx(2.0 / 3.0));
    CHECK(weight(torso, "Arm3") == 1.0F);

    const JointMask armless = torso & ~JointMask::below(skeleton, "Arm0");
    CHECK(weight(armless, "Arm1") == 0.0F);
    CHECK(weight(armless, "Spine1") == Approx(2.0 / 3.0));
    const JointMask with_knee = torso | JointMask::only(skeleton, "Leg1");
    CHECK(weight(with_knee, "Leg1") == 1.0F);
    CHECK(weight(with_knee, "Leg2") == 0.0F);
    CHECK(weight(JointMask() & torso, "Spine0") == Approx(1.0 / 3.0));
    CHECK(weight(~JointMask(), "Hips") == 0.0F);
}

TEST_CASE("Bad weights, masks and poses are refused, and the result stays as it was") {
    Random random(4);
    const Skeleton skeleton = body();
    Pose pose = random_pose(random, skeleton);
    const PlainPose before = plain(pose);
    const Pose rest(skeleton);
    const Pose foreign(body());
    const auto blend_one = [&](const WeightedPose& input) { blend({&input, 1}, pose); };
    CHECK_ERROR(blend_one({&rest, NAN}), invalid_argument, "weight");
    CHECK_ERROR(blend_one({&rest, -1.0F}), invalid_argument, "weight");
    CHECK_ERROR(blend_one({}), invalid_argument, "null");
    CHECK_ERROR(blend_one({&foreign}), invalid_argument, "another skeleton");
    CHECK_ERROR(blend_towards(rest, INFINITY, pose), invalid_argument, "weight");
    CHECK_ERROR(add(rest, 1.0F, pose, JointMask::only(body(), "Hips")), invalid_argument, "mask");
    CHECK_ERROR(difference(rest, foreign, pose), invalid_argument, "reference");
    CHECK_ERROR(JointMask::below(skeleton, "spine_1"), not_found, "'Spine1'");
    CHECK_ERROR(JointMask(skeleton, std::vector(3, 1.0F)), invalid_argument, "3 weights");
    CHECK_ERROR(JointMask(skeleton, std::vector(13, 2.0F)), invalid_argument, "'Hips' is 2");
    CHECK(distance(plain(pose), before) == 0.0);
}
