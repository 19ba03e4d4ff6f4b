#include "yard.hpp"

namespace physics_test {

using xgame::JointKind;

TEST_CASE_METHOD(Yard, "A pendulum has the period of its formula") {
    const float length = 2.0F;
    const float swing = 0.2F;
    const Body bob = physics.add(
        Shape::sphere(0.3F),
        {.transform = {vec3(std::sin(swing), -std::cos(swing), 0) * length}, .angular_damping = 0});
    physics.add_joint(bob, {},
                      {.kind = GENERATE(JointKind::hinge, JointKind::ball),
                       .anchor = vec3(0),
                       .axis = {0, 0, 1}});
    std::vector<float> crossings;
    float reach = 0.0F;
    for (float step = 1; crossings.size() < 4 && step < 1000; ++step) {
        const float before = at(bob).x;
        physics.step(tick);
        reach = crossings.size() < 3 ? 0.0F : glm::max(reach, at(bob).x);
        if (before > 0 && at(bob).x <= 0) {
            crossings.push_back((step + at(bob).x / (before - at(bob).x)) * tick);
        }
    }
    REQUIRE(crossings.size() == 4);
    const float inertia = length * length + 0.4F * 0.3F * 0.3F;
    const float period = 2 * pi * std::sqrt(inertia / (g * length)) * (1 + swing * swing / 16);
    CHECK_THAT((crossings[3] - crossings[0]) / 3, near(period, 0.005));
    CHECK_THAT(reach, near(length * std::sin(swing), 0.01));
    CHECK_THAT(glm::length(at(bob)), near(length, 0.001));
}

TEST_CASE_METHOD(Yard, "A motor turns a door anticlockwise to its limit, and back to the other") {
    const Body door =
        physics.add(Shape::box({1, 2, 0.1F}), {.transform = {{0.5F, 0, 0}}, .mass = 30});
    const xgame::Joint hinge = physics.add_joint(
        door, {}, {.anchor = vec3(0), .limits = glm::vec2(-0.3F, 2.5F), .motor = {1, 200}});
    run(1.0F);
    CHECK_THAT(physics.position(hinge), near(1.0, 0.03));
    CHECK_THAT(at(door).z, near(-0.5 * std::sin(1.0), 0.02));
    run(2.0F);
    CHECK_THAT(physics.position(hinge), near(2.5, 0.01));
    physics.set_motor(hinge, {-2, 200});
    run(2.0F);
    CHECK_THAT(physics.position(hinge), near(-0.3, 0.01));
    CHECK_THAT(at(door).y, near(0, 0.002));
}

TEST_CASE_METHOD(Yard, "A slider's motor has only its force, and stops at the limit") {
    const Body lift = add_crate({0, 0, 0}, 10);
    const xgame::Joint slider = physics.add_joint(
        lift, {},
        {.kind = JointKind::slider, .limits = glm::vec2(-1, 3), .motor = {50, 10 * (g + 2)}});
    run(1.0F);
    CHECK_THAT(physics.velocity(lift).y, near(2.0, 0.01));
    run(2.0F);
    CHECK_THAT(physics.position(slider), near(3.0, 0.005));
    physics.set_motor(slider, {});
    run(3.0F);
    CHECK(glm::distance(at(lift), vec3(0, -1, 0)) < 0.005F);
    CHECK(physics.is_asleep(lift));
}

TEST_CASE_METHOD(Yard, "A ball joint swings no further than it may") {
    const Body arm = physics.add(Shape::box({1, 0.1F, 0.1F}), {.transform = {{0.5F, 0, 0}}});
    physics.add_joint(
        arm, {}, {.kind = JointKind::ball, .anchor = vec3(0), .axis = {1, 0, 0}, .swing = 0.5F});
    run(2.0F);
    CHECK_THAT(at(arm).y, near(-0.5 * std::sin(0.5), 0.005));
}

TEST_CASE_METHOD(Yard, "A fixed joint follows a kinematic body, and goes when that is removed") {
    const Body hand = physics.add(Shape::box(vec3(1)), {.velocity = {1, 0, 0}, .kinematic = true});
    const Body held = add_crate({0.8F, 0, 0});
    const xgame::Joint grip = physics.add_joint(held, hand, {.kind = JointKind::fixed});
    run(2.0F, 2 * tick);
    CHECK(glm::distance(at(held), vec3(2.8F, 0, 0)) < 0.005F);
    physics.set_velocity(hand, vec3(0));
    run(1.0F);
    REQUIRE(physics.is_asleep(held));
    physics.remove(hand);
    CHECK(!physics.contains(grip));
    CHECK_THROWS_AS(physics.remove(grip), xcore::Error);
    run(1.0F);
    CHECK_THAT(at(held).y, near(-g / 2, 0.01));
}

TEST_CASE_METHOD(Yard, "A chain of ten links that is let go stays together") {
    Body last;
    for (int link = 0; link < 10; ++link) {
        const vec3 start(static_cast<float>(link) * 0.4F, 0, 0);
        const Body body =
            physics.add(Shape::box({0.4F, 0.1F, 0.1F}), {.transform = {start + vec3(0.2F, 0, 0)}});
        physics.add_joint(body, last, {.kind = JointKind::ball, .anchor = start});
        last = body;
    }
    float reach = 0.0F;
    for (int step = 0; step < 240; ++step) {
        physics.step(tick);
        reach = glm::max(reach, glm::length(at(last)));
    }
    CHECK(reach < 3.8F * 1.03F);
    CHECK_THROWS_AS(physics.add_joint(last, last), xcore::Error);
    CHECK_THROWS_AS(physics.add_joint(last, {}, {.axis = vec3(0)}), xcore::Error);
    CHECK_THROWS_AS(physics.add_joint(last, {}, {.limits = glm::vec2(0, 90)}), xcore::Error);
}

}  // namespace physics_test
