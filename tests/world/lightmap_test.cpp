#include <xgfx/lightmap.hpp>

#include "support/catch.hpp"

namespace {

using xcore::GridRect;
using xgfx::Lightmap;
using xgfx::Sight;

std::vector<glm::ivec2> all_cells(const Lightmap& map) {
    const glm::ivec2 size = map.options().size;
    std::vector<glm::ivec2> cells(static_cast<std::size_t>(size.x) * size.y);
    for (int index = 0; index < size.x * size.y; ++index) {
        cells[index] = {index % size.x, index / size.x};
    }
    return cells;
}

glm::vec2 center(glm::ivec2 cell) {
    return glm::vec2(cell) + 0.5F;
}

glm::ivec4 texel(const Lightmap& map, glm::ivec2 cell) {
    const auto bytes = map.texels().subspan(4UL * (cell.y * map.options().size.x + cell.x));
    return {int(bytes[0]), int(bytes[1]), int(bytes[2]), int(bytes[3])};
}

glm::vec3 light(const Lightmap& map, glm::vec2 point) {
    return map.light_at(point).value_or(glm::vec3(-1));
}

void scatter_blockers(Lightmap& map, float share, test::Random& random) {
    for (const glm::ivec2 cell : all_cells(map)) {
        map.set_blocker(cell, random.between(0, 1) < share);
    }
}

// Tests every blocker's square against the line, in half cells so that all is whole numbers.
bool sees_by_brute_force(const Lightmap& map, glm::ivec2 from, glm::ivec2 to) {
    const GridRect span{glm::min(from, to), glm::max(from, to) + 1};
    const glm::ivec2 way = to - from;
    const int half_width = std::abs(way.x) + std::abs(way.y);
    bool left = false;
    bool right = false;
    for (const glm::ivec2 cell : all_cells(map)) {
        if (map.is_blocker(cell) && span.contains(cell) && cell != from && cell != to) {
            const int side = 2 * (way.x * (cell.y - from.y) - way.y * (cell.x - from.x));
            left |= side > -half_width && side <= half_width;
            right |= side < half_width && side >= -half_width;
        }
    }
    return !left || !right;
}

}  // namespace

TEST_CASE("A viewer sees the open cells that a line reaches, and so they see it") {
    test::Random random(1);
    Lightmap map({.size = {21, 16}, .fog_of_war = true});
    scatter_blockers(map, GENERATE(0.04F, 0.15F, 0.35F), random);
    const auto viewer = map.add_viewer({.radius = 13});
    for (int trial = 0; trial < 60; ++trial) {
        const glm::vec2 eye(random.between(0, 20.9F), random.between(0, 15.9F));
        map.set_position(viewer, eye);
        map.update();
        for (const glm::ivec2 cell : all_cells(map)) {
            const bool clear = sees_by_brute_force(map, glm::ivec2(eye), cell);
            const bool in_range = glm::distance(center(glm::ivec2(eye)), center(cell)) <= 13;
            REQUIRE(map.line_of_sight(eye, center(cell)) == clear);
            REQUIRE(map.line_of_sight(center(cell), eye) == clear);
            if (!map.is_blocker(cell)) {
                REQUIRE(map.is_visible(center(cell)) == (clear && in_range));
            }
        }
    }
}

TEST_CASE("A room's walls are lit and seen from anywhere in it, and nothing beyond them is") {
    const bool diagonal = GENERATE(false, true);
    const auto ring = [&](glm::ivec2 cell) {
        const glm::ivec2 away = glm::abs(cell - 10);
        return diagonal ? away.x + away.y : std::max(away.x, away.y);
    };
    test::Random random(2);
    Lightmap map({.size = {21, 21}, .ambient = glm::vec3(0), .fog_of_war = true});
    for (const glm::ivec2 cell : all_cells(map)) {
        map.set_blocker(cell, ring(cell) == 6);
    }
    const auto lamp = map.add_light({.radius = 40});
    const auto viewer = map.add_viewer({.radius = 40});
    for (int trial = 0; trial < 100; ++trial) {
        // In quarters of a cell, to land on edges and corners too.
        const glm::vec2 place = glm::floor(glm::vec2(random.vector(20, 64))) / 4.0F;
        if (ring(glm::ivec2(place)) >= 6) {
            continue;
        }
        // A slanting wall is a staircase, whose steps shade it from a lamp that is between them.
        const bool in_a_niche = diagonal && ring(glm::ivec2(place)) == 5 && place != center(place);
        map.set_position(lamp, place);
        map.set_position(viewer, place);
        map.update();
        for (const glm::ivec2 cell : all_cells(map)) {
            CAPTURE(place.x, place.y, cell.x, cell.y);
            if (ring(cell) > 6 || !in_a_niche) {
                REQUIRE((texel(map, cell).r > 0) == (ring(cell) <= 6));
            }
            REQUIRE((texel(map, cell).a > 0) == (ring(cell) <= 6));
        }
    }
}

TEST_CASE("Coloured and negative lights add up by the falloff formula") {
    Lightmap map({.size = {40, 30}, .cell_size = 0.5F, .origin = {-7, 3}, .ambient = {0.2F, 0, 1}});
    const std::array<xgfx::MapLight, 3> lights{{{{1.1F, 9.3F}, 6, {1, 0.5F, 0}},
                                                {{3.7F, 8.2F}, 4, {-0.5F, -1, -0.3F}},
                                                {{-9, 2}, 8, {0, 3, 9}}}};
    for (const xgfx::MapLight& each : lights) {
        map.add_light(each);
    }
    map.update();
    CHECK(map.world_upper() == glm::vec2(13, 18));
    for (const glm::ivec2 cell : all_cells(map)) {
        const glm::vec2 point = map.world_lower() + center(cell) * 0.5F;
        glm::vec3 sum = map.options().ambient;
        for (const xgfx::MapLight& each : lights) {
            const float away = std::min(glm::distance(point, each.position) / each.radius, 1.0F);
            sum += each.color * std::pow(1 - away * away, 3.0F);
        }
        sum = glm::max(sum, 0.0F);
        CHECK_NEAR(light(map, point), sum, 5e-4F);
        const float shown =
            sum.b < 0.0031308F ? 12.92F * sum.b : 1.055F * std::pow(sum.b, 1 / 2.4F) - 0.055F;
        CHECK(float(texel(map, cell).b) == Approx(std::min(shown * 127.5F, 255.0F)).margin(0.6));
    }
    CHECK(texel(map, {39, 29}) == glm::ivec4(62, 0, 128, 255));
}

TEST_CASE("A pillar's shadow is dark, has soft edges and moves smoothly with the light") {
    Lightmap map({.size = {40, 40}, .ambient = glm::vec3(0)});
    map.set_blockers({{14, 18}, {16, 20}});
    const auto lamp = map.add_light({.radius = 1000});
    float before = 0;
    for (int step = 0; step <= 400; ++step) {
        map.set_position(lamp, {8.3F, 19 + float(step) / 100});
        map.update();
        const float now = light(map, {22.5F, 19.5F}).r;
        REQUIRE(std::abs(now - before) < 0.01F);
        before = now;
    }
    CHECK(before > 0.99F);
}

TEST_CASE("Ground that was seen stays dimly remembered") {
    Lightmap map({.size = {60, 20}, .fog_of_war = true, .remembered_brightness = 0.2F});
    const auto viewer = map.add_viewer({{10.5F, 10.5F}, 6});
    const auto guard = map.add_viewer({{50.5F, 10.5F}, 6});
    map.update();
    CHECK(texel(map, {10, 10}).a == 255);
    map.set_position(viewer, {48.5F, 10.5F});
    map.remove(guard);
    map.update();
    CHECK(map.sight_at({10, 10}) == Sight::remembered);
    CHECK(texel(map, {10, 10}).a == 51);
    CHECK(map.sight_at({30, 10}) == Sight::unseen);
    CHECK(texel(map, {30, 10}).a == 0);
    CHECK(map.sight_at({50, 10}) == Sight::visible);

    map.set_remembered({{-9, -9}, {99, 99}}, false);
    map.set_remembered(map.cells_in({29.6F, 9}, {31, 12}));
    map.update();
    CHECK(map.sight_at({10, 10}) == Sight::unseen);
    CHECK(map.sight_at({29, 10}) == Sight::unseen);
    CHECK(map.sight_at({30, 10}) == Sight::remembered);
    CHECK(texel(map, {48, 10}).a == 255);
}

TEST_CASE("Any run of changes gives the bits of a fresh map, and a follower gets them all") {
    test::Random random(3);
    Lightmap map({.size = {70, 50}, .fog_of_war = true, .remembered_brightness = 0});
    scatter_blockers(map, 0.08F, random);
    const auto place = [&] { return glm::vec2(random.vector(-8, 75)); };
    const auto any_light = [&] {
        return xgfx::MapLight{place(), random.between(0, 14), random.vector(-0.5F, 1.5F)};
    };
    std::vector<xgfx::MapLightHandle> lights(12);
    std::generate(lights.begin(), lights.end(), [&] { return map.add_light(any_light()); });
    const std::array viewers{map.add_viewer({place(), 25}), map.add_viewer({place(), 9})};
    xcore::Bytes uploaded(map.texels().size());
    std::uint64_t seen = 0;

    for (int round = 0; round < 150; ++round) {
        xgfx::MapLightHandle& lamp = lights[random.below(12)];
        map.remove(lamp);
        lamp = map.add_light(any_light());
        map.set_position(lights[random.below(12)], place());
        xgfx::MapLight flicker = map.light(lights[0]);
        flicker.color = random.vector(0, 1);
        map.set_light(lights[0], flicker);
        map.set_blocker(glm::ivec2(place()), round % 3 != 0);
        if (round % 10 == 0) {
            map.set_position(viewers.at(random.below(2)), place());
            map.set_ambient(random.vector(0, 0.2F));
        }
        map.update();

        Lightmap fresh(map.options());
        for (const glm::ivec2 cell : all_cells(map)) {
            fresh.set_blocker(cell, map.is_blocker(cell));
        }
        std::for_each(lights.begin(), lights.end(),
                      [&](auto each) { fresh.add_light(map.light(each)); });
        fresh.add_viewer(map.viewer(viewers[1]));
        fresh.add_viewer(map.viewer(viewers[0]));
        fresh.update();

        for (const GridRect& area : map.changes_since(seen)) {
            for (int row = area.lower.y; row < area.upper.y; ++row) {
                const int start = 4 * (row * 70 + area.lower.x);
                std::copy_n(&map.texels()[start], 4 * area.size().x, &uploaded[start]);
            }
        }
        seen = map.revision();
        REQUIRE(std::equal(uploaded.begin(), uploaded.end(), fresh.texels().begin()));
    }
}

TEST_CASE("Moving a light changes only the ground round it, and allocates nothing") {
    test::Random random(4);
    Lightmap map({.size = {200, 200}, .fog_of_war = true});
    scatter_blockers(map, 0.05F, random);
    const auto lamp = map.add_light({{0, 0}, 5});
    const auto viewer = map.add_viewer({{0, 0}, 5});
    map.update();
    CHECK(test::count_allocations([&] {
              for (int step = 0; step <= 1000; ++step) {
                  map.set_position(lamp, glm::vec2(float(step) / 10));
                  map.set_position(viewer, glm::vec2(float(step) / 10));
                  map.update();
              }
          }) == 0);

    const std::uint64_t seen = map.revision();
    map.set_position(lamp, {100, 100});
    map.update();
    CHECK(map.revision() == seen);
    map.set_position(lamp, {101, 100});
    map.update();
    REQUIRE(map.changes_since(seen).size() == 1);
    CHECK(map.changes_since(seen)[0].area() <= 11 * 10);
}

TEST_CASE("A lightmap clips what is outside it, and refuses what makes no sense") {
    Lightmap map({.size = {8, 8}, .ambient = glm::vec3(0)});
    map.set_blocker({-1, 99});
    map.add_light({{1e30F, -1e30F}, 5});
    const auto sun = map.add_light({{-1e6F, 3}, 1e30F});
    map.add_viewer({{3e38F, 0}, 3e38F});
    map.update();
    CHECK_NEAR(light(map, {7.9F, 0}), glm::vec3(1), 1e-3F);
    CHECK(!map.light_at({8, 0}));
    CHECK(!map.sight_at({NAN, 0}));
    CHECK(!map.is_visible({-0.1F, 1}));
    CHECK(map.is_visible({0.1F, 1}));

    CHECK_ERROR(Lightmap({.size = {0, 4}}), invalid_argument, "0 x 4");
    CHECK_ERROR(Lightmap({.size = {4, 5000}}), too_large, "4096");
    CHECK_ERROR(Lightmap({.cell_size = NAN}), invalid_argument, "cell_size");
    CHECK_ERROR(Lightmap({.unseen_brightness = 0.5F}), invalid_argument, "unseen_brightness");
    CHECK_ERROR(Lightmap({.remembered_brightness = 2}), invalid_argument, "remembered_brightness");
    CHECK_ERROR(map.add_viewer({.radius = -1}), invalid_argument, "radius");
    CHECK_ERROR(map.add_light({.color = {0, NAN, 0}}), invalid_argument, "color");
    CHECK_ERROR(map.set_position(sun, {INFINITY, 0}), invalid_argument, "position");
    CHECK(map.light(sun).position.x == -1e6F);
    map.remove(sun);
    CHECK_ERROR(map.remove(sun), invalid_handle, "map light");
}

TEST_CASE("Unseen ground can be dim rather than black") {
    Lightmap map({.size = {60, 20},
                  .fog_of_war = true,
                  .remembered_brightness = 0.6F,
                  .unseen_brightness = 0.2F});
    map.set_remembered({{30, 0}, {40, 20}});
    map.add_viewer({.position = {10, 10}, .radius = 8});
    map.update();
    CHECK(texel(map, {10, 10}).a == 255);
    CHECK(texel(map, {35, 10}).a == 153);
    CHECK(texel(map, {50, 10}).a == 51);
    CHECK(map.sight_at({50, 10}) == Sight::unseen);
}
