#include "xanim/reference_pose.hpp"

using namespace xanim;
using namespace test;

namespace {

Skeleton with_targets(std::size_t count) {
    return Skeleton({{.morph_weights = std::vector(count, 0.0F)}});
}

}  // namespace

TEST_CASE("Mesh keyframes go from each frame to the next and round, on every SIMD target") {
    const Skeleton skeleton = with_targets(12);
    MeshKeyframes frames{.name = "Stand", .first_morph = 2};
    for (int frame = 0; frame < 10; ++frame) {
        frames.times.push_back(0.5F * static_cast<float>(frame));
    }
    const Clip clip(skeleton, keyframe_clip(frames));
    CHECK(clip.duration() == 5.0F);
    for_each_simd_target([&] {
        Pose pose(skeleton);
        for (const float place : {0.0F, 0.25F, 5.5F, 8.0F, 9.75F}) {
            sample(clip, place / 2.0F, pose);
            for (std::size_t frame = 0; frame < 10; ++frame) {
                const double away =
                    std::abs(std::remainder(place - static_cast<float>(frame), 10.0));
                CHECK(pose.morph_weights(0)[frame + 2] ==
                      Approx(std::max(1.0 - away, 0.0)).margin(5e-5));
            }
        }
    });
}

TEST_CASE("Two runs of keyframes fade like any clips, and one that does not loop stays") {
    const Skeleton skeleton = with_targets(4);
    Animux animux{ClipSet(skeleton)};
    animux.play(Clip(skeleton, keyframe_clip({.times = {0, 1}})));
    animux.play(Clip(skeleton, keyframe_clip({.times = {0, 1}, .first_morph = 2, .loops = false})),
                {.mode = PlayMode::hold, .fade = 1.0F});
    const auto weights_after = [&](float seconds) {
        animux.update(seconds);
        const std::span weights = animux.pose().morph_weights(0);
        return glm::vec4(weights[0], weights[1], weights[2], weights[3]);
    };
    CHECK_NEAR(weights_after(0.25F), glm::vec4(9, 3, 3, 1) / 16.0F, 5e-5F);
    CHECK_NEAR(weights_after(9.0F), glm::vec4(0, 0, 0, 1), 5e-5F);
}

TEST_CASE("Frame times that are missing, do not rise or outlast the clip are refused") {
    CHECK_ERROR(keyframe_clip({.name = "Jump"}), invalid_argument, "'Jump'");
    CHECK_ERROR(keyframe_clip({.times = {0, 1, 1}}), invalid_argument, "do not rise");
    CHECK_ERROR(keyframe_clip({.times = {0, NAN}}), invalid_argument, "time of a frame");
    CHECK_ERROR(keyframe_clip({.times = {0, 2}, .duration = 1.0F}), invalid_argument, "duration");
}
