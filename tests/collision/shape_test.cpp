#include <xgame/collision/queries.hpp>
#include <xgame/collision/triangle_mesh.hpp>

#include "support/catch.hpp"

#include <glm/gtc/quaternion.hpp>

using xcore::Transform;
using xgame::Gap;
using xgame::Hit;
using xgame::Penetration;
using xgame::Shape;

TEST_CASE("Shapes have the sizes that they were given") {
    const auto half_size = [](const Shape& shape) { return shape.bounds().upper; };
    CHECK(half_size(Shape()) == glm::vec3(0.0F));
    CHECK(half_size(Shape::sphere(2)) == glm::vec3(2.0F));
    CHECK(half_size(Shape::capsule(0.5F, 3)) == glm::vec3(0.5F, 1.5F, 0.5F));
    CHECK(half_size(Shape::box({2, 4, 6}).rounded(1)) == glm::vec3(2, 3, 4));
    CHECK(half_size(Shape::cylinder(2, 1)) == glm::vec3(2, 0.5F, 2));
    CHECK(Shape::cone(1, 4).support({0, 5, 0}) == glm::vec3(0, 2, 0));
    CHECK(Shape::cone(1, 4).support({1e-30F, 0, 0}) == glm::vec3(1, -2, 0));
    const Transform stretched{.position = {10, 0, 0}, .scale = {-3, 1, 0}};
    CHECK(Shape::sphere(1).bounds(stretched).lower == glm::vec3(7, -1, 0));
}

TEST_CASE("A hull's support point is the furthest of its points on every SIMD target") {
    test::for_each_simd_target([] {
        test::Random random(5);
        std::vector<glm::vec3> points;
        while (points.size() < 40) {
            points.push_back(random.vector(-1, 1));
            const glm::vec3 way = random.vector(-1, 1);
            const auto reach = [&](const glm::vec3& point) { return glm::dot(point, way); };
            CHECK_NEAR(Shape::hull(points).support(way), std::ranges::max(points, {}, reach),
                       1e-6F);
        }
    });
}

TEST_CASE("A small hull far from its origin keeps its detail") {
    const std::vector<glm::vec3> points{{9000, 0, 0}, {9000, 1, 0}, {9000, 0, 1}, {9001, 0, 0}};
    CHECK(Shape::hull(points).support({-1, 1e-5F, 0}) == points[1]);
    CHECK(Shape::hull(points).support({-1, 0, 1e-5F}) == points[2]);
}

TEST_CASE("Spheres and capsules are exact, also when their middles meet") {
    const Shape ball = Shape::sphere(1);
    const Gap gap = xgame::gap(ball, {{3, 4, 0}}, ball, {}).value_or(Gap{});
    CHECK(gap.distance == 3.0F);
    CHECK_NEAR(gap.on_first, glm::vec3(2.4F, 3.2F, 0), 1e-6F);
    CHECK_NEAR(gap.on_second, glm::vec3(0.6F, 0.8F, 0), 1e-6F);
    CHECK(xgame::penetration(ball, {}, ball, {}).value_or(Penetration{}).depth == 2.0F);

    const Shape pill = Shape::capsule(0.25F, 3);
    const Transform lying{.rotation = glm::angleAxis(1.0F, glm::vec3(0, 0, 1))};
    const Penetration crossed = xgame::penetration(pill, {}, pill, lying).value_or(Penetration{});
    CHECK(crossed.depth == 0.5F);
    CHECK(std::abs(crossed.normal.z) == Approx(1.0F));
}

TEST_CASE("The Minkowski difference holds the origin just when the shapes overlap") {
    test::Random random(6);
    const Shape cone = Shape::cone(1, 2);
    const Shape box = Shape::box({1, 2, 3});
    for (int index = 0; index < 200; ++index) {
        const Transform pose{random.vector(-2, 2), random.rotation()};
        CHECK(xgame::overlaps(Shape(), {}, Shape::difference(cone, pose, box, {}), {}) ==
              xgame::overlaps(cone, pose, box, {}));
    }
}

TEST_CASE("A ray counts in multiples of its direction, and starts inside at distance 0") {
    const Shape box = Shape::box({2, 2, 2});
    const xcore::Ray ray{{5, 0.5F, 0}, {-2, 0, 0}};
    const Hit hit = xgame::raycast(ray, box, {}).value_or(Hit{});
    CHECK(hit.distance == 2.0F);
    CHECK_NEAR(hit.position, glm::vec3(1, 0.5F, 0), 1e-6F);
    CHECK_NEAR(hit.normal, glm::vec3(1, 0, 0), 1e-6F);
    CHECK(xgame::raycast(ray, box, {}, INFINITY));
    CHECK_FALSE(xgame::raycast(ray, box, {}, 1.99F));
    CHECK_FALSE(xgame::raycast({ray.origin, -ray.direction}, box, {}));
    CHECK_FALSE(xgame::raycast({ray.origin, {0, 0, 0}}, box, {}));

    const Hit inside = xgame::raycast({{0, 0, 0.9F}, {0, 1, 0}}, box, {}).value_or(hit);
    CHECK(inside.distance == 0.0F);
    CHECK_NEAR(inside.normal, glm::vec3(0, 0, 1), 1e-6F);
}

TEST_CASE("A sphere that rests on a box can be cast along it and away from it") {
    const auto cast = [](const glm::vec3& way) {
        return xgame::shapecast(Shape::sphere(0.5F), {{0, 1.5F, 0}}, way, Shape::box({2, 2, 2}),
                                {});
    };
    CHECK_FALSE(cast({1, 0, 0}));
    CHECK_FALSE(cast({0, 1, 0}));
    CHECK(cast({1, -0.01F, 0}).value_or(Hit{1.0F}).distance == 0.0F);
}

TEST_CASE("Bad shapes and poses throw when they are made") {
    const std::vector<glm::vec3> bad_points{{0, 0, 0}, {0, NAN, 0}};
    const Shape ball = Shape::sphere(1);
    CHECK_ERROR(Shape::sphere(-1), invalid_argument, "radius is -1");
    CHECK_ERROR(Shape::sphere(NAN), invalid_argument, "radius");
    CHECK_ERROR(Shape::capsule(1, 1.5F), invalid_argument, "twice its radius");
    CHECK_ERROR(Shape::box({1, -1, 1}), invalid_argument, "size of a box");
    CHECK_ERROR(Shape::cylinder(1, INFINITY), invalid_argument, "height");
    CHECK_ERROR(Shape::cone(-1, 1), invalid_argument, "radius");
    CHECK_ERROR(Shape::hull({}), invalid_argument, "at least one point");
    CHECK_ERROR(Shape::hull(bad_points), invalid_argument, "point 1");
    CHECK_ERROR(Shape::hull(ball, {{NAN, 0, 0}}, ball, {}), invalid_argument, "first_transform");
    CHECK_ERROR(Shape::custom({}), invalid_argument, "empty");
    CHECK_ERROR(Shape::custom([](const glm::vec3& way) { return way / 0.0F; }), invalid_argument,
                "support function");
    CHECK_ERROR(ball.rounded(-0.5F), invalid_argument, "radius");
    CHECK_ERROR(xgame::gap(ball, {}, ball, {.rotation = {0, 0, 0, 0}}), invalid_argument,
                "second_transform");
    CHECK_ERROR(xgame::overlaps(ball, {{1e20F, 0, 0}}, ball, {}), invalid_argument,
                "first_transform");
    CHECK_ERROR(xgame::raycast({{0, 0, 0}, {NAN, 0, 0}}, ball, {}), invalid_argument, "direction");
    CHECK_ERROR(xgame::raycast({}, ball, {}, -1), invalid_argument, "max_distance");
    CHECK_ERROR(xgame::triangulate(ball, 0), invalid_argument, "tolerance");
    CHECK_ERROR(xgame::TriangleMesh({{0, 0, 0}}, {0, 0}), invalid_argument, "2 indices");
    CHECK_ERROR(xgame::TriangleMesh({{0, 0, 0}}, {0, 0, 1}), invalid_argument, "index 2 is 1");
    CHECK_ERROR(xgame::TriangleMesh(bad_points, {0, 0, 1}), invalid_argument, "position 1");

    Shape nested = ball;
    for (int level = 0; level < 8; ++level) {
        nested = Shape::hull(nested, {}, nested, {});
    }
    CHECK_ERROR(Shape::hull(nested, {}, ball, {}), too_large, "256");
}

TEST_CASE("Flat, huge, tiny and lying shapes give finite answers without allocating") {
    test::Random random(7);
    const std::vector<glm::vec3> line{{-100, 0, 0}, {100, 0, 0}, {0, 0, 0}, {50, 1e-6F, 0}};
    const auto liar = [&](const glm::vec3& way) {
        return way.x * way.y > 0.1F ? glm::vec3(NAN) : random.vector(-1, 1);
    };
    const std::vector<Shape> shapes{Shape(),
                                    Shape::box({200, 0, 1e-5F}),
                                    Shape::box(glm::vec3(1e9F)),
                                    Shape::cylinder(1, 0),
                                    Shape::cylinder(0, 1),
                                    Shape::cone(1e-20F, 1e-20F),
                                    Shape::cone(1e6F, 1e-3F),
                                    Shape::sphere(1),
                                    Shape::hull(line),
                                    Shape::hull(std::vector(9, glm::vec3(1.0F))),
                                    Shape::custom(liar)};
    const std::array<glm::vec3, 5> scales{
        {{1, 1, 1}, {0, 0, 0}, {1, 0, -1}, {1e9F, 1e-9F, 1}, {1e-30F, 1e-30F, 1e-30F}}};
    const auto random_pose = [&] {
        const bool plain = random.below(2) == 0;
        return Transform{plain ? glm::vec3(0.0F) : random.vector(-1, 1),
                         plain ? xcore::no_rotation : random.rotation(), scales[random.below(5)]};
    };
    int unsound = 0;
    const auto judge = [&](float distance, const glm::vec3& point, const glm::vec3& normal) {
        const bool sound = distance >= 0.0F && xcore::is_finite(point + distance) &&
                           std::abs(glm::length(normal) - 1.0F) < 1e-4F;
        unsound += sound ? 0 : 1;
    };
    CHECK(test::count_allocations([&] {
              for (int index = 0; index < 20'000; ++index) {
                  const Shape& first = shapes[random.below(shapes.size())];
                  const Shape& second = shapes[random.below(shapes.size())];
                  const Transform one = random_pose();
                  const Transform other = random_pose();
                  const auto gap = xgame::gap(first, one, second, other).value_or(Gap{});
                  const auto deep = penetration(first, one, second, other).value_or(Penetration{});
                  const auto hit = shapecast(first, one, random.vector(-1, 1), second, other);
                  judge(gap.distance, gap.on_first + gap.on_second, gap.normal);
                  judge(deep.depth, deep.on_first + deep.on_second, deep.normal);
                  if (hit) {
                      judge(hit->distance, hit->position, hit->normal);
                  }
              }
          }) == 0);
    CHECK(unsound == 0);
    for (const Shape& shape : shapes) {
        CHECK(xgame::triangulate(shape).indices().size() >= 12);
    }
}

TEST_CASE("A hull takes its points in braces") {
    CHECK(Shape::hull({{1, 2, 3}}).bounds().upper == glm::vec3(1, 2, 3));
    CHECK(Shape::hull({{0, 0, 0}, {1, 2, 3}}).bounds().upper == glm::vec3(1, 2, 3));
    CHECK(Shape::hull({{1, 0, 0}, {0, 2, 0}, {0, 0, 3}}).bounds().upper == glm::vec3(1, 2, 3));
}
