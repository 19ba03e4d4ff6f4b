#include "xanim/reference_pose.hpp"

using namespace xanim;
using namespace test;

namespace {

ClipSet four_clips() {
    Random random(1);
    const Skeleton skeleton = body();
    return ClipSet(skeleton, {random_clip(random, skeleton, "Walk", 1.0F),
                              random_clip(random, skeleton, "Run", 0.75F),
                              random_clip(random, skeleton, "Shoot", 2.0F),
                              random_clip(random, skeleton, "Talk", 1.5F)});
}

PlainPose after(Animux& animux, float seconds) {
    animux.update(seconds);
    return plain(animux.pose());
}

}  // namespace

TEST_CASE("Running legs, a shooting torso and a talking face combine, on every SIMD target") {
    const ClipSet clips = four_clips();
    const JointMask torso = JointMask::below(clips.skeleton(), "Spine0", 2);
    const JointMask face = JointMask::only(clips.skeleton(), "Spine3");
    const auto expected = [&](std::size_t joint) {
        const double weight = 0.8 * torso.weight(joint);
        const PlainJoint shooting = mean({{plain(clips["Run"], 0.4F)[joint], 1.0 - weight},
                                          {plain(clips["Shoot"], 0.8F)[joint], weight}});
        return added(shooting, plain(clips["Talk"], 0.4F)[joint], plain(clips["Talk"], 0.0F)[joint],
                     0.5 * face.weight(joint));
    };
    for_each_simd_target([&] {
        Animux animux(clips);
        animux.play("Run");
        animux.add_layer({.mask = torso, .weight = 0.8F}).play("Shoot", {.speed = 2.0F});
        animux.add_layer({.mask = face, .mode = LayerMode::additive, .weight = 0.5F}).play("Talk");
        animux.update(0.4F);
        CHECK(error_in(animux.pose(), expected) < 2e-6);
        CHECK_NEAR(animux.model_matrices()[12].position(), place_of(animux.pose(), 12), 1e-5F);
    });
}

TEST_CASE("A cross-fade mixes both running clips by the share of it that has passed") {
    const ClipSet clips = four_clips();
    for_each_simd_target([&] {
        Animux animux(clips);
        animux.play("Walk", {.time = 0.2F});
        animux.play("Run", {.fade = 0.4F});
        animux.update(0.1F);
        CHECK(error_in(animux.pose(), [&](std::size_t joint) {
                  return mean({{plain(clips["Walk"], 0.3F)[joint], 0.75},
                               {plain(clips["Run"], 0.1F)[joint], 0.25}});
              }) < 2e-6);
        CHECK(distance(after(animux, 0.4F), plain(clips["Run"], 0.5F)) < 2e-6);

        animux.stop(0.2F);
        animux.update(0.05F);
        CHECK(error_in(animux.pose(), [&](std::size_t joint) {
                  return mean({{plain(clips["Run"], 0.55F)[joint], 0.75},
                               {plain(Pose(clips.skeleton()))[joint], 0.25}});
              }) < 2e-6);
    });
}

TEST_CASE("Fades can be interrupted at any moment and any number of times without a pop") {
    const ClipSet clips = four_clips();
    const LayerMode mode = GENERATE(LayerMode::replace, LayerMode::additive);
    for_each_simd_target([&] {
        Random random(2);
        Animux animux(clips);
        animux.add_layer({JointMask::below(clips.skeleton(), "Spine0", 2), mode, 0.9F});
        double largest_pop = 0.0;
        double largest_step = 0.0;
        for (int change = 0; change < 300; ++change) {
            const PlainPose before = after(animux, random.between(0.0F, 0.08F));
            Layer& layer = animux.layer(random.below(2));
            const float fade = random.between(0.3F, 1.0F);
            if (const std::size_t choice = random.below(5); choice < clips.size()) {
                layer.play(choice, {.time = random.between(0.0F, 1.0F), .fade = fade});
            } else {
                layer.stop(fade);
            }
            largest_pop = std::max(largest_pop, distance(before, after(animux, 0.0F)));
            largest_step = std::max(largest_step, distance(before, after(animux, 0.001F)));
        }
        CHECK(largest_pop < 1e-5);
        CHECK(largest_step < 0.01);

        animux.play("Walk", {.fade = 0.25F});
        animux.layer(1).stop(0.25F);
        CHECK(distance(after(animux, 0.5F), plain(clips["Walk"], 0.5F)) < 2e-6);
    });
}

TEST_CASE("A masked upper body fades over a walk without a pop, and the legs do not change") {
    const ClipSet clips = four_clips();
    for_each_simd_target([&] {
        Animux walker(clips);
        Animux shooter(clips);
        walker.play("Walk");
        shooter.play("Walk");
        PlainPose last = after(shooter, 0.0F);
        Layer& torso = shooter.add_layer({.mask = JointMask::below(clips.skeleton(), "Spine0")});
        torso.play("Shoot", {.mode = PlayMode::once, .fade = 0.3F});
        double largest_step = 0.0;
        double largest_in_legs = 0.0;
        double largest_in_all = 0.0;
        for (int frame = 0; frame < 480; ++frame) {
            const PlainPose walking = after(walker, 0.005F);
            const PlainPose shooting = after(shooter, 0.005F);
            largest_step = std::max(largest_step, distance(shooting, last));
            largest_in_legs = std::max(largest_in_legs,
                                       distance({walking.begin(), walking.begin() + 5}, shooting));
            largest_in_all = std::max(largest_in_all, distance(walking, shooting));
            last = shooting;
        }
        CHECK(largest_step < 0.03);
        CHECK(largest_in_legs == 0.0);
        CHECK(largest_in_all > 0.3);
        CHECK(torso.finished());
        CHECK(distance(plain(walker.pose()), last) == 0.0);
    });
}

TEST_CASE("An additive clip that is equal to its reference changes nothing") {
    const ClipSet clips = four_clips();
    Pose reference(clips.skeleton());
    sample(clips["Talk"], 0.6F, reference);
    for_each_simd_target([&] {
        Animux animux(clips);
        animux.play("Walk");
        animux.add_layer({.mode = LayerMode::additive})
            .play(clips["Talk"].with_reference(reference), {.speed = 0.0F, .time = 0.6F});
        CHECK(distance(after(animux, 0.3F), plain(clips["Walk"], 0.3F)) < 2e-6);
    });
}

TEST_CASE("A layer changes only what its clip has channels for") {
    const ClipSet clips = four_clips();
    const Clip smile(clips.skeleton(),
                     {"Smile", {{8, Property::morph_weight, {{0, {1, 0, 0, 0}}}}}});
    Animux animux(clips);
    animux.play("Walk");
    animux.add_layer().play(smile);
    PlainPose expected = plain(clips["Walk"], 0.3F);
    expected[8].morph = 1.0;
    CHECK(distance(after(animux, 0.3F), expected) == 0.0);

    animux.stop();
    expected = plain(Pose(clips.skeleton()));
    expected[8].morph = 1.0;
    CHECK(distance(after(animux, 0.3F), expected) == 0.0);
}

TEST_CASE("A weight fades evenly, also if asked every frame, and none gives the rest pose") {
    const ClipSet clips = four_clips();
    Animux animux(clips);
    animux.play("Walk");
    for (int frame = 1; frame <= 4; ++frame) {
        animux.set_weight(0.0F, 0.5F);
        animux.update(0.125F);
        CHECK(animux.weight() == Approx(1.0 - 0.25 * frame));
    }
    CHECK(distance(plain(animux.pose()), plain(Pose(clips.skeleton()))) == 0.0);
}

TEST_CASE("Ping-pong goes there and back, pausing stops the clock, and once ends by itself") {
    const ClipSet clips = four_clips();
    Animux animux(clips);
    animux.play("Shoot", {.mode = PlayMode::ping_pong});
    CHECK(distance(after(animux, 2.5F), plain(clips["Shoot"], 1.5F)) == 0.0);
    CHECK(distance(after(animux, 41.75F), plain(clips["Shoot"], 0.25F)) == 0.0);
    animux.set_paused(true);
    CHECK(distance(after(animux, 1.0F), plain(clips["Shoot"], 0.25F)) == 0.0);

    animux.play("Shoot", {.mode = PlayMode::once, .speed = -2.0F});
    CHECK(distance(after(animux, 0.25F), plain(clips["Shoot"], 1.5F)) == 0.0);
    CHECK_FALSE(animux.finished());
    CHECK(distance(after(animux, 0.75F), plain(Pose(clips.skeleton()))) == 0.0);
    CHECK(animux.finished());
    CHECK(animux.clip() == nullptr);
}

TEST_CASE("The pose does not depend on how time is divided, or on how often it is evaluated") {
    const ClipSet clips = four_clips();
    const auto play = [&](int steps) {
        Animux animux(clips);
        animux.play("Walk");
        animux.play("Run", {.fade = 3.0F});
        animux.add_layer().play("Talk", {.mode = PlayMode::once, .fade = 1.0F});
        for (int step = 0; step < steps; ++step) {
            animux.advance(2.0F / static_cast<float>(steps));
        }
        CHECK(animux.revision() == 0);
        animux.evaluate();
        return plain(animux.pose());
    };
    CHECK(distance(play(1), play(128)) < 2e-6);
}

TEST_CASE("Bad layers, fades and weights throw and leave the Animux as it was") {
    const ClipSet clips = four_clips();
    Animux animux(clips);
    animux.play("Walk");
    CHECK_ERROR(animux.add_layer({.mask = JointMask::only(body(), "Hips")}), invalid_argument,
                "another skeleton");
    CHECK_ERROR(animux.add_layer({.weight = NAN}), invalid_argument, "weight");
    CHECK_ERROR(animux.layer(1), not_found, "no layer 1");
    CHECK_ERROR(animux.play("Run", {.fade = -1.0F}), invalid_argument, "fade");
    CHECK_ERROR(animux.play("Run", {.time = NAN}), invalid_argument, "time");
    CHECK_ERROR(animux.stop(NAN), invalid_argument, "fade");
    CHECK_ERROR(animux.set_weight(INFINITY), invalid_argument, "weight");
    CHECK_ERROR(animux.set_speed(NAN), invalid_argument, "speed");
    CHECK_ERROR(animux.set_parameter(0.0F, NAN), invalid_argument, "parameter");
    CHECK_ERROR(animux.set_goal(AimGoal{.joint = 99}), invalid_argument, "99");
    CHECK(distance(after(animux, 0.5F), plain(clips["Walk"], 0.5F)) == 0.0);
}

TEST_CASE("A steady update allocates nothing, with every feature at work") {
    const ClipSet clips = four_clips();
    const auto gait = [&](const char* name) {
        return extract_root_motion(clips[name])
            .with_events({{"A name too long to be inline", 0.5F}});
    };
    Animux animux(clips);
    animux.play(BlendSpace({{gait("Walk"), 0.0F}, {gait("Run"), 1.0F}}));
    Layer& torso = animux.add_layer({.mask = JointMask::below(clips.skeleton(), "Spine0")});
    animux.add_layer({.mode = LayerMode::additive}).play("Talk");
    std::size_t events = 0;
    const auto run = [&] {
        for (int frame = 0; frame < 100; ++frame) {
            const float share = 0.01F * static_cast<float>(frame);
            animux.set_parameter(share);
            torso.play(frame % 2 == 0 ? "Shoot" : "Talk", {.fade = 0.5F});
            animux.set_morph_weight(1, 0, share);
            animux.set_goal(TwoBoneGoal{.joint = 3, .target = {share, 0.5F, 0.0F}});
            animux.set_goal(AimGoal{.joint = 8, .target = {share, 1.0F, 2.0F}});
            animux.set_goal(ChainGoal{.joint = 12, .first = 9, .target = {share, 2.0F, 0.0F}});
            animux.update(0.03F);
            events += animux.events().size();
        }
    };
    run();
    CHECK(count_allocations(run) == 0);
    CHECK(events >= 6);
}
