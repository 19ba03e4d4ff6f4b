#include "collision/courses.hpp"
#include "support/random_geometry.hpp"

using xcore::Transform;
using xgame::Collider;
using xgame::ColliderHit;
using xgame::CollisionWorld;
using xgame::Shape;

namespace {

struct Part {
    Shape shape;
    Transform pose;
    Collider collider;
};

Shape random_shape(test::Random& random) {
    const glm::vec3 size = random.vector(0.2F, 2);
    const std::array shapes{Shape::sphere(size.x), Shape::box(size), Shape::cone(size.x, size.y),
                            Shape::capsule(size.x / 2, size.x + size.y)};
    return shapes[random.below(shapes.size())];
}

// Asks the world, and each part in turn. Returns whether the cast hit.
bool compare_with_parts(const CollisionWorld& world, const std::vector<Part>& parts, float spread,
                        test::Random& random) {
    const Shape shape = random.below(2) == 0 ? Shape() : random_shape(random);
    const Transform pose{random.vector(-spread, spread), random.rotation()};
    const glm::vec3 way = random.vector(-3, 3) * glm::step(0.2F, random.vector(0, 1));
    const float reach = random.below(2) == 0 ? FLT_MAX : 3.0F;
    float nearest = INFINITY;
    std::vector<Collider> expected;
    for (const Part& part : parts) {
        if (const auto hit = xgame::shapecast(shape, pose, way, part.shape, part.pose, reach)) {
            nearest = std::min(nearest, hit->distance);
        }
        if (xgame::overlaps(shape, pose, part.shape, part.pose) &&
            std::ranges::count(expected, part.collider) == 0) {
            expected.push_back(part.collider);
        }
    }
    const auto hit = world.shapecast(shape, pose, way, reach);
    REQUIRE(hit.has_value() == std::isfinite(nearest));
    if (hit) {
        REQUIRE(std::abs(hit->distance - nearest) * glm::length(way) < 1e-3F);
    }
    std::vector<Collider> found{Collider{}};
    world.find_overlaps(shape, pose, found);
    REQUIRE(std::ranges::is_permutation(found, expected));
    REQUIRE(world.overlaps(shape, pose) == !expected.empty());
    return hit.has_value();
}

}  // namespace

TEST_CASE("A world answers as its shapes would, while they come, move and go") {
    test::Random random(8);
    CollisionWorld world;
    std::vector<Part> parts;
    int hits = 0;
    for (int round = 0; round < 1500; ++round) {
        const Transform pose{random.vector(-15, 15), random.rotation()};
        const Shape shape = random_shape(random);
        parts.push_back({shape, pose, world.add(shape, {.transform = pose})});
        Part& moved = parts[random.below(parts.size())];
        moved.pose.position += random.vector(-1, 1) * (round % 2 == 0 ? 0.1F : 5.0F);
        world.set_transform(moved.collider, moved.pose);
        while (!parts.empty() && random.below(round < 1000 ? 20 : 10) < 8) {
            std::swap(parts[random.below(parts.size())], parts.back());
            world.remove(parts.back().collider);
            parts.pop_back();
        }
        REQUIRE(world.size() == parts.size());
        hits += compare_with_parts(world, parts, 15, random) ? 1 : 0;
    }
    CHECK(hits > 200);
}

TEST_CASE("Meshes and height fields answer as their triangles would, in any pose") {
    test::Random random(9);
    const auto field = test::make_field(12, 0.7F, [&](auto) { return random.between(-1, 1); });
    const xgame::TriangleMesh mesh = test::to_mesh(*field);
    int hits = 0;
    for (int round = 0; round < 20; ++round) {
        CollisionWorld world;
        const xgame::ColliderOptions options{round < 2 ? Transform{}
                                                       : test::random_transform(random)};
        const Collider collider =
            round % 2 == 0 ? world.add(mesh, options) : world.add(field, options);
        std::vector<Part> parts;
        for (std::size_t first = 0; first < mesh.positions().size(); first += 3) {
            parts.push_back(
                {Shape::hull(mesh.positions().subspan(first, 3)), options.transform, collider});
        }
        for (int query = 0; query < 100; ++query) {
            hits += compare_with_parts(world, parts, 4, random) ? 1 : 0;
        }
    }
    CHECK(hits > 300);
}

TEST_CASE("The collider and the height query agree inside a saddle-shaped cell") {
    const std::vector<float> heights =
        GENERATE(std::vector{0.0F, 1.0F, 1.0F, 0.0F}, std::vector{1.0F, 0.0F, 0.0F, 1.0F});
    const auto field = std::make_shared<xcore::HeightField>(glm::ivec2(2), heights);
    CollisionWorld world;
    world.add(field);
    for (int index = 0; index < 81; ++index) {
        const glm::vec2 point = glm::vec2(glm::ivec2(index % 9, index / 9)) / 8.0F;
        const ColliderHit hit =
            world.raycast({{point.x, 5, point.y}, {0, -1, 0}}).value_or(ColliderHit{});
        CHECK(5 - hit.distance == Approx(field->height_at(point).value_or(NAN)).margin(1e-5));
        CHECK(hit.position.y ==
              Approx(std::abs(heights[0] - std::abs(point.x - point.y))).margin(1e-5));
        CHECK(hit.normal.y == Approx(1 / std::sqrt(3.0F)));
    }
}

TEST_CASE("A height field's collider follows edits") {
    const auto field = test::make_field(65, 1, [](auto) { return 0.0F; });
    CollisionWorld world;
    world.add(field);
    const xcore::Ray level{{-100, 20, 0}, {1, 0, 0}};
    CHECK_FALSE(world.raycast(level));
    field->edit({{32, 32}, {33, 33}}, [](auto) { return 40.0F; });
    CHECK(world.raycast(level).value_or(ColliderHit{}).distance == Approx(99.5F));
}

TEST_CASE("A filter picks colliders by layer and leaves one out") {
    CollisionWorld world;
    const auto add = [&](float x, std::uint32_t layers) {
        return world.add(Shape::sphere(1), {.transform = {{x, 0, 0}}, .layers = layers, .user = 7});
    };
    const Collider first = add(5, 1);
    const Collider second = add(10, 2);
    const Collider third = add(15, 6);
    const auto seen = [&](const xgame::CollisionFilter& filter) {
        return world.raycast({{0, 0, 0}, {1, 0, 0}}, 99, filter).value_or(ColliderHit{}).collider;
    };
    CHECK(seen({}) == first);
    CHECK(seen({.layers = 2}) == second);
    CHECK(seen({.layers = 2, .ignore = second}) == third);
    CHECK_FALSE(seen({.layers = 8}));
    world.set_layers(first, 0);
    CHECK(seen({}) == second);
    CHECK(world.layers(third) == 6);
    CHECK(world.user(third) == 7);
}

TEST_CASE("Bad handles and transforms throw and leave the world as it was") {
    CollisionWorld world;
    const Collider ball = world.add(Shape::sphere(1), {.transform = {{1, 2, 3}}});
    const Collider mesh = world.add(xgame::triangulate(Shape::box({1, 1, 1})));
    CHECK_ERROR(world.add(Shape(), {.transform = {{NAN, 0, 0}}}), invalid_argument, "transform");
    CHECK_ERROR(world.add(nullptr), invalid_argument, "null");
    CHECK_ERROR(world.set_transform(ball, {{INFINITY, 0, 0}}), invalid_argument, "transform");
    CHECK_ERROR(world.set_transform(mesh, {.scale = {1, 0, 1}}), invalid_argument, "flattens");
    CHECK_ERROR(world.raycast({{NAN, 0, 0}}), invalid_argument, "origin");
    CHECK_ERROR(world.overlaps(Shape(), {{NAN, 0, 0}}), invalid_argument, "transform");
    CHECK(world.size() == 2);
    CHECK(world.transform(ball).position == glm::vec3(1, 2, 3));
    CHECK_ERROR(CollisionWorld().remove(ball), invalid_handle, "collider");
    world.remove(ball);
    CHECK_FALSE(world.contains(ball));
    CHECK_ERROR(world.transform(ball), invalid_handle, "stale");
    CHECK_ERROR(world.user({}), invalid_handle, "null");
}

TEST_CASE("Handles follow a world that is moved, and what is left behind throws") {
    const auto old = std::make_unique<CollisionWorld>();
    const Collider ball = old->add(Shape::sphere(1));
    const CollisionWorld world = std::move(*old);
    CHECK(world.contains(ball));
    CHECK_ERROR(old->raycast({}), invalid_handle, "moved from");
    CHECK_ERROR(xgame::CharacterController().move(*old, {}, 1), invalid_handle, "moved from");
}

TEST_CASE("A hundred thousand colliders in a row or in one place can be searched") {
    const float spacing = GENERATE(0.0F, 1.0F);
    CollisionWorld world;
    for (int index = 0; index < 100'000; ++index) {
        world.add(Shape::sphere(0.4F),
                  {.transform = {{spacing * static_cast<float>(index), 0, 0}}});
    }
    std::vector<Collider> found;
    world.find_overlaps(Shape::sphere(2), {}, found);
    CHECK(found.size() == (spacing == 0.0F ? 100'000 : 3));
}

TEST_CASE("Moving colliders, querying and moving a character allocate nothing") {
    test::Random random(10);
    CollisionWorld world;
    world.add(test::make_field(33, 1, [&](auto) { return random.between(0, 0.5F); }));
    world.add(xgame::triangulate(Shape::sphere(3)));
    std::vector<Collider> colliders(100);
    for (Collider& collider : colliders) {
        collider = world.add(random_shape(random));
    }
    std::vector<Collider> found(200);
    xgame::CharacterController hero({5, 1, 5});
    int hits = 0;
    const auto play = [&] {
        for (int round = 0; round < 200; ++round) {
            for (const Collider collider : colliders) {
                world.set_transform(collider, {random.vector(-15, 15)});
            }
            hits += world.shapecast(Shape::sphere(0.3F), {{0, 9, 0}}, random.vector(-1, 1)) ? 1 : 0;
            world.find_overlaps(hero.shape(), hero.transform(), found);
            hero.move(world, random.vector(-5, 5), test::tick);
        }
    };
    CHECK(test::count_allocations(play) == 0);
    CHECK(hits > 20);
}

TEST_CASE("A mesh can be made from the corners of its triangles") {
    using Corners = std::array<glm::vec3, 3>;
    const std::vector<Corners> steps{{{{0, 1, 0}, {0, 1, 1}, {1, 1, 0}}},
                                     {{{5, 2, 0}, {5, 2, 1}, {6, 2, 0}}}};
    CollisionWorld world;
    world.add(xgame::TriangleMesh(steps));
    const auto hit = world.raycast({{5.2F, 9, 0.2F}, {0, -1, 0}}).value_or(ColliderHit{});
    CHECK(hit.position.y == Approx(2));
    CHECK_FALSE(world.raycast({{3, 9, 0.2F}, {0, -1, 0}}));
    CHECK_ERROR(xgame::TriangleMesh(std::vector<Corners>()), invalid_argument, "one or more");
}
