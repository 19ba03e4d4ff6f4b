#include "navigation/yard.hpp"

#include <xcore/fields/fields.hpp>
#include <xcore/geometry/height_field.hpp>

namespace yard {
namespace {

using xgame::NavMesh;
using xgame::NavPath;

TEST_CASE("A path over open ground is one straight line, across tiles") {
    const Yard level(14.0F);
    NavMesh mesh(level.world);
    CHECK(mesh.tiles_baked() == 0);
    const NavPath path = mesh.find_path({-7, 0, 2}, {17, 0, 12});
    CHECK(path.reaches_goal);
    CHECK(path.points.size() == 2);
    CHECK(path.length() == Approx(26.0F));
    CHECK(mesh.can_walk_straight({-7, 0, 2}, {17, 0, 12}));
    CHECK_FALSE(mesh.can_walk_straight({-7, 0, 2}, {20.5F, 0, 12}));
}

TEST_CASE("A path goes round a wall by little more than the walker's radius") {
    Yard level;
    level.box({-0.05F, 0, -5}, {0.05F, 2, 2});
    NavMesh mesh(level.world);
    const NavPath path = mesh.find_path(level.at(-3, 0, 0), level.at(3, 0, 0));
    CHECK(path.length() > 2 * std::hypot(3.0F, 2.3F));
    CHECK(path.length() < 2 * std::hypot(3.0F, 2.8F));
    CHECK_FALSE(mesh.can_walk_straight(level.at(-3, 0, 0), level.at(3, 0, 0)));
    for (const float detour : {1.0F, 3.0F}) {
        CHECK(mesh.find_path(level.at(-3, 0, 0), level.at(3, 0, 0), {.max_detour = detour})
                  .reaches_goal == (6 + detour > path.length()));
    }
}

TEST_CASE("A path leads up the stairs to a floor right above its start") {
    Yard level;
    level.stairs({-3, 0, 3}, 14, 0.2F, 0.3F, 1.5F);
    level.box({1.2F, 2.6F, -4}, {4, 2.8F, 4});
    NavMesh mesh(level.world);
    const NavPath path = mesh.find_path(level.at(3, 0, -3), level.at(3, 2.8F, -3));
    REQUIRE(path.reaches_goal);
    CHECK(glm::distance(walk(level.world, path), level.at(3, 2.8F, -3)) < 0.1F);
    CHECK_FALSE(mesh.can_walk_straight(level.at(3, 0, -3), level.at(3, 2.8F, -2)));
}

TEST_CASE("Steps, slopes and lintels are passable just as the controller's options say") {
    const auto passes = [](const std::function<void(Yard&)>& build, float goal_height) {
        Yard level(3.0F);
        build(level);
        return NavMesh(level.world)
            .find_path(level.at(-2.4F, 0, 0), level.at(2, goal_height, 0))
            .reaches_goal;
    };
    for (const float step : {0.3F, 0.36F}) {
        CHECK(passes([&](Yard& level) { level.box({0, 0, -3}, {3, step, 3}); }, step) ==
              (step < 0.35F));
    }
    for (const float lintel : {1.9F, 1.79F}) {
        CHECK(passes([&](Yard& level) { level.wall_with_door(2, 0.1F, lintel); }, 0) ==
              (lintel > 1.8F));
    }
    for (const float degrees : {45.0F, 51.0F}) {
        const float top = 2 * std::tan(glm::radians(degrees));
        const auto ramp = xgame::Shape::hull({{-1.5F, 0, -3},
                                              {-1.5F, 0, 3},
                                              {0.5F, top, -3},
                                              {0.5F, top, 3},
                                              {3, top, -3},
                                              {3, top, 3},
                                              {3, 0, -3},
                                              {3, 0, 3}});
        CHECK(passes([&](Yard& level) { level.world.add(ramp, {level.frame}); }, top) ==
              (degrees < 50.0F));
    }
}

TEST_CASE("There is no mesh inside a convex collider, or on one in another layer") {
    Yard level;
    const xgame::Collider block = level.box({-3, -0.5F, -3}, {3, 8, 3});
    NavMesh mesh(level.world, {.character = {.filter = {.layers = 1}}});
    CHECK_FALSE(mesh.nearest_point(level.at(0, 0, 0)));
    CHECK(mesh.find_path(level.at(0, 0, 0), level.at(4, 0, 0)).points.empty());
    const vec3 outside = mesh.nearest_point(level.at(2, 0, 0)).value_or(vec3());
    CHECK(outside.x - level.at(3, 0, 0).x == Approx(0.3F).margin(0.125F));
    level.world.set_layers(block, 2);
    CHECK(mesh.nearest_point(level.at(0, 0, 0)).value_or(vec3(9)).y == Approx(0).margin(0.025F));
}

TEST_CASE("An unreachable goal gives the nearest point and says so") {
    Yard level;
    level.box({1, 0, -9}, {1.2F, 3, 9});
    NavMesh mesh(level.world);
    for (const float x : {3.0F, 900.0F}) {
        const NavPath path = mesh.find_path(level.at(-3, 0, -3), level.at(x, 0, 2));
        CHECK_FALSE(path.reaches_goal);
        CHECK(glm::distance(path.points.back().position, level.at(0.7F, 0, 2)) < 0.15F);
    }
}

TEST_CASE("Baking endless ground all at once is refused") {
    const Yard level(15000.0F);
    NavMesh mesh(level.world);
    CHECK(test::error_from([&] { mesh.bake(); }).code == xcore::ErrorCode::too_large);
}

TEST_CASE("A search for what is out of reach on endless ground ends", "[.][seeded]") {
    const Yard level(15000.0F);
    NavMesh mesh(level.world);
    const NavPath path = mesh.find_path({0, 0, 0}, {30, 50, 0});
    CHECK_FALSE(path.reaches_goal);
    CHECK(glm::distance(path.points.back().position, vec3(30, 0, 0)) < 0.1F);
    CHECK(mesh.tiles_baked() < 700);
}

TEST_CASE("Paths avoid dear areas, and never enter forbidden ones") {
    Yard level;
    NavMesh mesh(level.world);
    const auto mud = mesh.add_volume({xgame::Shape::box({2, 1, 4}), level.frame, 3});
    const auto length = [&](const xgame::NavFilter& filter) {
        return mesh.find_path(level.at(-3, 0, 0), level.at(3, 0, 0), filter).length();
    };
    const float round = 2 + 2 * std::hypot(2.0F, 2.0F);
    CHECK(length({}) == Approx(6));
    CHECK(length({.costs = {1, 1, 1, 1.2F}}) == Approx(6));
    CHECK(length({.costs = {1, 1, 1, 10}}) == Approx(round + 0.3F).margin(0.3F));
    CHECK(length({.forbidden = 1U << 3U}) == Approx(round + 0.3F).margin(0.3F));
    CHECK(mesh.find_path(level.at(0, 0, 0), level.at(3, 0, 0), {.forbidden = 8}).reaches_goal);
    CHECK_FALSE(
        mesh.find_path(level.at(3, 0, 0), level.at(0, 0, 0), {.forbidden = 8}).reaches_goal);
    mesh.remove(mud);
    CHECK(length({.forbidden = 1U << 3U}) == Approx(6));
    CHECK(test::error_from([&] { mesh.remove(mud); }).code == xcore::ErrorCode::invalid_handle);
}

TEST_CASE("A link of any length joins two islands, one way or both") {
    Yard level(2.0F);
    level.box({58, -1, -2}, {62, 0, 2});
    NavMesh mesh(level.world);
    const vec3 here = level.at(-1, 0, 0);
    const vec3 there = level.at(61, 0, 0);
    const auto link = mesh.add_link(
        {level.at(1, 0, 0), level.at(59, 0, 0), xgame::NavMove::custom, false, 2, 77});
    const NavPath path = mesh.find_path(here, there);
    REQUIRE(path.points.size() == 4);
    CHECK(path.points[2].move == xgame::NavMove::custom);
    CHECK(path.points[2].tag == 77);
    CHECK(path.length() == Approx(62));
    CHECK_FALSE(mesh.find_path(there, here).reaches_goal);
    CHECK_FALSE(mesh.find_path(here, there, {.forbidden = 4}).reaches_goal);
    mesh.remove(link);
    CHECK_FALSE(mesh.find_path(here, there).reaches_goal);
}

TEST_CASE("A door or an obstacle rebuilds only its own tile") {
    Yard level(9.0F);
    level.wall_with_door(1.2F);
    NavMesh mesh(level.world);
    mesh.bake();
    CHECK(mesh.tiles_baked() == 9);
    const auto is_open = [&] {
        return mesh.find_path(level.at(-7, 0, -7), level.at(7, 0, 7)).reaches_goal;
    };
    CHECK(is_open());
    const xgame::Collider door = level.box({-0.05F, 0, -0.6F}, {0.05F, 2, 0.6F});
    CHECK_FALSE(is_open());
    CHECK(mesh.tiles_baked() == 10);
    level.world.remove(door);
    CHECK(is_open());
    CHECK(mesh.tiles_baked() == 10);
    mesh.add_volume(
        {.shape = xgame::Shape::sphere(0.2F), .transform = level.frame, .blocks = true});
    CHECK_FALSE(is_open());
    CHECK(mesh.tiles_baked() == 11);
}

TEST_CASE("The mesh follows edits to a height field, and a world that is replaced") {
    xgame::CollisionWorld world;
    const auto field = std::make_shared<xcore::HeightField>(glm::ivec2(10), std::vector(100, 2.0F));
    world.add(field);
    NavMesh mesh(world);
    CHECK(mesh.can_walk_straight({1, 2, 5}, {8, 2, 5}));
    field->set_heights({{4, 5}, {5, 6}}, std::array{6.0F});
    CHECK_FALSE(mesh.can_walk_straight({1, 2, 5}, {8, 2, 5}));
    world = Yard().world;
    CHECK(mesh.nearest_point({5, 1, 5}).value_or(vec3(9)).y == Approx(0).margin(0.025F));
}

TEST_CASE("Random points are spread evenly over what can be reached") {
    Yard level;
    level.box({1.3F, 0, -9}, {1.5F, 3, 9});
    NavMesh mesh(level.world);
    xcore::Random random(3);
    int behind = 0;
    for (int count = 0; count < 1000; ++count) {
        const vec3 point = mesh.random_point(level.frame.position, 3, random).value_or(vec3(99)) -
                           level.frame.position;
        REQUIRE((glm::length(point) < 3.01F && point.x < 1.1F));
        behind += point.x < 0 ? 1 : 0;
    }
    // Half of the disc, over the disc less the segment beyond X = 1.
    const float segment = 9 * std::acos(1 / 3.0F) - std::sqrt(8.0F);
    CHECK(behind == Approx(1000 * 14.137F / (28.274F - segment)).margin(50));
}

TEST_CASE("Paths do not depend on the order in which colliders and tiles came") {
    const auto paths = [](bool backwards) {
        Yard level(9.0F, {});
        for (int count = 0; count < 36; ++count) {
            const int index = backwards ? 35 - count : count;
            const vec3 corner(index % 6 * 3 - 8, 0, index / 6 * 3 - 8);
            level.box(corner, corner + vec3(1, index % 5 == 0 ? 0.3F : 2.0F, 1));
        }
        NavMesh mesh(level.world);
        std::vector<NavPath> found(8);
        for (int count = 0; count < 8; ++count) {
            const int index = backwards ? 7 - count : count;
            const vec3 start = turn(0.785F * static_cast<float>(index)) * vec3(6, 0, 6);
            found[index] = mesh.find_path(start, -start);
        }
        return found;
    };
    const std::vector<NavPath> forwards = paths(false);
    CHECK(forwards[0].points.size() > 2);
    CHECK(xcore::same_fields(forwards, paths(true)));
}

TEST_CASE("The drawing covers the floor less its margin, and shows links") {
    const Yard level(3.0F);
    NavMesh mesh(level.world);
    xgame::NavDrawing drawing;
    mesh.draw(drawing);
    float area = 0.0F;
    for (const auto& [corners, color] : drawing.triangles) {
        area += glm::cross(corners[1] - corners[0], corners[2] - corners[0]).y / 2;
    }
    CHECK(std::sqrt(area) == Approx(6 - 2 * 0.3F).margin(0.25F));
    mesh.add_link({level.at(0, 0, 0), level.at(1, 0, 0)});
    xgame::NavDrawing linked;
    mesh.draw(linked);
    CHECK(linked.lines.size() > drawing.lines.size());
}

TEST_CASE("A mesh refuses numbers that make no sense, and names them") {
    const Yard level(1.0F);
    NavMesh mesh(level.world);
    const auto says = [](const char* words, const std::function<void()>& action) {
        CHECK_THAT(test::error_from(action).message, CONTAINS_TEXT(words));
    };
    xcore::Random random;
    says("the goal", [&] { std::ignore = mesh.find_path({}, {NAN, 0, 0}); });
    says("the start", [&] { std::ignore = mesh.find_path({1e9F, 0, 0}, {}); });
    says("cost", [&] { std::ignore = mesh.find_path({}, {}, {.costs = {-1}}); });
    says("max_distance", [&] { std::ignore = mesh.nearest_point({}, INFINITY); });
    says("radius", [&] { std::ignore = mesh.random_point({}, -1, random); });
    says("area", [&] { mesh.add_volume({.area = 32}); });
    says("move", [&] { mesh.add_link({.move = xgame::NavMove::walk}); });
    says("radius", [&] { NavMesh(level.world, {.character = {.radius = -1}}); });
    says("cell_size", [&] { NavMesh(level.world, {.cell_size = 1e-4F}); });
    CHECK(mesh.tiles_baked() == 0);
}

}  // namespace
}  // namespace yard
