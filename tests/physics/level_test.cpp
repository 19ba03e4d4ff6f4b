#include "yard.hpp"

#include <xcore/geometry/height_field.hpp>

namespace physics_test {

TEST_CASE_METHOD(Yard, "A box slides over the seams of triangles, fields and tiles without a hop") {
    const int kind = GENERATE(0, 1, 2);
    if (kind == 0) {
        solids.add(tiled_floor(40, 0.7F));
    } else if (kind == 1) {
        solids.add(std::make_shared<xcore::HeightField>(
            glm::ivec2(30), std::vector<float>(900),
            xcore::HeightFieldOptions{.origin = {-15, 0, -15}}));
    }
    for (int tile = 0; kind == 2 && tile < 24 * 12; ++tile) {
        solids.add(Shape::box(vec3(1)),
                   {{vec3(glm::ivec3(tile % 24 - 12, 0, tile / 24 - 6)) - vec3(0, 0.5F, 0)}});
    }
    const vec3 velocity = GENERATE(vec3(9, 0, 0), vec3(7, 0, 1.5F), vec3(0.8F, 0, 0.1F));
    const Shape shape = GENERATE(Shape::box(vec3(0.6F)), Shape::sphere(0.3F));
    const Body body =
        physics.add(shape, {.transform = {{-10, 0.3F, 0.1F}}, .friction = 0, .velocity = velocity});
    float hop = 0.0F;
    for (int step = 0; step < 120; ++step) {
        physics.step(tick);
        hop = glm::max(hop, std::abs(at(body).y - 0.3F));
    }
    CAPTURE(kind, velocity.x);
    CHECK(hop < 0.001F);
    CHECK(glm::distance(at(body), vec3(-10, 0.3F, 0.1F) + velocity * 2.0F) < 0.005F);
}

TEST_CASE_METHOD(Yard, "A box that slides on to a ramp goes up it") {
    solids.add(tiled_floor(20, 1.0F));
    const std::vector<std::array<vec3, 3>> ramp{{vec3(2, 0, -9), vec3(2, 0, 9), vec3(22, 3, 0)}};
    solids.add(xgame::TriangleMesh(ramp));
    const Body box = physics.add(Shape::box({0.6F, 0.2F, 0.6F}),
                                 {.transform = {{GENERATE(0.0F, 0.02F, 0.04F, 0.06F), 0.1F, 0}},
                                  .friction = 0,
                                  .velocity = {5, 0, 0}});
    run(3.7F);
    CHECK_THAT(at(box).y - 0.1, near(25 / (2 * g), 0.08));
}

TEST_CASE_METHOD(Yard, "A scaled and mirrored mesh is where rays find it") {
    solids.add(triangulate(Shape::box(vec3(1))), {{.position = {0, 1, 0}, .scale = {-8, 3, 5}}});
    const Body crate = add_crate({3, 5, 1});
    run(2.0F);
    CHECK_THAT(at(crate).y, near(3.0, 0.002));
}

TEST_CASE_METHOD(Yard, "A sleeping body notices what happens to the colliders near it, only") {
    const xgame::Collider table = solids.add(Shape::box({4, 1, 4}), {{{0, -0.5F, 0}}});
    const Body crate = add_crate({0, 0.5F, 0});
    run(1.0F);
    solids.remove(solids.add(Shape::sphere(1), {{{9, 0, 0}}}));
    solids.set_transform(table, solids.transform(table));
    physics.step(tick);
    REQUIRE(physics.is_asleep(crate));
    const int change = GENERATE(0, 1, 2, 3);
    if (change == 0) {
        solids.remove(table);
    } else if (change == 1) {
        solids.set_layers(table, 0);
    } else if (change == 2) {
        solids.teleport(table, {{50, 0, 0}});
    } else {
        physics.set_properties(crate, {.collides_with = 2});
    }
    run(1.0F);
    CHECK_THAT(at(crate).y, near(0.5 - g / 2, 0.002));
}

TEST_CASE_METHOD(Yard, "Bodies lie on a height field's own triangles, and follow its edits") {
    std::vector<float> heights(36);
    heights[2 * 6 + 2] = heights[3 * 6 + 3] = 0.2F;  // A ridge along one cell's diagonal.
    const auto field = std::make_shared<xcore::HeightField>(glm::ivec2(6), heights);
    solids.add(field);
    const Body die =
        physics.add(Shape::box({0.1F, 0.02F, 0.1F}), {.transform = {{2.6F, 0.25F, 2.4F}}});
    run(2.0F);
    const auto clearance = [&] {
        return at(die).y - field->height_at({at(die).x, at(die).z}).value_or(9);
    };
    REQUIRE(physics.is_asleep(die));
    CHECK(at(die).y > 0.15F);
    CHECK_THAT(clearance(), near(0.01, 0.002));
    field->edit({{1, 1}, {5, 5}}, [](vec3 /*position*/) { return -0.5F; });
    run(2.0F);
    CHECK_THAT(at(die).y, near(-0.49, 0.002));
    for (int step = 0; step < 30; ++step) {
        field->edit({{1, 1}, {5, 5}}, [](vec3 position) { return position.y + 0.05F; });
        physics.step(tick);
    }
    run(1.0F);
    CHECK_THAT(at(die).y, near(1.01, 0.002));
}

TEST_CASE_METHOD(Yard, "A body stays on a height field that jumps up, or is replaced by a higher") {
    const auto field = std::make_shared<xcore::HeightField>(glm::ivec2(6), std::vector<float>(36));
    const xgame::Collider ground = solids.add(field);
    const Body crate = add_crate({2, 0.5F, 2});
    run(1.0F);
    solids.teleport(ground, {{0, 2, 0}});
    run(1.0F);
    CHECK_THAT(at(crate).y, near(2.5, 0.002));
    solids.remove(ground);
    solids.add(field, {{{0, 4, 0}}});
    run(1.0F);
    CHECK_THAT(at(crate).y, near(4.5, 0.002));
    solids.add(field, {{{0, 9, 0}}});  // This one is a roof.
    run(1.0F);
    CHECK_THAT(at(crate).y, near(4.5, 0.002));
}

TEST_CASE_METHOD(Yard, "A collider that the game moves carries what is on it, without a gap") {
    const xgame::Collider lift = solids.add(Shape::box({9, 1, 9}), {{{0, -0.5F, 0}}});
    const Body crate = add_crate({0, 0.5F, 0});
    run(1.0F);
    const float step = GENERATE(1.0F / 60, 1.0F / 30);
    float gap = 0.0F;
    vec3 way(0.0F);
    for (int count = 1; count <= 150; ++count) {
        way = vec3(1, 2, 0) * (1 - std::cos(static_cast<float>(count) * step));
        solids.set_transform(lift, {way - vec3(0, 0.5F, 0)});
        physics.step(step);
        gap = glm::max(gap, glm::distance(at(crate), way + vec3(0, 0.5F, 0)));
    }
    CHECK(gap < 0.003F);
}

TEST_CASE_METHOD(Yard, "A kinematic body turns what is on it, and bats away what is in its way") {
    const Body disc = physics.add(
        Shape::cylinder(3, 1),
        {.transform = {{0, -0.5F, 0}}, .angular_velocity = {0, 0.5F, 0}, .kinematic = true});
    const Body crate = add_crate({2, 0.5F, 0});
    physics.add(Shape::box({0.05F, 2, 2}),
                {.transform = {{0, 20, 0}}, .velocity = {30, 0, 0}, .kinematic = true});
    const Body ball =
        physics.add(Shape::sphere(0.05F), {.transform = {{5.2F, 20, 0}}, .gravity_scale = 0});
    run(pi);
    CHECK(at(disc) == vec3(0, -0.5F, 0));
    CHECK(glm::distance(at(crate), vec3(0, 0.5F, -2)) < 0.15F);
    CHECK_THAT(physics.velocity(ball).x, near(30, 0.1));
}

TEST_CASE_METHOD(Yard, "A body can take over a collider, and goes when that does") {
    add_ground();
    const xgame::Collider mesh = solids.add(triangulate(Shape::box(vec3(1))));
    const Body body =
        physics.add(std::array{xgame::BodyPart{.collider = mesh}}, {.transform = {{0, 2, 0}}});
    const Body above = add_crate({0, 3.1F, 0});
    run(2.0F);
    CHECK_THAT(solids.transform(mesh).position.y, near(0.5, 0.002));
    solids.remove(mesh);
    run(2.0F);
    CHECK(!physics.contains(body));
    CHECK_THAT(at(above).y, near(0.5, 0.002));
}

}  // namespace physics_test
