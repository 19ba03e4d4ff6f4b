// Blends of rotations so far apart that it matters which way round they go.

#include "xanim/reference_pose.hpp"

using namespace xanim;
using namespace test;

namespace {

constexpr std::size_t turned_joint = 9;

glm::quat yaw(float degrees) {
    return glm::angleAxis(glm::radians(degrees), y_axis);
}

// Takes a second from one yaw to another.
Clip turn(const Skeleton& skeleton, float from, float to) {
    Channel channel{turned_joint, Property::rotation};
    for (int key = 0; key <= 8; ++key) {
        const float time = static_cast<float>(key) / 8.0F;
        channel.keys.push_back({time, numbers_of(yaw(glm::mix(from, to, time)))});
    }
    return {skeleton, {"Turn", {channel}}};
}

Clip still(const Skeleton& skeleton, float degrees) {
    return turn(skeleton, degrees, degrees);
}

glm::dquat shown_after(Animux& animux, float seconds) {
    animux.update(seconds);
    return plain(animux.pose())[turned_joint].rotation;
}

double degrees_between(const glm::dquat& first, const glm::dquat& second) {
    const glm::dquat change = glm::conjugate(first) * second;
    return glm::degrees(2.0 * std::atan2(glm::length(glm::dvec3(change.x, change.y, change.z)),
                                         std::abs(change.w)));
}

// In degrees, over steps of 5 ms.
double largest_step(Animux& animux, int steps) {
    double largest = 0.0;
    glm::dquat last = shown_after(animux, 0.0F);
    for (int step = 0; step < steps; ++step) {
        const glm::dquat next = shown_after(animux, 0.005F);
        largest = std::max(largest, degrees_between(std::exchange(last, next), next));
    }
    return largest;
}

}  // namespace

TEST_CASE("Fades between rotations far apart can be interrupted without a pop") {
    const Skeleton skeleton = body();
    const std::size_t layer = GENERATE(0, 1);
    for_each_simd_target([&] {
        Animux animux{ClipSet(skeleton)};
        animux.add_layer();
        const auto pop_at_play = [&](float degrees) {
            const glm::dquat before = shown_after(animux, 0.0F);
            animux.layer(layer).play(still(skeleton, degrees), {.fade = 0.5F});
            return degrees_between(before, shown_after(animux, 0.0F));
        };
        for (const float degrees : {0.0F, 120.0F, -120.0F, 130.0F, -130.0F, 0.0F, 0.0F}) {
            CHECK(pop_at_play(degrees) < 0.01);
            CHECK(largest_step(animux, 30) < 10.0);
        }
        Random random(1);
        for (int change = 0; change < 50; ++change) {
            CHECK(pop_at_play(random.between(-360.0F, 360.0F)) < 0.01);
            animux.update(random.between(0.0F, 0.15F));
        }
    });
}

TEST_CASE("A fade keeps its way round while a clip turns past the opposite side") {
    const Skeleton skeleton = body();
    const Clip turning = turn(skeleton, 150.0F, 210.0F);
    const PlayOptions fade{.mode = PlayMode::hold, .fade = 1.0F};
    const std::size_t layer = GENERATE(0, 1);
    for_each_simd_target([&] {
        Animux animux{ClipSet(skeleton)};
        animux.add_layer();
        animux.play(still(skeleton, 0.0F));
        animux.layer(layer).play(turning, fade);
        CHECK(largest_step(animux, 220) < 3.0);
        CHECK(degrees_between(shown_after(animux, 0.0F), yaw(210.0F)) < 0.05);

        animux.layer(layer).seek(0.0F);
        animux.layer(layer).set_weight(0.0F, 1.0F);
        CHECK(largest_step(animux, 220) < 3.0);
    });
}

TEST_CASE("A lasting blend does not jump as its rotations pass 180 degrees apart") {
    const Skeleton skeleton = body();
    const Clip ahead = still(skeleton, 0.0F);
    const Clip turning = turn(skeleton, 150.0F, 210.0F);
    const PlayOptions hold{.mode = PlayMode::hold};
    const std::string_view kind = GENERATE("line", "layer", "first layer", "additive");
    CAPTURE(kind);
    for_each_simd_target([&] {
        Animux animux{ClipSet(skeleton)};
        if (kind == "line") {
            animux.play(BlendSpace({{ahead, 0}, {turning, 1}}), hold);
            animux.set_parameter(0.5F);
        } else if (kind == "first layer") {
            animux.play(turning, hold);
            animux.layer(0).set_weight(0.5F);
        } else {
            animux.play(ahead);
            animux.add_layer(
                {.mode = kind == "additive" ? LayerMode::additive : LayerMode::replace});
            animux.layer(1).play(turning, hold);
            animux.layer(1).set_weight(0.5F);
        }
        CHECK(largest_step(animux, 400) < 10.0);
        if (kind == "line" || kind == "layer") {  // It ends half way along the short arc.
            CHECK(degrees_between(shown_after(animux, 0.0F), yaw(-75.0F)) < 0.05);
        }
    });
}

TEST_CASE("A plane of rotations far apart does not jump at the edge of a triangle") {
    const Skeleton skeleton = body();
    const BlendSpace space({{still(skeleton, 0.0F), 0, 0},
                            {still(skeleton, 120.0F), 1, 0},
                            {still(skeleton, 240.0F), 0, 1}});
    const float direction = GENERATE(1.0F, -1.0F);
    for_each_simd_target([&] {
        Animux animux{ClipSet(skeleton)};
        animux.play(space);
        const auto shown_at = [&](float y) {
            animux.set_parameter(0.5F, y);
            return shown_after(animux, 0.01F);
        };
        const glm::dquat before = shown_at(0.5F - 1e-4F * direction);
        CHECK(degrees_between(before, shown_at(0.5F + 1e-4F * direction)) < 0.1);
    });
}

TEST_CASE("Fades and blend spaces set out along the short arc, whatever the signs of their keys") {
    const Skeleton skeleton = body();
    const Clip left = still(skeleton, 170.0F);
    const Clip right = still(skeleton, -170.0F);
    for_each_simd_target([&] {
        Animux animux{ClipSet(skeleton)};
        animux.play(left);
        animux.play(right, {.fade = 1.0F});
        CHECK(degrees_between(shown_after(animux, 0.5F), yaw(180.0F)) < 0.05);

        animux.play(still(skeleton, 0.0F));
        animux.set_parameter(0.5F);
        animux.play(BlendSpace({{left, 0, 0}, {right, 1, 0}, {left, 0, 1}}), {.fade = 0.5F});
        CHECK(largest_step(animux, 120) < 5.0);
        CHECK(degrees_between(shown_after(animux, 0.0F), yaw(180.0F)) < 0.05);
    });
}
