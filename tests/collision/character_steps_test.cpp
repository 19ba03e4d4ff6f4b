// What a character takes for a step, and what for a wall.

#include "collision/kit.hpp"

using test::add_box;
using test::add_floor;
using test::Course;
using test::skin;
using test::tick;
using xgame::Shape;

namespace {

// Four long steps that rise along +X from the origin.
void add_wide_stairs(xgame::CollisionWorld& world, float rise) {
    for (const float count : {0.0F, 1.0F, 2.0F, 3.0F}) {
        add_box(world, {0.3F * count, 0, -150}, {9, rise * (count + 1), 150});
    }
}

}  // namespace

TEST_CASE("A character climbs stairs at any angle to their edge") {
    const float angle = glm::radians(GENERATE(1.0F, 3.0F, 8.0F, 45.0F));
    const float rise = GENERATE(0.18F, 0.35F);
    const float speed = GENERATE(3.0F, 12.0F);
    CAPTURE(angle, rise, speed);
    Course course;
    add_floor(course.world);
    add_wide_stairs(course.world, rise);
    course.drop_at({-0.35F, 0, -50});
    const glm::vec3 velocity = glm::vec3(std::sin(angle), 0, std::cos(angle)) * speed;
    course.run(velocity, static_cast<int>(1.8F / velocity.x * 30), 1.0F / 30);
    CHECK(course.hero.position().y == Approx(4 * rise + skin).margin(1e-3));
    CHECK(course.ticks_in_air == 0);
}

TEST_CASE("The velocity on stairs is the walking speed, up and down") {
    const float rise = GENERATE(0.18F, 0.35F);
    const float seconds = GENERATE(1.0F / 30, 1.0F / 144);
    CAPTURE(rise, seconds);
    Course course;
    add_floor(course.world);
    course.world.add(test::make_stairs(rise, 0.4F, GENERATE(0.0F, 0.03F)));
    course.drop_at({0, 0, 4.5F});
    for (const float way : {-1.0F, 1.0F}) {
        for (int index = 0; index < static_cast<int>(2.5F / seconds); ++index) {
            course.run({0, 0, 1.5F * way}, 1, seconds);
            REQUIRE(glm::length(course.hero.velocity()) == Approx(1.5).margin(0.15));
        }
        CHECK((course.hero.position().y > 6 * rise) == (way < 0));
    }
}

TEST_CASE("A round or bevelled obstacle is a step if its top is low enough, at any speed") {
    const float top = GENERATE(0.25F, 0.345F, 0.36F, 0.45F);
    const float speed = GENERATE(0.5F, 3.0F, 12.0F);
    const float slant = GENERATE(0.0F, 1.0F);
    const int kind = GENERATE(0, 1, 2, 3);
    CAPTURE(top, speed, slant, kind);
    Course course;
    add_floor(course.world);
    const glm::quat lying = glm::angleAxis(glm::radians(90.0F), glm::vec3(1, 0, 0));
    const Shape half_buried = Shape::cylinder(top, 30);
    if (kind == 0) {
        course.world.add(half_buried, {{.rotation = lying}});
    } else if (kind == 1) {
        course.world.add(xgame::triangulate(half_buried, 0.003F), {{.rotation = lying}});
    } else if (kind == 2) {
        course.world.add(Shape::capsule(top / 2, 30), {{{0, top / 2, 0}, lying}});
    } else {
        course.world.add(test::KitPiece().block({-0.5F, -1, -9}, {0.5F, top, 9}, 0.1F).mesh());
    }
    course.drop_at({-0.9F, 0, 0});
    course.run(glm::vec3(1, 0, slant) * speed, static_cast<int>(75 / speed), 1.0F / 30);
    CHECK((course.hero.position().x > 0) == (top < 0.35F));
    CHECK(course.hero.position().y == Approx(skin).margin(1e-4));
    CHECK(course.ticks_in_air == 0);
}

TEST_CASE("A character steps on to a ramp that begins with a kerb") {
    const float kerb = GENERATE(0.15F, 0.33F, 0.4F);
    const float slope = std::tan(glm::radians(GENERATE(5.0F, 30.0F, 45.0F)));
    const float speed = GENERATE(1.0F, 8.0F);
    CAPTURE(kerb, slope, speed);
    Course course;
    add_floor(course.world);
    std::vector<glm::vec3> corners;
    for (const float z : {-2.0F, 2.0F}) {
        corners.insert(corners.end(), {{0, 0, z}, {0, kerb, z}, {9, kerb + 9 * slope, z}});
    }
    course.world.add(Shape::hull(corners));
    course.drop_at({-1, 0, 0});
    course.run({speed, 0, 0}, static_cast<int>(4 / speed / tick));
    CHECK((course.hero.position().x > 1) == (kerb < 0.35F));
}

TEST_CASE("A character that hugs a wall climbs a step that meets the wall aslant") {
    const float degrees = GENERATE(-45.0F, -20.0F, 20.0F, 45.0F);
    const float depth = GENERATE(0.05F, 2.0F);
    CAPTURE(degrees, depth);
    Course course;
    add_floor(course.world);
    add_box(course.world, {-9, 0, 0}, {9, 3, 1});
    const glm::quat turn = glm::angleAxis(glm::radians(degrees), glm::vec3(0, 1, 0));
    course.world.add(Shape::box({depth, 0.5F, 20}), {{.rotation = turn}});
    course.drop_at({-3, 0, -0.35F});
    course.run({3, 0, 1}, 150);
    CHECK(course.hero.position().x > 3.5F);
}

TEST_CASE("A character steps up across a gap that is narrower than itself") {
    Course course;
    add_box(course.world, {-9, -9, -2}, {0, 0, 2});
    add_box(course.world, {GENERATE(0.05F, 0.2F, 0.3F), -9, -2}, {9, 0.25F, 2});
    course.drop_at({-1, 0, 0});
    course.run({1.5F, 0, 0}, 120);
    CHECK(course.hero.position().y == Approx(0.25F + skin).margin(1e-4));
}
