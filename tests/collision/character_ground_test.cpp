#include "collision/courses.hpp"

using test::add_box;
using test::add_floor;
using test::add_slope;
using test::Course;
using test::skin;
using test::tick;
using xgame::Floor;
using xgame::Shape;

TEST_CASE("A character stands still on a walkable slope, and knows its floor") {
    const float degrees = GENERATE(0.0F, 20.0F, 50.0F);
    Course course;
    const xgame::Collider slope = add_slope(course.world, degrees);
    course.drop_at({0, 2, 0});
    CHECK(course.hero.position().x == 0.0F);
    CHECK(course.wander({}) == 0.0F);
    CHECK(course.ticks_in_air == 0);
    const Floor floor = course.hero.floor().value_or(Floor{});
    const float angle = glm::radians(degrees);
    CHECK(floor.collider == slope);
    CHECK_NEAR(floor.normal, glm::vec3(-std::sin(angle), std::cos(angle), 0), 1e-5F);
    CHECK(glm::dot(floor.position, floor.normal) == Approx(0).margin(1e-5));
}

TEST_CASE("A character keeps its speed and its heading up, down and across a slope") {
    const glm::vec3 velocity =
        GENERATE(glm::vec3(5, 0, 0), glm::vec3(-5, 0, 0), glm::vec3(3, 9, 4));
    Course course;
    add_slope(course.world, GENERATE(15.0F, 45.0F));
    course.drop_at({0, 1, 0});
    const glm::vec3 moved = course.run(velocity, 60);
    CHECK(glm::length(moved) == Approx(5).margin(1e-3));
    CHECK(moved.z / moved.x == Approx(velocity.z / velocity.x).margin(1e-4));
    CHECK_NEAR(course.hero.velocity(), moved, 1e-3F);
    CHECK(course.ticks_in_air == 0);
}

TEST_CASE("A character slides along a wall with the part of its speed that is along it") {
    Course course;
    add_floor(course.world);
    add_box(course.world, {1, 0, -50}, {2, 3, 50});
    course.drop_at({0, 0, 0});
    CHECK_NEAR(course.run({4, 0, 3}, 120), glm::vec3(0.7F - skin, 0, 6), 1e-3F);
}

namespace {

// Two walls that meet at the origin and open towards -X. A positive `lean` parts their tops.
void add_corner(xgame::CollisionWorld& world, float half_angle, float lean) {
    for (const float side : {-1.0F, 1.0F}) {
        const glm::quat turn = glm::angleAxis(side * half_angle, glm::vec3(0, 1, 0)) *
                               glm::angleAxis(side * lean, glm::vec3(1, 0, 0));
        world.add(Shape::box({80, 9, 0}), {.transform = {.rotation = turn}});
    }
}

}  // namespace

TEST_CASE("Pushed into a corner of any angle, a character comes to rest") {
    const float half_angle = glm::radians(GENERATE(3.0F, 15.0F, 45.0F, 80.0F));
    const float speed = GENERATE(3.0F, 100.0F);
    // Upright, overhanging, and leaning back so that they meet in a line of 60 degrees.
    const std::array leans{0.0F, -0.3F, std::atan(std::sin(half_angle) / std::sqrt(3.0F))};
    const float lean = leans[GENERATE(0, 1, 2)];
    CAPTURE(half_angle, speed, lean);
    Course course;
    add_floor(course.world);
    add_corner(course.world, half_angle, lean);
    course.drop_at({-1.2F / std::sin(half_angle), 0, 0});
    const glm::vec3 push = glm::vec3(1, 0, 0.1F) * speed;
    course.run(push, 500);
    CHECK(course.wander(push) < 1e-5F);
    CHECK(course.hero.position().x < 0.0F);
    CHECK(course.hero.position().x > -1.0F / std::sin(half_angle));
    CHECK(course.hero.position().y == Approx(skin).margin(1e-4));
    CHECK(course.ticks_in_air == 0);
    CHECK(course.run({-1, 0, 0}, 60).x == Approx(-1).margin(1e-3));
}

TEST_CASE("A character walks up a gully whose sides are too steep but whose bed is not") {
    const float half_angle = glm::radians(5.0F);
    const float lean = 0.3F;
    Course course;
    add_floor(course.world);
    add_corner(course.world, half_angle, lean);
    course.drop_at({-5, 0, 0});
    course.run({3, 0, 0}, 120);
    const glm::vec3 moved = course.run({3, 0, 0}, 60);
    CHECK(glm::length(moved) == Approx(3).margin(1e-2));
    CHECK(moved.y / moved.x == Approx(std::sin(half_angle) / std::tan(lean)).margin(1e-3));
    CHECK(course.ticks_in_air == 0);
}

TEST_CASE("A steep slope can be neither walked nor jumped up, and causes no jitter") {
    const float speed = GENERATE(0.5F, 6.0F, 100.0F);
    Course course;
    add_floor(course.world);
    add_slope(course.world, GENERATE(51.0F, 70.0F, 89.0F));
    course.drop_at({-1, 0, 0});
    course.run({speed, 0, 0}, 120);
    CHECK(course.wander({speed, 0, 0}) < 1e-5F);
    CHECK(course.hero.position().y == Approx(skin).margin(1e-4));
    CHECK(course.ticks_in_air == 0);
    for (int index = 0; index < 300; ++index) {
        course.hero.jump(1);
        course.run({speed, 0, 0}, 1);
        REQUIRE(course.hero.position().y < 1.01F);
    }
}

TEST_CASE("A character slides down a steep slope as gravity says") {
    Course course;
    add_slope(course.world, 60);
    course.hero.teleport({0, 0.3F + 2 * skin, 0});
    const float along = 9.81F * std::sin(glm::radians(60.0F)) / 2;
    CHECK(glm::length(course.run({}, 60)) == Approx(along).margin(0.01));
    CHECK(course.ticks_in_air == 60);
}

TEST_CASE("Seams between triangles and between colliders cause no snag") {
    const int ground = GENERATE(0, 1, 2);
    const glm::vec3 velocity =
        GENERATE(glm::vec3(3, 0, 0), glm::vec3(2, 0, 2), glm::vec3(3, 0, -1));
    Course course;
    const auto field = test::make_field(41, 0.5F, [](auto) { return 0.0F; });
    if (ground < 2) {
        ground == 0 ? course.world.add(field) : course.world.add(test::to_mesh(*field));
    }
    for (int index = 0; index < 400; ++index) {
        const glm::vec3 corner = glm::ivec3(index % 20 - 10, 0, index / 20 - 10);
        if (ground == 2) {
            add_box(course.world, corner - glm::vec3(0, 1, 0), corner + glm::vec3(1, 0, 1));
        }
        if (corner.z == -2) {
            add_box(course.world, corner, corner + 1.0F);
            add_box(course.world, corner + glm::vec3(0, 1, 0), corner + glm::vec3(1, 2, 1));
        }
    }
    course.drop_at({-5, 0, velocity.z < 0 ? -0.7F + skin : 0});
    for (int index = 0; index < 200; ++index) {
        CHECK_NEAR(course.run(velocity, 1) / tick, glm::max(velocity, 0.0F), 0.01F);
    }
    CHECK(course.ticks_in_air == 0);
}

TEST_CASE("A character climbs and descends stairs beside a wall and stays grounded") {
    const glm::vec2 step =
        GENERATE(glm::vec2(0.28F, 0.17F), glm::vec2(0.25F, 0.25F), glm::vec2(0.6F, 0.35F));
    const float speed = GENERATE(0.3F, 3.0F, 12.0F);
    const float lean = GENERATE(0.0F, 0.5F);
    const bool as_mesh = GENERATE(false, true);
    CAPTURE(step.x, speed, lean, as_mesh);
    Course course;
    add_floor(course.world);
    add_box(course.world, {-20, 0, 1}, {20, 9, 2});
    for (int index = 0; index < 8; ++index) {
        const Shape slab = Shape::box({20, step.y, 4});
        const glm::vec2 middle = step * static_cast<float>(index) + glm::vec2(10, step.y / 2);
        const xgame::ColliderOptions options{.transform = {{middle, 0}}};
        as_mesh ? course.world.add(xgame::triangulate(slab), options)
                : course.world.add(slab, options);
    }
    course.drop_at({-1, 0, 0.7F - skin});
    const int ticks = static_cast<int>(8 / speed * 30);
    for (const float way : {1.0F, -1.0F}) {
        for (int index = 0; index < ticks + (way < 0 ? ticks / 4 : 0); ++index) {
            const glm::vec3 moved = course.run(glm::vec3(way, 0, lean) * speed, 1, 1.0F / 30);
            REQUIRE(moved.x * way > 0.5F * speed / 30);
            REQUIRE(moved.y * way > -1e-4F);
        }
        CHECK(course.hero.position().y == Approx(skin + (way > 0 ? 8 * step.y : 0)).margin(1e-3));
    }
    CHECK(course.ticks_in_air == 0);
}

TEST_CASE("A character steps over what is no higher than its step, whatever the shape") {
    const float height = GENERATE(0.1F, 0.34F, 0.37F, 0.6F);
    const float speed = GENERATE(0.5F, 8.0F);
    const int kind = GENERATE(0, 1, 2);
    CAPTURE(height, speed, kind);
    const float log = height / 2;
    const std::array shapes{Shape::box({1, height, 9}), Shape::box({0, height, 9}),
                            Shape::box({0, 0, 9}).rounded(log)};
    Course course;
    add_floor(course.world);
    course.world.add(shapes[kind], {.transform = {{0, kind == 2 ? log : height / 2, 0}}});
    course.drop_at({-2, 0, 0});
    course.run({speed, 0, 0}, static_cast<int>(300 / speed));
    CHECK((course.hero.position().x > 1) == (height < 0.35F));
    CHECK(course.hero.position().y == Approx(skin).margin(1e-4));
    CHECK(course.ticks_in_air == 0);
}

TEST_CASE("A low ceiling keeps a character off a step until it crouches") {
    Course course;
    add_floor(course.world);
    add_box(course.world, {0, 0, -5}, {9, 0.3F, 5});
    add_box(course.world, {-5, 1.9F, -5}, {9, 3, 5});
    course.drop_at({-1, 0, 0});
    course.run({2, 0, 0}, 90);
    CHECK(course.hero.position().x < 0);
    CHECK(course.wander({2, 0, 0}) < 1e-5F);
    course.hero.set_options({.height = 1.2F});
    CHECK(course.run({2, 0, 0}, 60).x > 1.5F);
}

TEST_CASE("A character snaps down a small drop and falls down a large one") {
    const float drop = GENERATE(0.3F, 0.45F, 3.0F);
    Course course;
    add_floor(course.world);
    add_box(course.world, {-5, 0, -5}, {0, drop, 5});
    course.drop_at({-1, drop, 0});
    CHECK(course.run({GENERATE(1.0F, 6.0F), 0, 0}, 180).y == Approx(-drop).margin(1e-4));
    CHECK((course.ticks_in_air == 0) == (drop < 0.35F));
}

TEST_CASE("Placed between two steep slopes a character can still move and jump") {
    Course course;
    add_slope(course.world, GENERATE(55.0F, 80.0F));
    add_slope(course.world, -65);
    course.drop_at({0.1F, 3, 0});
    CHECK(course.wander({}) < 1e-5F);
    CHECK(course.wander({3, 0, 0}) < 1e-5F);
    CHECK_NEAR(course.run({1, 0, 2}, 60), glm::vec3(0, 0, 2), 1e-3F);
    CHECK(course.ticks_in_air == 0);
    CHECK(course.hero.jump(1));
    CHECK(course.run({}, 27).y == Approx(1).margin(0.01));
}

TEST_CASE("A jump follows its parabola at any tick rate, and a ceiling ends it") {
    const int rate = GENERATE(20, 60, 240);
    const float seconds = 1.0F / static_cast<float>(rate);
    Course course;
    add_floor(course.world);
    course.hero.set_options({.gravity = 10});
    course.drop_at({0, 0, 0});
    CHECK(course.hero.jump(1.25F));
    CHECK_NEAR(course.run({4, 0, 0}, rate / 2, seconds), glm::vec3(2, 1.25F, 0), 1e-4F);
    CHECK_FALSE(course.hero.jump(1));
    course.run({}, rate / 2 + 1, seconds);
    CHECK(course.hero.grounded());

    add_box(course.world, {-9, 2, -9}, {9, 3, 9});
    course.hero.set_vertical_speed(20);
    course.run({}, rate * 3 / 10, seconds);
    CHECK(course.hero.grounded());
}

TEST_CASE("At 100 m/s a character passes through neither a thin wall nor a thin floor") {
    const float seconds = GENERATE(1.0F / 60, 0.1F, 5.0F);
    Course course;
    course.world.add(Shape::box({999, 0, 999}));
    course.world.add(xgame::TriangleMesh({{9, -9, -99}, {9, -9, 99}, {9, 99, 0}}, {0, 1, 2}));
    course.hero = xgame::CharacterController({0, 30, 0}, {.max_fall_speed = 100});
    course.hero.set_vertical_speed(-100);
    course.run({100, 0, 0}, 60, seconds);
    CHECK_NEAR(course.hero.position(), glm::vec3(8.7F - skin, skin, 0), 1e-4F);
}

TEST_CASE("Root motion moves a character as the same velocity would, 5 km out too") {
    Course course;
    add_slope(course.world, 20, {5000, 0, 0});
    course.drop_at({5000, 1, 0});
    xgame::CharacterController twin = course.hero;
    for (int index = 0; index < 600; ++index) {
        twin.move_by(course.world, glm::vec3(0.01F, 0, 0) * tick, tick);
    }
    CHECK(glm::length(course.run({0.01F, 0, 0}, 600)) == Approx(0.1F).margin(1e-3));
    CHECK_NEAR(twin.position(), course.hero.position(), 1e-3F);
}

TEST_CASE("Bad options and moves throw and leave the character as it was") {
    Course course;
    xgame::CharacterController& hero = course.hero;
    CHECK_ERROR(xgame::CharacterController({NAN, 0, 0}), invalid_argument, "feet");
    CHECK_ERROR(hero.set_options({.radius = -1}), invalid_argument, "radius");
    CHECK_ERROR(hero.set_options({.radius = 0}), invalid_argument, "radius");
    CHECK_ERROR(hero.set_options({.height = 0.5F}), invalid_argument, "twice the radius");
    CHECK_ERROR(hero.set_options({.max_slope = 45}), invalid_argument, "radians");
    CHECK_ERROR(hero.set_options({.gravity = NAN}), invalid_argument, "gravity");
    CHECK_ERROR(hero.move(course.world, {NAN, 0, 0}, tick), invalid_argument, "velocity");
    CHECK_ERROR(hero.move_by(course.world, {}, -1), invalid_argument, "time step");
    CHECK_ERROR(hero.jump(-1), invalid_argument, "jump");
    CHECK_ERROR(hero.set_vertical_speed(INFINITY), invalid_argument, "speed");
    hero.move(course.world, {1, 0, 0}, 0);
    CHECK(hero.position() == glm::vec3(0.0F));
    CHECK(hero.options().radius == 0.3F);
}
