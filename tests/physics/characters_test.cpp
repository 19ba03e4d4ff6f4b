#include "yard.hpp"

#include <xgame/collision/character_controller.hpp>

namespace physics_test {
namespace {

struct Walker : Yard {
    Walker() {
        add_ground();
        hero.set_options({.filter = {.ignore = capsule}});
    }

    void walk(const vec3& velocity, float seconds, float step = tick) {
        for (long left = std::lround(seconds / step); left > 0; --left) {
            hero.move(solids, velocity, step);
            solids.set_transform(capsule, hero.transform());
            physics.push_with(capsule, velocity);
            physics.step(step);
        }
    }

    xgame::CharacterController hero;
    xgame::Collider capsule = solids.add(hero.shape(), {hero.transform()});
};

}  // namespace

TEST_CASE_METHOD(Walker, "A character pushes a crate along, unless friction beats its strength") {
    const float mass = GENERATE(1.0F, 20.0F, 200.0F);
    const Body crate = physics.add(
        Shape::box({1, 0.8F, 1}), {.transform = {{1.5F, 0.4F, 0}}, .mass = mass, .friction = 0.5F});
    run(1.0F);
    walk({2, 0, 0}, 3.0F, GENERATE(1.0F / 60, 1.0F / 30));
    CAPTURE(mass);
    if (mass * g * 0.5F < 500.0F) {
        CHECK_THAT(physics.velocity(crate).x, near(2.0, 0.15));
        CHECK_THAT(hero.position().x, near(6.0, 0.15));
    } else {
        CHECK_THAT(at(crate).x, near(1.5, 0.1));
    }
    CHECK_THAT(at(crate).x - hero.position().x, near(0.8, 0.08));
    CHECK_THAT(at(crate).y, near(0.4, 0.005));
}

TEST_CASE_METHOD(Walker, "A boulder pushes a character aside, and a football bounces off it") {
    const float mass = GENERATE(0.4F, 2000.0F);
    const Body ball = physics.add(Shape::sphere(0.9F), {.transform = {{-3, 1.0F, 0}},
                                                        .mass = mass,
                                                        .bounce = mass < 1 ? 0.5F : 0.0F,
                                                        .gravity_scale = 0,
                                                        .velocity = {4, 0, 0}});
    walk({0, 0, 0}, 1.5F, GENERATE(1.0F / 60, 1.0F / 30));
    if (mass < 1) {
        CHECK_THAT(physics.velocity(ball).x, near(-2.0, 0.1));
        CHECK(hero.position().x < 0.1F);
    } else {
        // They share the momentum, and then the character brakes with its strength for a second.
        // The controller follows a tick late, so it may take its share twice.
        CHECK(physics.velocity(ball).x < (8000 - 500 * 0.95F) / 2080);
        CHECK(physics.velocity(ball).x > (8000 - 500 * 1.05F) / 2160 - 0.1F);
        CHECK_THAT(hero.position().x - at(ball).x, near(1.2, 0.15));
    }
}

TEST_CASE_METHOD(Walker, "A character rides on a body, and its weight tips a seesaw") {
    const Body plank =
        physics.add(Shape::box({4, 0.1F, 1}), {.transform = {{0, 0.4F, 0}}, .mass = 20});
    hero.teleport({1.5F, 0.46F, 0});
    solids.teleport(capsule, hero.transform());
    if (GENERATE(false, true)) {
        physics.add_joint(plank, {},
                          {.kind = xgame::JointKind::slider, .axis = {0, 0, 1}, .motor = {1, 900}});
        walk({0, 0, 0}, 3.0F);
        CHECK(glm::distance(hero.position(), vec3(1.5F, 0.452F, 3)) < 0.08F);
    } else {
        const xgame::Joint pivot = physics.add_joint(plank, {}, {.axis = {0, 0, 1}});
        walk({0, 0, 0}, 3.0F);
        CHECK_THAT(physics.position(pivot), near(-std::asin(0.35 / 2), 0.005));
        CHECK(physics.is_asleep(plank));
    }
    CHECK(physics.body_of(hero.floor().value_or(xgame::Floor{}).collider) == plank);
}

TEST_CASE_METHOD(Walker, "A character walks through a hinged door") {
    const Body door =
        physics.add(Shape::box({0.08F, 2, 1.2F}), {.transform = {{2, 1.05F, 0}}, .mass = 30});
    const xgame::Joint hinge = physics.add_joint(
        door, {}, {.anchor = vec3(2, 1, -0.6F), .limits = glm::vec2(-1.8F, 1.8F), .motor = {0, 3}});
    run(1.0F);
    walk({2, 0, 0}, 3.0F);
    CHECK(hero.position().x > 5.5F);
    CHECK(physics.position(hinge) > 1.0F);
}

}  // namespace physics_test
