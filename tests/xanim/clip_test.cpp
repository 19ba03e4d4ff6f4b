#include <xanim/clip_set.hpp>

#include "support/catch.hpp"
#include "support/random_geometry.hpp"
#include "xanim/reference_pose.hpp"

using namespace xanim;

namespace {

// The formulas of the glTF specification's appendix on interpolation, in double precision.
glm::dvec4 reference_value(const Channel& channel, double time) {
    const auto next = std::ranges::upper_bound(channel.keys, time, {}, &Key::time);
    if (next == channel.keys.begin()) {
        return next->value;
    }
    const Key& from = *(next - 1);
    if (next == channel.keys.end() || channel.interpolation == Interpolation::step) {
        return from.value;
    }
    const double span = next->time - from.time;
    const double t = (time - from.time) / span;
    const glm::dvec4 first = from.value;
    const glm::dvec4 second = next->value;
    if (channel.interpolation == Interpolation::cubic_spline) {
        return (2 * t * t * t - 3 * t * t + 1) * first +
               span * (t * t * t - 2 * t * t + t) * glm::dvec4(from.out_tangent) +
               (-2 * t * t * t + 3 * t * t) * second +
               span * (t * t * t - t * t) * glm::dvec4(next->in_tangent);
    }
    if (channel.property != Property::rotation) {
        return (1 - t) * first + t * second;
    }
    const glm::dquat turn = glm::slerp(glm::dquat(first.w, glm::dvec3(first)),
                                       glm::dquat(second.w, glm::dvec3(second)), t);
    return {turn.x, turn.y, turn.z, turn.w};
}

double error_in(const Pose& pose, const Channel& channel, double time) {
    const glm::dvec4 expected = reference_value(channel, time);
    const xcore::Transform transform = pose.transform(channel.joint);
    if (channel.property == Property::rotation) {
        const glm::dvec4 actual = test::numbers_of(transform.rotation);
        return std::min(glm::distance(actual, glm::normalize(expected)),
                        glm::distance(-actual, glm::normalize(expected)));
    }
    if (channel.property == Property::morph_weight) {
        return std::abs(pose.morph_weights(channel.joint)[channel.morph] - expected.x);
    }
    return glm::distance(
        glm::dvec3(channel.property == Property::position ? transform.position : transform.scale),
        glm::dvec3(expected));
}

// Uneven key times of its own, and rotations that are far apart and of either sign.
Channel random_channel(test::Random& random, std::size_t joint, Property property) {
    Channel channel{
        joint, property, {}, static_cast<Interpolation>(random.below(3)), random.below(3)};
    const bool is_spline = channel.interpolation == Interpolation::cubic_spline;
    float time = random.between(-0.2F, 0.3F);
    for (std::size_t keys = 1 + random.below(6); keys > 0; --keys) {
        glm::vec4 value(random.vector(-1, 1), 0.0F);
        if (property == Property::rotation) {
            value = is_spline ? glm::normalize(value + glm::vec4(0, 0, 0, 2))
                              : test::numbers_of(random.rotation());
        }
        channel.keys.push_back(
            {time, value, {random.vector(-1, 1), 0.0F}, {random.vector(-1, 1), 0.0F}});
        time += random.between(0.05F, 0.6F);
    }
    return channel;
}

Skeleton one_joint() {
    return Skeleton({{.name = "Hip", .rest = {.position = {1, 2, 3}}}});
}

glm::vec3 position_at(const Clip& clip, float time) {
    Pose pose(clip.skeleton());
    sample(clip, time, pose);
    return pose.transform(0).position;
}

}  // namespace

TEST_CASE("Step, linear and spline channels sample as glTF defines them, on every SIMD target") {
    test::Random random(GENERATE(1, 2, 3));
    const Skeleton skeleton(std::vector<Joint>(11, {.morph_weights = {0, 0, 0}}));
    ClipDesc desc;
    for (std::size_t joint = 0; joint < skeleton.size(); ++joint) {
        for (const Property property :
             {Property::position, Property::rotation, Property::scale, Property::morph_weight}) {
            desc.channels.push_back(random_channel(random, joint, property));
        }
    }
    const Clip clip(skeleton, desc);
    test::for_each_simd_target([&] {
        Pose pose(skeleton);
        for (int trial = 0; trial < 200; ++trial) {
            const float time = random.between(0.0F, clip.duration());
            sample(clip, time, pose);
            CHECK(std::ranges::all_of(desc.channels, [&](const Channel& channel) {
                return error_in(pose, channel, time) < 2e-4;
            }));
        }
    });
}

TEST_CASE("A step happens at its key's very time, and time is clamped to the clip") {
    const Channel steps{0,
                        Property::position,
                        {{0.0F, {1, 0, 0, 0}}, {1.0F, {2, 0, 0, 0}}, {2.0F, {3, 0, 0, 0}}},
                        Interpolation::step};
    const Clip clip(one_joint(), {.channels = {steps}});
    CHECK(clip.duration() == 2.0F);
    CHECK(position_at(clip, -5.0F).x == Approx(1.0F));
    CHECK(position_at(clip, std::nextafter(1.0F, 0.0F)).x == Approx(1.0F));
    CHECK(position_at(clip, 1.0F).x == Approx(2.0F));
    CHECK(position_at(clip, 2.0F).x == Approx(3.0F));
    CHECK(position_at(clip, 9.0F).x == Approx(3.0F));
}

TEST_CASE("What a clip does not animate is exactly at rest, whatever the pose held before") {
    const Skeleton skeleton({{.rest = {.position = {1, 2, 3}}},
                             {.rest = {.position = {0.1F, 0.2F, 0.3F}}, .morph_weights = {0.7F}}});
    const Clip clip(skeleton, {.channels = {{0,
                                             Property::position,
                                             {{0.0F, glm::vec4(0.0F)}, {1.0F, glm::vec4(1.0F)}}}}});
    Pose pose(skeleton);
    pose.set_transform(1, {.scale = glm::vec3(9.0F)});
    sample(clip, 0.3F, pose);
    CHECK(pose.transform(1).position == glm::vec3(0.1F, 0.2F, 0.3F));
    CHECK(pose.transform(1).scale == glm::vec3(1.0F));
    CHECK(pose.morph_weights(1)[0] == 0.7F);
}

TEST_CASE("A path of a kilometre keeps its small steps") {
    const Channel path{
        0,
        Property::position,
        {{0.0F, glm::vec4(0.0F)}, {1.0F, glm::vec4(0.001F)}, {2.0F, glm::vec4(1000.0F)}}};
    CHECK(position_at(Clip(one_joint(), {.channels = {path}}), 0.5F).x == Approx(0.0005F));
}

TEST_CASE("A clip of no length, and one whose keys go past its ends, sample without NaN") {
    const Channel ramp{0, Property::position, {{-1.0F, glm::vec4(-1.0F)}, {3.0F, glm::vec4(3.0F)}}};
    CHECK(position_at(Clip(one_joint(), {}), 1.0F) == glm::vec3(1, 2, 3));
    CHECK(position_at(Clip(one_joint(), {.channels = {ramp}, .duration = 0.0F}), 1.0F) ==
          glm::vec3(0.0F));
    CHECK(position_at(Clip(one_joint(), {.channels = {ramp}, .duration = 2.0F}), 5.0F).x ==
          Approx(2.0F));
}

TEST_CASE("64 joints with 61 keys of position and rotation take under 72 kB") {
    const Skeleton skeleton(std::vector<Joint>(64));
    ClipDesc desc;
    for (std::size_t joint = 0; joint < 64; ++joint) {
        Channel position{joint, Property::position};
        Channel rotation{joint, Property::rotation};
        for (int key = 0; key <= 60; ++key) {
            const float time = static_cast<float>(key) / 30.0F;
            const float wave = std::sin(9.4F * time + static_cast<float>(joint));
            position.keys.push_back({time, glm::vec4(0.02F * wave)});
            rotation.keys.push_back(
                {time, test::numbers_of(glm::angleAxis(0.5F * wave, glm::vec3(0.6F, 0.8F, 0)))});
        }
        desc.channels.insert(desc.channels.end(), {position, rotation});
    }
    const std::size_t size = Clip(skeleton, desc).byte_size();
    CHECK(size > 64 * 61 * 14);
    CHECK(size < 72'000);
}

TEST_CASE("A bad channel is refused with the clip's name and the cause") {
    const auto clip_with = [](const Channel& channel) {
        return Clip(one_joint(), {"Jump", {channel}});
    };
    CHECK_ERROR(clip_with({3, Property::position, {{}}}), invalid_argument,
                "clip 'Jump': there is no joint 3");
    CHECK_ERROR(clip_with({0, Property::position, {}}), invalid_argument, "'Hip' has no keys");
    CHECK_ERROR(clip_with({0, Property::position, {{1.0F}, {0.5F}}}), invalid_argument,
                "out of order");
    CHECK_ERROR(clip_with({0, Property::scale, {{NAN}}}), invalid_argument, "not finite");
    CHECK_ERROR(clip_with({0, Property::scale, {{0.0F, glm::vec4(INFINITY)}}}), invalid_argument,
                "not finite");
    CHECK_ERROR(clip_with({0, Property::rotation, {{}}}), invalid_argument, "length zero");
    CHECK_ERROR(clip_with({0, Property::morph_weight, {{}}}), invalid_argument, "0 morph weights");
    CHECK_ERROR(Clip(one_joint(), {.duration = -1.0F}), invalid_argument, "duration");
}

TEST_CASE("A clip is for its own skeleton only") {
    const Clip clip(one_joint(), {.name = "Jump"});
    Pose pose(one_joint());
    CHECK_ERROR(sample(clip, 0.0F, pose), invalid_argument, "another skeleton");
    CHECK_ERROR(ClipSet(one_joint(), {clip}), invalid_argument, "another skeleton");
}
