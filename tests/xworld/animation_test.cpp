#include "kit.hpp"

namespace kit {

TEST_CASE("A clip that is played once sends its events, and gives way to the loop before it") {
    World world;
    std::string log;
    record(world, log);
    put_model(world);
    const Object hero = world.objects.spawn(Transform{}, Model{"model"}, Animation{});
    auto& animation = world.objects.get<Animation>(hero);
    animation.play("Walk");
    run(world, 80);
    animation.play("Walk");
    CHECK(animation.time == 0.25F);
    CHECK(std::exchange(log, "") == "1: left\n1: right\n1: left\n");

    animation.play("Attack", {.mode = PlayMode::once, .fade = 0.25F});
    run(world, 4);
    const auto parts = weighted_clips(animation, *world.assets.load<xcore::ModelOutline>("model"));
    CHECK((parts[0].clip == 1 && parts[0].weight == 0.75F));
    CHECK((parts[1].clip == 2 && parts[1].weight == 0.25F && parts[1].time == 4 * step));
    run(world, 28);
    CHECK(std::exchange(log, "") == "1: hit\n1: Attack ends\n");
    CHECK(animation.clip == "Walk");

    animation.play("Attack", {.mode = PlayMode::hold, .speed = -2});
    run(world, 40);
    CHECK(std::exchange(log, "") == "1: hit\n1: Attack ends\n");
    CHECK((animation.finished && animation.time == 0.0F));

    const test::LogCapture warnings;
    animation.play_once("Atack");
    run(world, 1);
    CHECK(log == "1: Atack ends\n");
    CHECK_THAT(warnings.text(), CONTAINS_TEXT("Attack"));
}

TEST_CASE("A character blends its idle and walk clips by its speed without being told") {
    World world;
    put_model(world);
    add_floor(world);
    const Object hero = world.objects.spawn(Transform{}, Character{.velocity = {0.75F, 0, 0}},
                                            Model{"model"}, Animation{});
    run(world, 128);
    const auto& animation = world.objects.get<Animation>(hero);
    const auto parts = weighted_clips(animation, *world.assets.load<xcore::ModelOutline>("model"));
    CHECK((parts[0].clip == 0 && parts[1].clip == 1));
    CHECK(parts[1].weight == Approx(0.5).margin(1e-3));
    CHECK(parts[0].time == Approx(2 * parts[1].time));
}

TEST_CASE("A further layer keeps its own time through a save, and then gives way") {
    World world;
    put_model(world);
    std::string log;
    record(world, log);
    Animation animation;
    animation.play("Rig|Idle");
    animation.layers.emplace_back().play_once("Attack");
    world.objects.spawn(Name{"hero"}, Transform{}, Model{"model"}, animation);
    run(world, 8);
    load_from_bytes(world, save_to_bytes(world));
    run(world, 56);
    CHECK(log == "1: hit\n1: Attack ends\n");
    const auto& now = world.objects.get<const Animation>(world.get("hero"));
    CHECK(now.time == 1.0F);
    CHECK(now.layers.at(0).clip.empty());
    CHECK(now.layers.at(0).fade_left == 0.0F);
}

}  // namespace kit
