// Convex shapes, the collision world and the character controller.

#include <xcore/geometry/height_field.hpp>
#include <xcore/geometry/ray.hpp>
#include <xcore/geometry/transform.hpp>
#include <xgame/collision/character_controller.hpp>
#include <xgame/collision/collision_world.hpp>
#include <xgame/collision/queries.hpp>
#include <xgame/collision/shape.hpp>
#include <xgame/collision/triangle_mesh.hpp>

#include "../check.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <utility>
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

CASE(shapes_are_centred_and_stand_along_y) {
    static_assert(xgame::max_collision_extent >= 1e9F);
    CHECK_CLOSE(xgame::Shape().bounds().upper, vec3(0));
    CHECK_CLOSE(ball().bounds(at(5, 0, 0)).upper, vec3(6, 1, 1));
    CHECK_CLOSE(xgame::Shape::box({2, 4, 6}).bounds().upper, vec3(1, 2, 3));
    CHECK_CLOSE(xgame::Shape::capsule(1, 6).support({0, 2, 0}), vec3(0, 3, 0));
    CHECK_CLOSE(xgame::Shape::cylinder(1, 6).support({1, 1, 0}), vec3(1, 3, 0));
    CHECK_CLOSE(xgame::Shape::cone(1, 6).support({1, 1, 0}), vec3(0, 3, 0));
    CHECK_CLOSE(ball().rounded(2).bounds().upper, vec3(3));
    CHECK_THROWS(xgame::Shape::sphere(-1));
}

CASE(shapes_are_made_of_points_shapes_or_a_function) {
    const std::vector<vec3> points{{0, 0, 0}, {1, 2, 3}};
    CHECK_CLOSE(xgame::Shape::hull(points).bounds().upper, vec3(1, 2, 3));
    CHECK_CLOSE(xgame::Shape::hull({vec3(-1), vec3(2)}).bounds().lower, vec3(-1));
    CHECK_CLOSE(xgame::Shape::hull(ball(), {}, ball(), at(4, 0, 0)).bounds().upper, vec3(5, 1, 1));
    CHECK_CLOSE(xgame::Shape::difference(ball(), {}, ball(), at(4, 0, 0)).bounds().upper,
                vec3(-2, 2, 2));
    const xgame::Shape::Support large = [](const vec3& direction) { return direction * 7.0F; };
    CHECK_CLOSE(xgame::Shape::custom(large).bounds().upper, vec3(7));
}

CASE(two_shapes_are_apart_or_overlap) {
    CHECK(xgame::overlaps(ball(), at(1.5F, 0, 0), ball(), {}));
    CHECK(!xgame::overlaps(ball(), at(5, 0, 0), ball(), {}));
    CHECK(!xgame::gap(ball(), at(1.5F, 0, 0), ball(), {}));
    CHECK(!xgame::penetration(ball(), at(5, 0, 0), ball(), {}));

    const xgame::Gap apart{
        .distance = 3, .normal = {1, 0, 0}, .on_first = {4, 0, 0}, .on_second = {1, 0, 0}};
    const xgame::Gap gap = xgame::gap(ball(), at(5, 0, 0), ball(), {}).value();
    CHECK_CLOSE(gap.distance, apart.distance);
    CHECK_CLOSE(gap.normal, apart.normal);
    CHECK_CLOSE(gap.on_first, apart.on_first);
    CHECK_CLOSE(gap.on_second, apart.on_second);

    const xgame::Penetration inside{
        .depth = 0.5F, .normal = {1, 0, 0}, .on_first = {0.5F, 0, 0}, .on_second = {1, 0, 0}};
    const xgame::Penetration found = xgame::penetration(ball(), at(1.5F, 0, 0), ball(), {}).value();
    CHECK_CLOSE(found.depth, inside.depth);
    CHECK_CLOSE(found.normal, inside.normal);
    CHECK_CLOSE(found.on_first, inside.on_first);
    CHECK_CLOSE(found.on_second, inside.on_second);
}

CASE(rays_and_shapes_are_cast_at_a_shape) {
    const xcore::Ray ray{{0, 5, 0}, {0, -2, 0}};
    const xgame::Hit expected{.distance = 2, .position = {0, 1, 0}, .normal = {0, 1, 0}};
    const xgame::Hit hit = xgame::raycast(ray, ball(), {}).value();
    CHECK_CLOSE(hit.distance, expected.distance);
    CHECK_CLOSE(hit.position, expected.position);
    CHECK_CLOSE(hit.normal, expected.normal);
    CHECK(!xgame::raycast(ray, ball(), {}, 1.5F));
    CHECK_CLOSE(xgame::shapecast(ball(), at(0, 5, 0), down, ball(), {}).value().distance, 3.0F);
    CHECK(!xgame::shapecast(ball(), at(0, 5, 0), down, ball(), {}, 2.5F));
}

CASE(triangle_meshes_come_from_indices_corners_or_shapes) {
    xgame::TriangleMesh mesh = ground();
    CHECK(mesh.positions().size() == 3 && mesh.indices().size() == 3);
    const std::vector<std::array<vec3, 3>> corners{{vec3(0), vec3(1, 0, 0), vec3(0, 2, 0)}};
    mesh = xgame::TriangleMesh(corners);
    CHECK_CLOSE(xgame::TriangleMesh(mesh).bounds().upper, vec3(1, 2, 0));
    CHECK_CLOSE(xgame::triangulate(xgame::Shape::box(vec3(2))).bounds().upper, vec3(1), tolerance);
    CHECK_CLOSE(xgame::triangulate(ball(), 0.1F).bounds().upper, vec3(1), 0.3F);
    CHECK_THROWS(xgame::TriangleMesh({vec3(0)}, {0, 1, 2}));
}

CASE(a_world_holds_colliders) {
    xgame::CollisionWorld world;
    const xgame::Collider plain = world.add(ball());
    const xgame::Collider marked = world.add(
        ball(), xgame::ColliderOptions{.transform = at(1, 2, 3), .layers = 4, .user = 99});
    xgame::CollisionWorld moved(std::move(world));
    world = std::move(moved);
    CHECK(world.layers(plain) == 1 && world.layers(marked) == 4 && world.user(marked) == 99);
    world.set_transform(plain, world.transform(marked));
    world.set_layers(plain, 2);
    CHECK(world.transform(plain).position == vec3(1, 2, 3) && world.layers(plain) == 2);
    world.remove(marked);
    CHECK(world.size() == 1 && world.contains(plain) && !world.contains(marked));
    CHECK_FAILS(invalid_handle, world.user(marked));
}

CASE(queries_see_what_the_filter_lets_through) {
    const auto field = std::make_shared<xcore::HeightField>(glm::ivec2(2), std::vector(4, -2.0F));
    xgame::CollisionWorld world;
    const xgame::Collider top = world.add(ground());
    const xgame::Collider middle = world.add(field);
    world.add(ground(), {.transform = at(0, -4, 0), .layers = 2});
    world.add(field, {.transform = at(0, -4, 0), .layers = 4});

    const xcore::Ray ray{{0.5F, 5, 0.25F}, down};
    const xgame::CollisionFilter but_the_top{.layers = 1, .ignore = top};
    const xgame::ColliderHit hit = world.raycast(ray).value();
    const xgame::Hit& plain_hit = hit;
    CHECK(hit.collider == top && !world.raycast(ray, 4));
    CHECK_CLOSE(plain_hit.distance, 5.0F);
    CHECK(world.raycast(ray, 99, but_the_top).value().collider == middle);
    CHECK_CLOSE(world.raycast(ray, 99, {.layers = 4}).value().distance, 11.0F);
    CHECK_CLOSE(world.shapecast(ball(), {ray.origin}, down).value().distance, 4.0F);
    CHECK_CLOSE(world.shapecast(ball(), {ray.origin}, down, 99, {2}).value().distance, 8.0F);

    CHECK(world.overlaps(ball(), {}) && !world.overlaps(ball(), {}, but_the_top));
    std::vector<xgame::Collider> found;
    world.find_overlaps(ball(), {}, found);
    CHECK(found == std::vector{top});
    world.find_overlaps(ball().rounded(9), {}, found, but_the_top);
    CHECK(found == std::vector{middle});
}

CASE(a_character_falls_walks_and_is_stopped) {
    xgame::CollisionWorld world;
    const xgame::Floor expected{
        .collider = world.add(ground()), .position = vec3(0), .normal = {0, 1, 0}};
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
    CHECK(!character.grounded() && !character.jump(1));
    walk_for_a_second(character, world, vec3(0));
    CHECK(character.grounded() && character.floor().value().collider == expected.collider);
    CHECK_CLOSE(character.floor().value().position, expected.position, tolerance);
    CHECK_CLOSE(character.floor().value().normal, expected.normal, tolerance);
    CHECK_CLOSE(character.shape().bounds(character.transform()).upper, vec3(0.5F, 2, 0.5F),
                tolerance);

    walk_for_a_second(character, world, {2, 0, 0});
    CHECK_CLOSE(character.position(), vec3(2, 0, 0), tolerance);
    CHECK_CLOSE(character.velocity(), vec3(2, 0, 0), tolerance);
    character.move_by(world, {4, 0, 0}, tick_seconds);
    CHECK_CLOSE(character.position(), vec3(4.5F, 0, 0), tolerance);
}

CASE(a_character_jumps) {
    xgame::CollisionWorld world;
    world.add(ground());
    xgame::CharacterController character;
    CHECK(character.position() == vec3(0));
    character.set_options({.gravity = 20});
    character.teleport({3, 0.1F, 0});
    walk_for_a_second(character, world, vec3(0));
    CHECK(character.options().gravity == 20.0F && character.jump(1));
    CHECK_CLOSE(walk_for_a_second(character, world, vec3(0)), 1.0F, 0.05F);
    character.set_vertical_speed(10);
    CHECK_CLOSE(walk_for_a_second(character, world, vec3(0)), 2.5F, 0.1F);
    CHECK_CLOSE(character.position().x, 3.0F);
}
