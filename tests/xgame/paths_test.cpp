#include <xgame/path_grid.hpp>

#include "support/catch.hpp"

namespace {

using xgame::impassable;
using xgame::Path;
using xgame::PathGrid;
using xgame::PathOptions;

constexpr int side = 20;

glm::ivec2 cell_number(int index) {
    return {index % side, index / side};
}

PathGrid random_grid(test::Random& random, float walls, float swamps) {
    PathGrid grid({.size = {side, side}});
    for (int index = 0; index < side * side; ++index) {
        const float cost = random.between(0, 1) < swamps ? random.between(1, 6) : 1;
        grid.set_cost(cell_number(index), random.between(0, 1) < walls ? impassable : cost);
    }
    return grid;
}

glm::vec2 open_point(const PathGrid& grid, test::Random& random) {
    glm::vec2 point(-1);
    while (grid.cost(glm::floor(point)) == impassable) {
        point = random.vector(0, side);
    }
    return point;
}

// Bellman and Ford's way: improve every step until none improves.
std::vector<float> cheapest_from(const PathGrid& grid, glm::ivec2 start) {
    std::vector<float> best(std::size_t{side} * side, impassable);
    best[start.y * side + start.x] = 0;
    for (bool improved = true; improved;) {
        improved = false;
        for (int pair = 0; pair < side * side * 9; ++pair) {
            const glm::ivec2 from = cell_number(pair / 9);
            const glm::ivec2 to = from + glm::ivec2(pair % 3, pair / 3 % 3) - 1;
            if (grid.cost(to) + grid.cost({from.x, to.y}) + grid.cost({to.x, from.y}) <
                impassable) {
                const float cost = best[pair / 9] + glm::length(glm::vec2(to - from)) *
                                                        (grid.cost(from) + grid.cost(to)) / 2;
                float& known = best[to.y * side + to.x];
                improved |= cost < known;
                known = std::min(known, cost);
            }
        }
    }
    return best;
}

// By small steps. It is infinite if a square that reaches `margin` from the walker meets a wall.
double walking_cost(const PathGrid& grid, glm::vec2 from, const Path& path, float margin = 0) {
    constexpr int steps = 1000;
    double sum = 0;
    for (const glm::vec2 to : path.points) {
        for (int step = 0; step < steps; ++step) {
            const glm::vec2 point = glm::mix(from, to, (float(step) + 0.5F) / steps);
            sum += grid.cost(glm::floor(point)) * glm::distance(from, to) / steps;
            for (int corner = 0; corner < 4; ++corner) {
                const glm::vec2 offset = glm::vec2(glm::ivec2(corner % 2, corner / 2) * 2 - 1);
                sum +=
                    grid.cost(glm::floor(point + offset * margin)) == impassable ? impassable : 0;
            }
        }
        from = to;
    }
    return sum;
}

}  // namespace

TEST_CASE("A path is the cheapest there is, or ends at the nearest cell that can be reached") {
    test::Random random(1);
    Path path;
    int unreachable = 0;
    for (int trial = 0; trial < 100; ++trial) {
        PathGrid grid = random_grid(random, random.between(0, 0.45F), 0.4F);
        const glm::ivec2 start = open_point(grid, random);
        const glm::ivec2 goal = random.vector(0, side);
        const std::vector<float> best = cheapest_from(grid, start);
        const bool arrives =
            grid.find_path(grid.center_of(start), grid.center_of(goal), path, {.smooth = false});
        REQUIRE(arrives == (best[goal.y * side + goal.x] < impassable));
        unreachable += int(!arrives);

        const glm::ivec2 end = path.points.empty() ? start : glm::ivec2(path.points.back());
        REQUIRE(walking_cost(grid, grid.center_of(start), path) ==
                Approx(best[end.y * side + end.x]).epsilon(1e-5));
        float nearest = impassable;
        for (int index = 0; index < side * side; ++index) {
            const float distance = glm::length(glm::vec2(cell_number(index) - goal));
            nearest = best[index] < impassable ? std::min(nearest, distance) : nearest;
        }
        REQUIRE(glm::length(glm::vec2(end - goal)) == nearest);
    }
    CHECK(unreachable > 10);
    CHECK(unreachable < 70);
}

TEST_CASE("A goal out of reach costs no more cells than the way to the nearest one") {
    PathGrid grid({.size = {1024, 1024}});
    grid.set_costs({{505, 490}, {515, 510}}, impassable);
    grid.set_costs({{507, 492}, {513, 508}}, 1);  // A room without a door.
    const PathOptions few_cells{.max_cells = 1001};
    Path path;
    for (const float x : {505.5F, 508.5F}) {
        CHECK_FALSE(grid.find_path({500.5F, 500.5F}, {x, 500.5F}, path, few_cells));
        CHECK(path.points == std::vector{glm::vec2(504.5F, 500.5F)});
    }
    // The nearest cell is on the far side, which a search for the goal itself would not try in
    // time.
    CHECK_FALSE(grid.find_path({500.5F, 500.5F}, {514.5F, 500.5F}, path, few_cells));
    CHECK(path.points.back() == glm::vec2(515.5F, 500.5F));
}

TEST_CASE("Reach follows the walls as they come and go") {
    test::Random random(2);
    PathGrid grid = random_grid(random, 0.3F, 0);
    Path path;
    for (int trial = 0; trial < 200; ++trial) {
        const glm::ivec2 corner = random.vector(-2, side);
        grid.set_costs({corner, corner + glm::ivec2(random.vector(1, 5))},
                       random.below(5) < 2 ? impassable : 1);
        const glm::ivec2 start = open_point(grid, random);
        const glm::ivec2 goal = random.vector(0, side);
        const std::vector<float> best = cheapest_from(grid, start);
        float nearest = impassable;
        for (int index = 0; index < side * side; ++index) {
            const float distance = glm::length(glm::vec2(cell_number(index) - goal));
            nearest = best[index] < impassable ? std::min(nearest, distance) : nearest;
        }
        REQUIRE(grid.find_path(grid.center_of(start), grid.center_of(goal), path) ==
                (nearest == 0));
        const glm::ivec2 end = path.points.empty() ? start : glm::ivec2(path.points.back());
        REQUIRE(glm::length(glm::vec2(end - goal)) == nearest);
    }
}

TEST_CASE("Walkers arrive at any speed, although they step over the points") {
    const float step = GENERATE(1.0F, 14.0F, 60.0F) / 30;
    test::Random random(3);
    PathGrid grid = random_grid(random, 0.15F, 0);
    for (int walker = 0; walker < 200; ++walker) {
        glm::vec2 position = open_point(grid, random);
        Path path;
        grid.find_path(position, open_point(grid, random), path);
        const glm::vec2 goal = path.points.empty() ? position : path.points.back();
        for (int tick = 0; tick < 3000 && !path.finished(); ++tick) {
            position += path.steer(position) * step;
        }
        REQUIRE(path.finished());
        REQUIRE(glm::distance(position, goal) <= std::max(step, 0.2F) + 1e-4F);
    }
}

TEST_CASE("Smoothing never costs more, and keeps clear of walls") {
    test::Random random(2);
    const bool from_centers = GENERATE(false, true);
    Path rough;
    Path smooth;
    std::size_t rough_points = 0;
    std::size_t smooth_points = 0;
    for (int trial = 0; trial < 100; ++trial) {
        PathGrid grid = random_grid(random, 0.12F, trial % 2 == 0 ? 0 : 0.2F);
        const auto place = [&] {
            const glm::vec2 point = open_point(grid, random);
            return from_centers ? grid.center_of(point) : point;
        };
        const glm::vec2 from = place();
        const glm::vec2 to = place();
        grid.find_path(from, to, rough, {.smooth = false});
        grid.find_path(from, to, smooth, {.clearance = 0.3F});
        const double cost = walking_cost(grid, from, smooth, from_centers ? 0.299F : 0);
        REQUIRE(std::isfinite(cost));
        REQUIRE(cost <= walking_cost(grid, from, rough) * 1.005);  // The error of the small steps.
        rough_points += rough.points.size();
        smooth_points += smooth.points.size();
    }
    CHECK(smooth_points < rough_points / 2);
}

TEST_CASE("A line is clear when small steps along it meet no wall") {
    test::Random random(3);
    const PathGrid grid = random_grid(random, 0.05F, 0);
    for (int trial = 0; trial < 500; ++trial) {
        const glm::vec2 from = random.vector(0, side);
        const Path line{{random.vector(0, side)}};
        const float margin = random.between(0.03F, 0.45F);
        const bool clear = grid.is_clear(from, line.points[0], margin);
        REQUIRE(std::isfinite(walking_cost(grid, from, line, margin + (clear ? -0.03F : 0.03F))) ==
                clear);
    }
    PathGrid crossed({.size = {2, 2}});
    crossed.set_cost({0, 1}, impassable);
    crossed.set_cost({1, 0}, impassable);
    CHECK_FALSE(crossed.is_clear({0.5F, 0.5F}, {1.5F, 1.5F}));
}

TEST_CASE("Open ground is crossed in one line, even from against a wall, with no wasted search") {
    PathGrid grid({.size = {300, 200}, .cell_size = 0.5F, .origin = {-10, -20}});
    grid.set_costs({{0, 0}, {1, 200}}, impassable);
    Path path;
    const glm::vec2 goal(130.3F, 41.7F);
    CHECK(grid.find_path({-9.49F, -3}, goal, path, {.max_cells = 300}));
    CHECK(path.points == std::vector{goal});
    CHECK(grid.find_path(goal, goal + 0.01F, path));
    CHECK(path.points == std::vector{goal + 0.01F});
    CHECK(grid.find_path({-9.9F, 0}, goal, path));

    CHECK_FALSE(grid.find_path({0.25F, 0.25F}, {100, 0.25F}, path, {.max_cells = 11}));
    CHECK(path.points == std::vector{glm::vec2(5.25F, 0.25F)});
    CHECK_FALSE(grid.find_path({0.25F, 0.25F}, {1e30F, 0.25F}, path));
    CHECK(path.points == std::vector{glm::vec2(139.75F, 0.25F)});
    CHECK_FALSE(grid.find_path({-11, 0}, goal, path));
    CHECK(path.finished());
}

TEST_CASE("A long path round a wall turns at the wall's end, and nowhere else") {
    const int length = GENERATE(40, 1025, 4096);
    PathGrid grid({.size = {length, 9}});
    grid.set_costs({{0, 4}, {length - 3, 5}}, impassable);
    const glm::vec2 start(0.5F, 0.5F);
    Path path;
    REQUIRE(grid.find_path(start, {0.5F, 8.5F}, path));
    REQUIRE(path.points.size() <= 4);
    float walked = 0.0F;
    glm::vec2 from = start;
    for (const glm::vec2 to : path.points) {
        CHECK(grid.is_clear(from, to, 0.39F));
        walked += glm::distance(std::exchange(from, to), to);
    }
    // There and back to the middles of the cells past the wall's end, and across.
    CHECK(walked <= 2.0F * std::hypot(static_cast<float>(length - 3), 3.0F) + 2.01F);
}

TEST_CASE("A walker that searches anew on every tick gets round a wall, and allocates nothing") {
    PathGrid grid({.size = {side, side}});
    grid.set_costs({{10, 0}, {11, 15}}, impassable);
    const glm::vec2 goal(17.2F, 2.1F);
    const bool searches_anew = GENERATE(false, true);
    Path path;
    glm::vec2 position(0);
    bool hit_wall = false;
    const auto walk = [&] {
        position = {3.3F, 1.4F};
        for (int tick = 0; tick < 350; ++tick) {  // 35 m, where the shortest way is 30.6.
            if (tick == 0 || searches_anew) {
                grid.find_path(position, goal, path);
            }
            position += path.steer(position, 0.1F) * 0.1F;
            hit_wall |= !grid.is_clear(position, position, 0.2F);
        }
    };
    walk();
    CHECK(test::count_allocations(walk) == 0);
    CHECK_FALSE(hit_wall);
    CHECK(path.finished());
    CHECK_NEAR(position, goal, 0.1F);
}

TEST_CASE("A path grid refuses what makes no sense") {
    CHECK_ERROR(PathGrid({.size = {0, 4}}), invalid_argument, "0 x 4");
    CHECK_ERROR(PathGrid({.size = {4097, 4}}), too_large, "4096");
    CHECK_ERROR(PathGrid({.cell_size = NAN}), invalid_argument, "cell_size");
    PathGrid grid;
    for (const float cost : {0.5F, -impassable, NAN, 2e6F}) {
        CHECK_ERROR(grid.set_cost({1, 1}, cost), invalid_argument, "cost");
    }
    grid.set_cost({INT_MAX, -1}, 2);
    CHECK(grid.cost({1, 1}) == 1);
    CHECK_FALSE(grid.cell_at({128, 0}));
    Path path{{{1, 2}}};
    CHECK_ERROR(grid.find_path({NAN, 0}, {1, 1}, path), invalid_argument, "finite");
    CHECK_ERROR(grid.find_path({1, 1}, {2, 2}, path, {.clearance = -1}), invalid_argument,
                "clearance");
    CHECK_ERROR(path.steer({NAN, 0}), invalid_argument, "finite");
    CHECK(path.points.size() == 1);
}
