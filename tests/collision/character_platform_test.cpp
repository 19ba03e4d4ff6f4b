#include "collision/courses.hpp"

using test::add_box;
using test::add_floor;
using test::Course;
using test::skin;
using test::tick;
using xgame::Collider;
using xgame::Shape;

namespace {

void shift(xgame::CollisionWorld& world, Collider collider, const glm::vec3& velocity) {
    xcore::Transform transform = world.transform(collider);
    transform.position += velocity * tick;
    world.set_transform(collider, transform);
}

}  // namespace

TEST_CASE("A character rides a platform in any direction, and can walk on it") {
    const glm::vec3 velocity =
        GENERATE(glm::vec3(3, 0, -2), glm::vec3(0, 30, 0), glm::vec3(1, -30, 0));
    const glm::vec3 walk = GENERATE(glm::vec3(0.0F), glm::vec3(0, 0, 1));
    const Shape deck = Shape::box({4, 0.1F, 4});
    Course course;
    const Collider platform =
        GENERATE(false, true) ? course.world.add(xgame::triangulate(deck)) : course.world.add(deck);
    course.drop_at({0, 1, 0});
    const glm::vec3 start = course.hero.position();
    for (int index = 0; index < 60; ++index) {
        shift(course.world, platform, velocity);
        course.run(walk, 1);
    }
    CHECK_NEAR(course.hero.position() - start, velocity + walk, 1e-3F);
    CHECK_NEAR(course.hero.velocity(), walk, 0.01F);
    CHECK(course.ticks_in_air == 0);
}

TEST_CASE("A character goes round with a turntable and does not creep outwards") {
    Course course;
    const Collider table = course.world.add(Shape::cylinder(3, 1));
    course.drop_at({2, 1, 0});
    for (int index = 1; index <= 600; ++index) {
        const glm::quat turn =
            glm::angleAxis(0.05F * static_cast<float>(index), glm::vec3(0, 1, 0));
        course.world.set_transform(table, {.rotation = turn});
        course.run({}, 1);
        CHECK_NEAR(course.hero.position(), turn * glm::vec3(2, 0.5F + skin, 0), 1e-3F);
    }
}

TEST_CASE("A jump on a moving platform lands where it began") {
    const glm::vec3 velocity =
        GENERATE(glm::vec3(8, 0, 0), glm::vec3(2, 3, 0), glm::vec3(0, -6, 1));
    Course course;
    const Collider platform = add_box(course.world, {-1, -1, -1}, {1, 0, 1});
    course.drop_at({0, 0, 0});
    course.hero.jump(1);
    for (int index = 0; index < 60; ++index) {
        shift(course.world, platform, velocity);
        course.run({}, 1);
    }
    CHECK_NEAR(course.hero.position(), velocity + glm::vec3(0, skin, 0), 1e-3F);
    CHECK(course.ticks_in_air == Approx(2 * std::sqrt(2 / 9.81F) / tick).margin(2));
}

TEST_CASE("A floor that the filter does not see carries nothing") {
    Course course;
    const Collider platform = add_box(course.world, {-1, -1, -1}, {1, 0, 1});
    course.drop_at({0, 0, 0});
    const int way = GENERATE(0, 1, 2);
    if (way == 0) {
        course.world.set_layers(platform, 0);
    } else if (way == 1) {
        course.hero.set_options({.filter = {.layers = 2}});
    } else {
        course.hero.set_options({.filter = {.ignore = platform}});
    }
    shift(course.world, platform, glm::vec3(0, 0, 30) / tick);
    CHECK_NEAR(course.run({}, 60), glm::vec3(0, -9.81F / 2, 0), 1e-3F);
}

TEST_CASE("A jump takes along the speed of a platform, and not a jolt of one tick") {
    const glm::vec3 velocity = GENERATE(glm::vec3(0.0F), glm::vec3(2, 0, 0), glm::vec3(90, 0, 0));
    const glm::vec3 leap = GENERATE(glm::vec3(0, 0, -1), glm::vec3(0, 1, 0), glm::vec3(1, 0, 0));
    const int jump_tick = GENERATE(5, 6);
    Course course;
    const Collider platform = add_box(course.world, {-1, -1, -1}, {1, 0, 1});
    course.drop_at({0, 0, 0});
    for (int index = 0; index < jump_tick + 30; ++index) {
        shift(course.world, platform, index == 5 ? velocity + leap / tick : velocity);
        if (index == jump_tick) {
            REQUIRE(course.hero.jump(1));
        }
        course.run({}, 1);
    }
    const float flight = 30 * tick;
    const float height = std::sqrt(2 * 9.81F) * flight - 9.81F / 2 * flight * flight;
    CHECK_NEAR(course.hero.position() - course.world.transform(platform).position,
               glm::vec3(0, 0.5F + skin + height, 0), 1e-3F);
}

TEST_CASE("A character that a wall holds back from a jolting floor falls straight down") {
    Course course;
    const Collider platform = add_box(course.world, {-1, -1, -1}, {1, 0, 1});
    add_box(course.world, {-0.5F, 1, -1}, {3, 2, 1});
    course.drop_at({-0.9F, 0, 0});
    shift(course.world, platform, glm::vec3(1.5F, 0, 0) / tick);
    course.run({}, 1);
    CHECK_FALSE(course.hero.grounded());
    CHECK_NEAR(course.run({}, 60) * glm::vec3(1, 0, 1), glm::vec3(0.0F), 1e-3F);
}

TEST_CASE("A wall scrapes a character off a platform, and it falls when its floor is removed") {
    Course course;
    const Collider platform = add_box(course.world, {-9, -1, -1}, {1, 0, 1});
    add_box(course.world, {1, 0.1F, -1}, {1.01F, 3, 1});
    course.drop_at({0, 0, 0});
    for (int index = 0; index < 60; ++index) {
        shift(course.world, platform, {5, 0, 0});
        course.run({}, 1);
    }
    CHECK(course.hero.position().x == Approx(0.7F - skin).margin(1e-4));
    course.world.remove(platform);
    CHECK_NEAR(course.run({}, 60), glm::vec3(0, -9.81F / 2, 0), 1e-3F);
}

TEST_CASE("A moving wall pushes a character, but not through another wall") {
    Course course;
    add_floor(course.world);
    add_box(course.world, {2, 0, -9}, {2, 9, 9});
    const Collider piston = add_box(course.world, {-9, 0, -9}, {-1, 9, 9});
    course.drop_at({0, 0, 0});
    for (int index = 1; index <= 175; ++index) {
        shift(course.world, piston, {1, 0, 0});
        course.hero.move(course.world, {}, tick);
        const float pushed = -0.7F + skin + static_cast<float>(index) * tick;
        CHECK_NEAR(course.hero.position(),
                   glm::vec3(glm::clamp(pushed, 0.0F, 1.7F - skin), skin, 0), 1e-3F);
    }
}

TEST_CASE("A floor that is put far away in one tick leaves its rider") {
    const glm::vec3 leap = GENERATE(glm::vec3(500, 0, 0), glm::vec3(0, 500, 0),
                                    glm::vec3(0, -500, 0), glm::vec3(0, 0, -5));
    Course course;
    const Collider platform = add_box(course.world, {-1, -1, -1}, {1, 0, 1});
    course.drop_at({0, 0, 0});
    shift(course.world, platform, leap / tick);
    CHECK_NEAR(course.run({}, 60), glm::vec3(0, -9.81F / 2, 0), 1e-3F);
}

TEST_CASE("A character stays in a cabin of separate colliders that speeds up to 300 m/s") {
    Course course;
    const std::array parts{add_box(course.world, {-1, -0.1F, -1}, {1, 0, 1}),
                           add_box(course.world, {-0.6F, 0, -1}, {-0.5F, 2, 1}),
                           add_box(course.world, {0.5F, 0, -1}, {0.6F, 2, 1})};
    course.drop_at({0, 0, 0});
    for (int index = 1; index <= 60; ++index) {
        for (const Collider part : parts) {
            shift(course.world, part, {5 * index, 0, 0});
        }
        course.run({}, 1);
        REQUIRE(course.hero.position().x ==
                Approx(course.world.transform(parts[0]).position.x).margin(1e-3));
    }
    CHECK(course.ticks_in_air == 0);
}

TEST_CASE("A thin wall pushes a character at any speed, and does not pass through it") {
    const float speed = GENERATE(5.0F, 13.0F, 20.0F, 40.0F, 90.0F);
    const float walk = GENERATE(0.0F, -4.0F);
    const float degrees = GENERATE(0.0F, 25.0F);
    const int kind = GENERATE(0, 1, 2);
    CAPTURE(speed, walk, degrees, kind);
    Course course;
    test::add_slope(course.world, degrees);
    const Shape slab = Shape::box({kind == 2 ? 0.0F : 0.2F, 90, 9});
    const xgame::ColliderOptions options{{{-1.1F, 0, 0}}};
    const Collider wall = kind == 1 ? course.world.add(xgame::triangulate(slab), options)
                                    : course.world.add(slab, options);
    course.drop_at({0, 1, 0});
    for (int index = 0; index < 10; ++index) {
        // A game may move a collider more than once between two moves of a character.
        shift(course.world, wall, {speed, 0, 0});
        shift(course.world, wall, {speed, 0, 0});
        course.run({walk, 0, 0}, 1, 2 * tick);
    }
    const float face = course.world.transform(wall).position.x + (kind == 2 ? 0.0F : 0.1F);
    CHECK(course.hero.position().x == Approx(face + 0.3F + skin).margin(0.01));
    CHECK(course.hero.grounded());
}

TEST_CASE("A fast wall pushes a character no further than another wall, and then stops pushing") {
    Course course;
    add_floor(course.world);
    add_box(course.world, {1, 0, -9}, {1, 9, 9});
    const Collider wall = add_box(course.world, {-0.6F, 0, -9}, {-0.5F, 9, 9});
    course.drop_at({0, 0, 0});
    shift(course.world, wall, glm::vec3(1.6F, 0, 0) / tick);
    course.hero.move(course.world, {}, tick);
    CHECK(course.hero.position().x == Approx(0.7F - skin).margin(1e-3));
    CHECK(course.run({-1, 0, 0}, 60).x == Approx(-1).margin(1e-3));
}

TEST_CASE("A door that swings fast keeps a character in front of it") {
    Course course;
    add_floor(course.world);
    const Collider door = course.world.add(Shape::box({12, 9, 0.05F}));
    course.drop_at({2, 0, -0.5F});
    for (const float angle : {0.4F, 0.8F, 1.2F, 1.6F}) {
        const glm::quat turn = glm::angleAxis(angle, glm::vec3(0, 1, 0));
        course.world.set_transform(door, {.rotation = turn});
        course.run({}, 1, 2 * tick);
        CHECK((glm::inverse(turn) * course.hero.position()).z < -0.3F);
    }
}

TEST_CASE("A wall that is put far away does not push what lies between") {
    Course course;
    add_floor(course.world);
    const Collider wall = add_box(course.world, {-9, 0, -9}, {-8, 9, 9});
    course.drop_at({0, 0, 0});
    shift(course.world, wall, glm::vec3(10, 0, 0) / tick);
    CHECK(course.run({}, 2) == glm::vec3(0.0F));
}

TEST_CASE("A teleported collider neither carries nor pushes, however short its way") {
    Course course;
    const Collider floor = add_floor(course.world);
    const Collider wall = add_box(course.world, {-0.6F, 0, -9}, {-0.5F, 9, 9});
    course.drop_at({0, 0, 0});
    course.world.teleport(floor, {{0.2F, -0.5F, 0}});
    course.world.teleport(wall, {{0.55F, 4.5F, 0}});
    CHECK(course.run({}, 2) == glm::vec3(0.0F));
    shift(course.world, floor, {0, 0, 6});
    CHECK_NEAR(course.run({}, 1), glm::vec3(0, 0, 0.1F), 1e-5F);
    CHECK_ERROR(course.world.teleport({}, {}), invalid_handle, "collider");
}

TEST_CASE("A character that runs round another does not push it") {
    Course course;
    add_floor(course.world);
    xgame::CharacterController runner({-3, 0, GENERATE(0.05F, 0.3F, 0.55F)});
    const Collider body = course.world.add(runner.shape(), {runner.transform()});
    runner.set_options({.filter = {.ignore = body}});
    course.drop_at({0, 0, 0});
    course.hero.set_options(
        {.filter = {.ignore = course.world.add(course.hero.shape(), {course.hero.transform()})}});
    for (int index = 0; index < 40; ++index) {
        runner.move(course.world, {9, 0, 0}, 2 * tick);
        course.world.set_transform(body, runner.transform());
        course.run({}, 1, 2 * tick);
    }
    CHECK(runner.position().x > 3);
    CHECK_NEAR(course.hero.position(), glm::vec3(0, skin, 0), 1e-4F);
}

TEST_CASE("A character placed in the ground comes out on top, at rest") {
    const int ground = GENERATE(0, 1, 2);
    const float depth = GENERATE(0.1F, 0.3F, 0.8F, 1.7F);
    const auto field = test::make_field(21, 0.4F, [](glm::vec3 at) { return at.x * 0.2F; });
    Course course;
    if (ground == 0) {
        course.world.add(field);
    } else if (ground == 1) {
        course.world.add(test::to_mesh(*field));
    } else {
        add_box(course.world, {-9, -9, -9}, {9, 0, 9});
    }
    course.hero.teleport({0, -depth, 0});
    course.run({}, 1);
    // A mesh has no inside, so the nearer side wins.
    if (ground == 1 && depth > 0.9F) {
        CHECK(course.hero.position().y < -1.8F);
    } else {
        CHECK(course.hero.grounded());
        CHECK(glm::length(course.hero.position()) < 0.25F * depth);
        CHECK(course.wander({}) == 0.0F);
    }
}

TEST_CASE("A character follows ground that is edited under it") {
    const auto field = test::make_field(9, 1, [](auto) { return 0.0F; });
    Course course;
    course.world.add(field);
    course.drop_at({0.2F, 0, 0.4F});
    for (const float height : {1.0F, 0.8F, 0.9F}) {
        field->edit({{0, 0}, {9, 9}}, [height](auto) { return height; });
        course.run({}, 1);
        CHECK_NEAR(course.hero.position(), glm::vec3(0.2F, height + skin, 0.4F), 1e-4F);
    }
    CHECK(course.ticks_in_air == 0);
}

TEST_CASE("Characters with colliders of their own block each other") {
    xgame::CollisionWorld world;
    add_floor(world);
    std::array<xgame::CharacterController, 2> people;
    for (std::size_t index = 0; index < 2; ++index) {
        people[index].teleport({index == 0 ? -2 : 2, 0, 0});
        const Collider body = world.add(people[index].shape(), {people[index].transform()});
        people[index].set_options({.filter = {.ignore = body}});
    }
    for (int index = 0; index < 240; ++index) {
        xgame::CharacterController& person = people[index % 2];
        person.move(world, {index % 2 == 0 ? 3 : -3, 0, 0}, tick);
        world.set_transform(person.options().filter.ignore, person.transform());
    }
    CHECK_NEAR(people[1].position() - people[0].position(), glm::vec3(0.6F + skin, 0, 0), 1e-4F);
}
