#include "navigation/yard.hpp"

#include <xcore/geometry/height_field.hpp>

namespace yard {
namespace {

using xgame::Shape;

xcore::Transform random_frame(test::Random& random) {
    return {vec3(5, 0, 5) + random.vector(-0.3F, 0.3F), turn(random.between(0.0F, 6.3F))};
}

void add_hills(Yard& level, test::Random& random) {
    const glm::vec2 rate(random.between(0.3F, 0.9F), random.between(0.3F, 0.9F));
    const float height = random.between(0.3F, 1.8F);
    std::vector<float> heights;
    for (int index = 0; index < 19 * 19; ++index) {
        const glm::vec2 phase = glm::vec2(index % 19, index / 19) * rate;
        heights.push_back(height * std::sin(phase.x) * std::cos(phase.y) +
                          random.between(0.0F, 0.2F));
    }
    level.world.add(std::make_shared<xcore::HeightField>(
        glm::ivec2(19), heights, xcore::HeightFieldOptions{.origin = {-9, 0, -9}}));
}

// Adds walls, kerbs, ramps, beams, stairs and boulders, as solids or as hollow meshes.
void add_clutter(Yard& level, test::Random& random) {
    level.frame = {random.vector(-8.0F, 8.0F) * vec3(1, 0, 1), turn(random.between(0.0F, 6.3F))};
    const auto add = [&](const Shape& shape, float height, const glm::quat& tilt) {
        const xgame::ColliderOptions options{{level.at(0, height, 0), level.frame.rotation * tilt}};
        if (random.below(3) == 0) {
            level.world.add(xgame::triangulate(shape, 0.05F), options);
        } else {
            level.world.add(shape, options);
        }
    };
    const float size = random.between(0.3F, 2.0F);
    const glm::quat upright = xcore::no_rotation;
    switch (random.below(8)) {
    case 0:
        return add(Shape::box({3 * size, 3, random.between(0.02F, 0.5F)}), 1.5F, upright);
    case 1:
        return add(Shape::box({2 * size, random.between(0.1F, 1.4F), 2}), 0, upright);
    case 2:
        return add(Shape::box({6, 0.2F, 1 + size}), 0.3F,
                   glm::angleAxis(random.between(0.1F, 1.1F), vec3(0, 0, 1)));
    case 3:
        return add(Shape::box({2 * size, 0.2F, size}), random.between(1.5F, 2.5F), upright);
    case 4:
        level.box({2.4F, 0, -1.5F}, {5, 1.4F, 1.5F});
        return level.stairs({}, 8, random.between(0.12F, 0.3F), random.between(0.15F, 0.4F), 1.5F);
    case 5:
        return add(Shape::sphere(size / 2), random.between(-0.3F, 0.5F), upright);
    case 6:
        return add(Shape::cone(size / 2, 2), 0.5F, upright);
    default:
        return add(Shape::box(random.vector(0.2F, 1.5F)), 0.2F, random.rotation());
    }
}

// Returns the metres that were walked.
float walk_random_level(std::uint64_t seed, int paths) {
    test::Random random(seed);
    Yard level(9.0F, {});
    if (seed % 3 == 0) {
        add_hills(level, random);
    }
    for (int count = 0; count < 30; ++count) {
        add_clutter(level, random);
    }
    xgame::CharacterOptions options;
    if (seed % 4 == 3) {
        options = {.radius = random.between(0.25F, 0.5F),
                   .height = random.between(1.2F, 2.2F),
                   .step_height = random.between(0.2F, 0.5F),
                   .max_slope = random.between(0.5F, 0.9F)};
    }
    xgame::NavMesh mesh(level.world, {options});
    float walked = 0.0F;
    for (int count = 0; count < paths; ++count) {
        const auto pick = [&] {
            const xcore::Ray down{random.vector(-8.0F, 8.0F) * vec3(1, 0, 1) + vec3(0, 9, 0),
                                  {0, -1, 0}};
            return level.world.raycast(down).value_or(xgame::ColliderHit{}).position;
        };
        const vec3 start = pick();
        const xgame::NavPath path = mesh.find_path(start, pick());
        if (!path.points.empty()) {
            INFO("seed " << seed << ", path " << count << " from "
                         << test::describe(path.points.front().position) << " to "
                         << test::describe(path.points.back().position) << " ends at "
                         << test::describe(walk(level.world, path, options)));
            CHECK(can_walk(level.world, path, options));
            walked += path.length();
        }
    }
    return walked;
}

// They are as large as the plain ones, but a triangle mesh with 3 cm cut off each edge.
void add_bevelled_stairs(Yard& level) {
    std::vector<vec3> corners;
    for (const float z : {-0.6F, 0.6F}) {
        corners.insert(corners.end(), {{0, -0.2F, z}, {0, -0.03F, z}, {0.03F, 0, z}, {0.3F, 0, z}});
    }
    const xgame::TriangleMesh stair = xgame::triangulate(Shape::hull(corners));
    for (int step = 0; step < 10; ++step) {
        const auto count = static_cast<float>(step);
        level.world.add(
            stair, {{level.at(0.27F * count - 2, 0.18F * (count + 1), 0), level.frame.rotation}});
    }
}

void check_doors_and_stairs(int count) {
    test::Random random(7);
    for (int round = 0; round < count; ++round) {
        INFO("round " << round);
        const xcore::Transform frame =
            round == 0 ? xcore::Transform{{5, 0, 5}} : random_frame(random);
        for (const float width : {0.9F, 0.58F}) {
            Yard level(3.0F, frame);
            level.wall_with_door(width, random.between(0.05F, 1.0F));
            const auto path =
                xgame::NavMesh(level.world).find_path(level.at(-2, 0, -2), level.at(2, 0, -2));
            CHECK(path.reaches_goal == (width > 0.6F));
            CHECK(can_walk(level.world, path));
        }
        Yard level(3.0F, frame);
        if (round % 2 == 0) {
            level.stairs({-2, 0, 0}, 10, 0.18F, 0.27F, 1.2F);
        } else {
            add_bevelled_stairs(level);
        }
        level.box({0.7F, 0, -1}, {2.7F, 1.8F, 1});
        const auto path =
            xgame::NavMesh(level.world).find_path(level.at(0, 0, 2), level.at(2, 1.8F, 0));
        CHECK(path.reaches_goal);
        CHECK(can_walk(level.world, path));
    }
}

TEST_CASE("An ordinary door and ordinary stairs are open at any angle, and a slit is not") {
    check_doors_and_stairs(4);
}

TEST_CASE("A controller can walk every path that is found in random levels") {
    float walked = 0.0F;
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
        walked += walk_random_level(seed, 12);
    }
    // Two random points of a square of 16 m are 8.3 m apart on average.
    CHECK(walked > 48 * 6.0F);
}

TEST_CASE("Doors and stairs are open at many more angles", "[.][seeded]") {
    check_doors_and_stairs(100);
}

TEST_CASE("A controller can walk every path in many more levels", "[.][seeded]") {
    for (std::uint64_t seed = 5; seed <= 104; ++seed) {
        walk_random_level(seed, 30);
    }
}

}  // namespace
}  // namespace yard
