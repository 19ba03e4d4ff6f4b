// Seeded walks through geometry that no level designer would make.

#include "collision/courses.hpp"

using test::Course;
using xgame::Shape;

namespace {

constexpr float arena = 7.0F;

void add_rubble(xgame::CollisionWorld& world, test::Random& random) {
    for (int index = 0; index < 70; ++index) {
        const glm::vec3 size = random.vector(0.05F, 2.5F);
        const std::array points{random.vector(-2, 2), random.vector(-2, 2), random.vector(-2, 2),
                                random.vector(-2, 2)};
        const std::array shapes{Shape::box(size),
                                Shape::box({size.x, 0, size.z}),
                                Shape::sphere(size.x / 2),
                                Shape::cylinder(size.x / 2, size.y),
                                Shape::cone(size.x / 2, size.y),
                                Shape::hull(points)};
        const glm::vec3 place = random.vector(-arena, arena) * glm::vec3(1, 0.15F, 1);
        const glm::quat turn = index % 3 == 0 ? xcore::no_rotation : random.rotation();
        world.add(shapes[random.below(shapes.size())], {.transform = {place, turn}});
    }
}

// Slivers 200 m long, and triangles that are lines or points.
void add_slivers(xgame::CollisionWorld& world, test::Random& random) {
    std::vector<glm::vec3> positions;
    std::vector<std::uint32_t> indices;
    for (std::uint32_t index = 0; index < 80; ++index) {
        const glm::vec3 middle = random.vector(-arena, arena) * glm::vec3(1, 0.1F, 1);
        const glm::vec3 half =
            glm::normalize(random.vector(-1, 1) * glm::vec3(1, 0.2F, 1)) * 100.0F;
        const glm::vec3 width = random.vector(-1, 1) * std::pow(10.0F, random.between(-7, 0));
        positions.insert(positions.end(), {middle + width, middle - half, middle + half});
        const std::uint32_t first = 3 * index;
        indices.insert(indices.end(), {first, first + 1, first + 2, first, first, first});
        indices.insert(indices.end(), {first + 1, first + 2, first + 1});
    }
    world.add(xgame::TriangleMesh(positions, indices));
}

// A floor that is a fan of slivers.
void add_fan(xgame::CollisionWorld& world) {
    std::vector<glm::vec3> positions{{-100, 0, 0}};
    std::vector<std::uint32_t> indices;
    for (std::uint32_t index = 1; index <= 400; ++index) {
        positions.emplace_back(100, 0, (static_cast<float>(index) - 200) * 0.1F);
        indices.insert(indices.end(), {0, index, std::max(index - 1, 1U)});
    }
    world.add(xgame::TriangleMesh(positions, indices));
}

void build(xgame::CollisionWorld& world, int kind, test::Random& random) {
    for (const float side : {-arena, arena}) {
        test::add_box(world, {side, -9, -arena}, {side, 99, arena});
        test::add_box(world, {-arena, -9, side}, {arena, 99, side});
    }
    if (kind == 0) {
        test::add_floor(world);
        add_rubble(world, random);
    } else if (kind == 1) {
        add_fan(world);
        add_slivers(world, random);
    } else {
        const float cell = random.between(0.4F, 1.5F);
        const float roughness = random.between(0.3F, 2.5F) * cell;
        world.add(test::make_field(41, cell, [&](auto) { return random.between(0, roughness); }));
        if (kind == 3) {
            add_rubble(world, random);
        }
    }
}

void check_tick(Course& course, const glm::vec3& velocity, float seconds, float jump_height) {
    const xgame::CharacterOptions& options = course.hero.options();
    const bool jumps = jump_height > 0.0F && course.hero.jump(jump_height);
    const bool walks = course.hero.grounded() && !jumps;
    const xcore::Transform before = course.hero.transform();
    const glm::vec3 moved = course.run(velocity, 1, seconds);
    const glm::vec3 feet = course.hero.position();
    INFO("moved " + test::describe(moved) + " to " + test::describe(feet));

    // No tunnelling: it is in the arena, and a short move crossed nothing.
    REQUIRE(std::max(std::abs(feet.x), std::abs(feet.z)) < arena);
    REQUIRE(feet.y > 0.0F);
    if (glm::length(moved) < 2 * options.radius) {
        REQUIRE_FALSE(course.world.raycast({before.position, moved}, 1.0F));
    }
    // No launch: nothing but a step or the steepest slope lifts it.
    const float stride = glm::length(velocity) * seconds;
    if (walks && stride < options.radius / 2) {
        REQUIRE(moved.y < options.step_height + options.radius + stride);
        REQUIRE(glm::length(glm::vec2(moved.x, moved.z)) < 2 * stride + 0.002F);
    }
    if (!walks) {
        const float rise = std::sqrt(2 * options.gravity * 1.0F) * seconds;
        REQUIRE((moved.y < rise + stride + 0.002F || course.hero.grounded() || stride > 0.1F));
    }
}

}  // namespace

TEST_CASE("Random walks through hostile geometry never penetrate, tunnel, launch or jitter") {
    for (int seed = 0; seed < 8; ++seed) {
        test::Random random(seed);
        Course course;
        build(course.world, seed % 4, random);
        const float seconds = seed % 3 == 0 ? 1.0F / 30 : 1.0F / 60;
        course.hero.set_options({.radius = random.between(0.2F, 0.5F)});
        float travelled = 0.0F;
        for (int leg = 0; leg < 24; ++leg) {
            CAPTURE(seed, leg);
            if (leg % 6 == 0) {
                const glm::vec3 above = random.vector(-5, 5) * glm::vec3(1, 0, 1);
                course.drop_at(above + glm::vec3(0, 8, 0));
            }
            const float angle = random.between(0, 6.2832F);
            const float speed = std::array{0.5F, 3.0F, 3.0F, 7.0F, 100.0F}[random.below(5)];
            const glm::vec3 velocity = glm::vec3(std::cos(angle), 0, std::sin(angle)) * speed;
            const glm::vec3 start = course.hero.position();
            for (int index = 0; index < 40; ++index) {
                check_tick(course, velocity, seconds, random.below(40) == 0 ? 1.0F : 0.0F);
            }
            travelled += glm::distance(start, course.hero.position());
            if (leg % 2 == 0) {
                test::check_steady_push(course, velocity, seconds);
            }
        }
        CHECK(travelled > 5.0F);
    }
}

TEST_CASE("A character crosses a floor of 200 m slivers at an even speed and height") {
    Course course;
    add_fan(course.world);
    course.drop_at({0, 1, -5});
    for (int index = 0; index < 180; ++index) {
        CHECK_NEAR(course.run({1, 0, 3}, 1) / test::tick, glm::vec3(1, 0, 3), 0.01F);
    }
    CHECK(course.ticks_in_air == 0);
}
