// Convex shapes, the collision world and the character controller.

#include <xcore/xcore.hpp>
#include <xgame/xgame.hpp>

#include "compat/check.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <vector>

using namespace compat;
using glm::vec3;

namespace {

constexpr float tolerance = 0.02F;
constexpr float tick_seconds = 1.0F / 60;
constexpr vec3 down{0, -1, 0};

xcore::Transform at(float x, float y, float z) {
    return {{x, y, z}};
}

xgame::Shape ball() {
    return xgame::Shape::sphere(1);
}

// A large triangle at height 0.
xgame::TriangleMesh ground() {
    return {{{-50, 0, -50}, {0, 0, 50}, {50, 0, -50}}, {0, 1, 2}};
}

// Gives the greatest height that it reaches.
float walk_for_a_second(xgame::CharacterController& character, const xgame::CollisionWorld& world,
                        const vec3& velocity) {
    float highest = character.position().y;
    for (int tick = 0; tick < 60; ++tick) {
        character.move(world, velocity, tick_seconds);
        highest = std::max(highest, character.position().y);
    }
    return highest;
}

}  // namespace

TEST_CASE("Shapes are centred and stand along Y") {
    CHECK_CLOSE(ball().bounds(at(5, 0, 0)).upper, vec3(6, 1, 1));
    CHECK_CLOSE(xgame::Shape::box({2, 4, 6}).bounds().upper, vec3(1, 2, 3));
    CHECK_CLOSE(xgame::Shape::capsule(1, 6).support({0, 2, 0}), vec3(0, 3, 0));
    CHECK_CLOSE(xgame::Shape::cylinder(1, 6).support({1, 1, 0}), vec3(1, 3, 0));
    CHECK_CLOSE(xgame::Shape::cone(1, 6).support({1, 1, 0}), vec3(0, 3, 0));
    CHECK_CLOSE(ball().rounded(2).bounds().upper, vec3(3));
    CHECK_REFUSED(xgame::Shape::sphere(-1));
}

TEST_CASE("Shapes are made of points, shapes or a function") {
    const std::vector<vec3> points{{0, 0, 0}, {1, 2, 3}};
    CHECK_CLOSE(xgame::Shape::hull(points).bounds().upper, vec3(1, 2, 3));
    CHECK_CLOSE(xgame::Shape::hull({vec3(-1), vec3(2)}).bounds().lower, vec3(-1));
    CHECK_CLOSE(xgame::Shape::hull(ball(), {}, ball(), at(4, 0, 0)).bounds().upper, vec3(5, 1, 1));
    CHECK_CLOSE(xgame::Shape::difference(ball(), {}, ball(), at(4, 0, 0)).bounds().upper,
                vec3(-2, 2, 2));
    const auto large = [](const vec3& direction) { return direction * 7.0F; };
    CHECK_CLOSE(xgame::Shape::custom(large).bounds().upper, vec3(7));
}

TEST_CASE("Two shapes are apart or overlap") {
    CHECK(xgame::overlaps(ball(), at(1.5F, 0, 0), ball(), {}));
    CHECK(!xgame::overlaps(ball(), at(5, 0, 0), ball(), {}));
    CHECK(!xgame::gap(ball(), at(1.5F, 0, 0), ball(), {}));
    CHECK(!xgame::penetration(ball(), at(5, 0, 0), ball(), {}));

    const auto gap = xgame::gap(ball(), at(5, 0, 0), ball(), {}).value();
    CHECK_CLOSE(gap.normal * gap.distance, vec3(3, 0, 0));
    const auto inside = xgame::penetration(ball(), at(1.5F, 0, 0), ball(), {}).value();
    CHECK_CLOSE(inside.normal * inside.depth, vec3(0.5F, 0, 0));
}

TEST_CASE("Rays and shapes are cast at a shape") {
    const xcore::Ray ray{{0, 5, 0}, {0, -2, 0}};
    const auto hit = xgame::raycast(ray, ball(), {}).value();
    CHECK_CLOSE(hit.distance, 2.0F);
    CHECK_CLOSE(hit.normal, vec3(0, 1, 0));
    CHECK(!xgame::raycast(ray, ball(), {}, 1.5F));
    CHECK_CLOSE(xgame::shapecast(ball(), at(0, 5, 0), down, ball(), {}).value().distance, 3.0F);
    CHECK(!xgame::shapecast(ball(), at(0, 5, 0), down, ball(), {}, 2.5F));
}

TEST_CASE("Triangle meshes come from corners or shapes") {
    const std::vector<std::array<vec3, 3>> corners{{vec3(0), vec3(1, 0, 0), vec3(0, 2, 0)}};
    CHECK_CLOSE(xgame::TriangleMesh(corners).bounds().upper, vec3(1, 2, 0));
    CHECK_CLOSE(xgame::triangulate(xgame::Shape::box(vec3(2))).bounds().upper, vec3(1), tolerance);
    CHECK_CLOSE(xgame::triangulate(ball(), 0.1F).bounds().upper, vec3(1), 0.3F);
}

TEST_CASE("A world holds colliders") {
    xgame::CollisionWorld world;
    const xgame::Collider plain = world.add(ball());
    const xgame::Collider marked =
        world.add(ball(), {.transform = at(1, 2, 3), .layers = 4, .user = 99});
    CHECK((world.layers(plain) == 1 && world.user(marked) == 99));
    world.remove(marked);
    CHECK_REFUSED(world.user(marked));
}

TEST_CASE("Queries see what the filter lets through") {
    const auto field = std::make_shared<xcore::HeightField>(glm::ivec2(2), std::vector(4, -2.0F));
    xgame::CollisionWorld world;
    const xgame::Collider top = world.add(ground());
    const xgame::Collider middle = world.add(field);
    world.add(ground(), {.transform = at(0, -4, 0), .layers = 2});
    world.add(field, {.transform = at(0, -4, 0), .layers = 4});

    const xcore::Ray ray{{0.5F, 5, 0.25F}, down};
    const xgame::CollisionFilter but_the_top{.layers = 1, .ignore = top};
    CHECK((world.raycast(ray).value().collider == top && !world.raycast(ray, 4)));
    CHECK(world.raycast(ray, 99, but_the_top).value().collider == middle);
    CHECK_CLOSE(world.raycast(ray, 99, {.layers = 4}).value().distance, 11.0F);
    CHECK_CLOSE(world.shapecast(ball(), {ray.origin}, down).value().distance, 4.0F);
    CHECK_CLOSE(world.shapecast(ball(), {ray.origin}, down, 99, {2}).value().distance, 8.0F);

    CHECK((world.overlaps(ball(), {}) && !world.overlaps(ball(), {}, but_the_top)));
    std::vector<xgame::Collider> found;
    world.find_overlaps(ball(), {}, found);
    CHECK(found == std::vector{top});
    world.find_overlaps(ball().rounded(9), {}, found, but_the_top);
    CHECK(found == std::vector{middle});
}

TEST_CASE("A character falls, walks and is stopped") {
    xgame::CollisionWorld world;
    const xgame::Collider floor = world.add(ground());
    world.add(xgame::Shape::box(vec3(6)), {at(8, 0, 0)});
    const xgame::CharacterOptions options{.radius = 0.5F,
                                          .height = 2,
                                          .step_height = 0.25F,
                                          .snap_distance = 0.25F,
                                          .max_slope = 0.7F,
                                          .gravity = 20,
                                          .max_fall_speed = 50,
                                          .filter = {}};
    xgame::CharacterController character({0, 1, 0}, options);
    CHECK((!character.grounded() && !character.jump(1)));
    walk_for_a_second(character, world, vec3(0));
    CHECK((character.grounded() && character.floor().value().collider == floor));
    CHECK_CLOSE(character.shape().bounds(character.transform()).upper, vec3(0.5F, 2, 0.5F),
                tolerance);

    walk_for_a_second(character, world, {2, 0, 0});
    CHECK_CLOSE(character.position(), vec3(2, 0, 0), tolerance);
    CHECK_CLOSE(character.velocity(), vec3(2, 0, 0), tolerance);
    character.move_by(world, {4, 0, 0}, tick_seconds);
    CHECK_CLOSE(character.position(), vec3(4.5F, 0, 0), tolerance);
}

TEST_CASE("A character jumps") {
    xgame::CollisionWorld world;
    world.add(ground());
    xgame::CharacterController character;
    character.set_options({.gravity = 20});
    character.teleport({3, 0.1F, 0});
    walk_for_a_second(character, world, vec3(0));
    CHECK(character.jump(1));
    CHECK_CLOSE(walk_for_a_second(character, world, vec3(0)), 1.0F, 0.05F);
    character.set_vertical_speed(10);
    CHECK_CLOSE(walk_for_a_second(character, world, vec3(0)), 2.5F, 0.1F);
    CHECK_CLOSE(character.position().x, 3.0F);
}

TEST_CASE("A character tells what it touched, and a teleported floor leaves it") {
    xgame::CollisionWorld world;
    const xgame::Collider floor = world.add(ground());
    xgame::CharacterController character({0, 0.1F, 0});
    walk_for_a_second(character, world, vec3(0));
    world.teleport(floor, at(1, 0, 0));
    character.move(world, vec3(0), tick_seconds);
    CHECK(character.contacts().size() == 1);
    for (const xgame::CharacterContact& contact : character.contacts()) {
        CHECK(contact.collider == floor);
        CHECK_CLOSE(contact.position, vec3(0), tolerance);
        CHECK_CLOSE(contact.normal, vec3(0, 1, 0), tolerance);
    }
}
