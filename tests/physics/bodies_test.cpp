#include "yard.hpp"

namespace physics_test {

TEST_CASE_METHOD(Yard, "A fall follows the parabola at any tick rate") {
    const float step = GENERATE(1.0F / 30, 1.0F / 60, 1.0F / 144);
    const Body ball = physics.add(Shape::sphere(0.2F), {.velocity = {3, 4, 0}});
    run(2.0F, step);
    CHECK_THAT(at(ball).x, near(6.0, 1e-3));
    CHECK_THAT(at(ball).y, near(4 * 2 - g * 2 * 2 / 2, 1e-3));
    CHECK_THAT(physics.velocity(ball).y, near(4 - g * 2, 1e-3));
}

TEST_CASE_METHOD(Yard, "Forces, impulses and damping follow their formulas") {
    const Body body = physics.add(Shape::box(vec3(1)), {.mass = 4, .gravity_scale = 0});
    for (int step = 0; step < 30; ++step) {
        physics.add_force(body, {8, 0, 0});
        physics.step(1.0F / 30);
    }
    CHECK_THAT(at(body).x, near(1.0, 1e-3));
    physics.add_impulse(body, {4, 0, 0});
    CHECK_THAT(physics.velocity(body).x, near(3.0, 1e-4));
    xgame::BodyProperties properties = physics.properties(body);
    properties.linear_damping = 0.7F;
    physics.set_properties(body, properties);
    run(1.0F);
    CHECK_THAT(physics.velocity(body).x, near(3 * std::exp(-0.7), 1e-3));
}

TEST_CASE_METHOD(Yard, "Each shape has the inertia and the centre of mass of the textbook") {
    // Returns the moment of inertia of one kilogram about Z.
    const auto moment = [&](Body body) {
        physics.add_impulse(body, {0, 1, 0}, physics.state(body).center + vec3(1, 0, 0));
        return 1.0F / physics.angular_velocity(body).z;
    };
    CHECK_THAT(moment(physics.add(Shape::sphere(2))), near(0.4 * 4, 1e-4));
    CHECK_THAT(moment(physics.add(Shape::box({1, 2, 3}))), near(5.0 / 12, 1e-4));
    CHECK_THAT(moment(physics.add(Shape::cylinder(1, 4))), near((3 + 16) / 12.0, 1e-4));
    CHECK_THAT(moment(physics.add(Shape::sphere(1), {.transform = {.scale = {1, 2, 3}}})),
               near((1 + 4) / 5.0, 1e-4));
    const Body cone = physics.add(Shape::cone(1, 4));
    CHECK_THAT(physics.state(cone).center.y, near(-1.0, 1e-5));
    CHECK_THAT(moment(cone), near(3.0 / 20 + 3.0 * 16 / 80, 1e-4));
    const Body corner = physics.add(Shape::hull({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}));
    CHECK(glm::distance(physics.state(corner).center, vec3(0.25F)) < 1e-4F);
    const Shape ball = Shape::sphere(0.5F);
    CHECK_THAT(
        moment(physics.add(Shape::capsule(0.5F, 3))),
        near(moment(physics.add(Shape::hull(ball, {{0, 1, 0}}, ball, {{0, -1, 0}}))), 0.005));

    const std::array<xgame::BodyPart, 2> dumbbell{{{ball, {{0, 0, 0}}, 3}, {ball, {{4, 0, 0}}, 1}}};
    const Body compound = physics.add(dumbbell);
    CHECK_THAT(physics.state(compound).center.x, near(1.0, 1e-5));
    CHECK_THAT(moment(compound), near(0.1 + 0.75 * 1 + 0.25 * 9, 1e-3));
}

TEST_CASE_METHOD(Yard, "Every shape comes to rest exactly on the ground") {
    if (GENERATE(false, true)) {
        solids.add(tiled_floor(40, 1.0F));
    } else {
        add_ground();
    }
    const Shape ball = Shape::sphere(0.2F);
    const std::vector shapes{
        ball,
        Shape::box({0.4F, 0.2F, 0.6F}),
        Shape::box({0.04F, 0.04F, 0.04F}),
        Shape::box({0.5F, 0.0F, 0.5F}),
        Shape::box(vec3(0.3F)).rounded(0.05F),
        Shape::capsule(0.15F, 0.8F),
        Shape::cylinder(0.3F, 0.2F),
        Shape::cylinder(0.1F, 0.9F),
        Shape::cone(0.3F, 0.5F),
        Shape::hull({{0, 0, 0}, {0.5F, 0, 0}, {0, 0.5F, 0}, {0, 0, 0.5F}, {0.4F, 0.4F, 0.3F}}),
        Shape::hull(ball, {{0.3F, 0, 0}}, Shape::box(vec3(0.3F)), {}),
        Shape::difference(Shape::box(vec3(0.3F)), {}, Shape::cone(0.1F, 0.2F), {}),
        Shape::custom([](const vec3& direction) { return glm::sign(direction + 1e-9F) * 0.2F; })};
    std::vector<Body> bodies;
    for (const Shape& shape : shapes) {
        const vec3 position(static_cast<float>(bodies.size()) * 2 - 12, 1, 0.3F);
        bodies.push_back(physics.add(
            shape, {.transform = {position, glm::angleAxis(0.5F, glm::normalize(vec3(1, 0, 2)))},
                    .rolling_friction = 0.05F}));
    }
    run(8.0F);
    for (std::size_t index = 0; index < shapes.size(); ++index) {
        CAPTURE(index);
        CHECK(physics.is_asleep(bodies[index]));
        CHECK_THAT(shapes[index].bounds(physics.transform(bodies[index])).lower.y, near(0, 0.0015));
    }
}

TEST_CASE_METHOD(Yard, "Ten stacked boxes sleep, and wake when the lowest is taken away") {
    add_ground();
    test::Random random(GENERATE(1, 2));
    std::vector<Body> stack;
    for (float level = 0; stack.size() < 10; ++level) {
        const vec3 off = random.vector(-0.03F, 0.03F) * vec3(1, 0, 1);
        stack.push_back(add_crate(off + vec3(0, 0.5F + level * 1.02F, 0)));
    }
    const vec3 top = at(stack.back());
    run(5.0F, GENERATE(1.0F / 60, 1.0F / 30));
    CHECK(physics.moved().empty());
    CHECK(glm::distance(at(stack.back()), vec3(top.x, 9.5F, top.z)) < 0.03F);
    CHECK_THAT(at(stack.back()).y, near(9.5, 0.006));
    physics.remove(stack[0]);
    run(0.3F);
    CHECK_THAT(at(stack.back()).y, near(9.5 - g * 0.3 * 0.3 / 2, 0.04));
}

TEST_CASE_METHOD(Yard, "A box slides as far as friction lets it, whichever way it goes") {
    add_ground();
    const vec3 direction = GENERATE(vec3(1, 0, 0), vec3(0.6F, 0, 0.8F));
    const Body box =
        physics.add(Shape::box({1, 0.4F, 1}),
                    {.transform = {{0, 0.2F, 0}}, .friction = 0.4F, .velocity = direction * 5.0F});
    run(3.0F);
    CHECK(glm::distance(at(box), vec3(0, 0.2F, 0) + direction * (25 / (2 * 0.4F * g))) < 0.06F);
}

TEST_CASE_METHOD(Yard, "On a slope a box holds or slides, and round shapes roll, by the formulas") {
    const float angle = 0.4F;
    const glm::quat tilt = glm::angleAxis(angle, vec3(0, 0, 1));
    solids.add(tiled_floor(30, 1.0F), {{.rotation = tilt}});
    const auto put = [&](const Shape& shape, float z, float friction, const glm::quat& turn) {
        return physics.add(shape, {.transform = {tilt * vec3(0, 0.25F, z), tilt * turn},
                                   .friction = friction,
                                   .rolling_friction = 0,
                                   .angular_damping = 0,
                                   .can_sleep = false});
    };
    const glm::quat lying = glm::angleAxis(pi / 2, vec3(1, 0, 0));
    const Body holds = put(Shape::box(vec3(0.5F)), 0, std::tan(angle) + 0.05F, lying);
    const Body slides = put(Shape::box(vec3(0.5F)), 2, 0.2F, lying);
    const Body ball = put(Shape::sphere(0.25F), 4.3F, 1, lying);
    const Body barrel = put(Shape::cylinder(0.25F, 1), 6, 1, lying);
    run(2.0F);
    const float pull = g * std::sin(angle) * 2;
    CHECK_THAT(at(holds).x, near((tilt * vec3(0, 0.25F, 0)).x, 0.002));  // The stated creep.
    CHECK_THAT(glm::length(physics.velocity(slides)), near(pull - 0.4 * g * std::cos(angle), 0.02));
    CHECK_THAT(glm::length(physics.velocity(ball)), near(pull * 5 / 7, 0.02));
    CHECK_THAT(glm::length(physics.velocity(barrel)), near(pull * 2 / 3, 0.02));
}

TEST_CASE_METHOD(Yard, "A ball bounces to the square of its bounce, and the hit is told once") {
    const xgame::Collider ground = add_ground();
    const float height = GENERATE(1.0F, 2.7F, 6.0F);
    const Body ball = physics.add(
        Shape::sphere(0.2F), {.transform = {{0, height + 0.2F, 0}}, .mass = 2, .bounce = 0.8F});
    const float speed = std::sqrt(2 * g * height);
    std::vector<xgame::BodyContact> hits;
    float peak = 0.0F;
    for (float time = 0; time < 2.2F * speed / g; time += tick) {
        physics.step(tick);
        hits.insert(hits.end(), physics.contacts().begin(), physics.contacts().end());
        peak = hits.empty() ? 0.0F : glm::max(peak, at(ball).y - 0.2F);
    }
    CHECK_THAT(peak, near(0.64 * height, 0.03 + 0.01 * height));
    REQUIRE(hits.size() == 1);
    CHECK((hits[0].is_impact && hits[0].body == ball && hits[0].collider == ground));
    CHECK_THAT(hits[0].speed, near(speed, 0.1));
    CHECK_THAT(hits[0].impulse, near(2 * (1.8 * speed + g * tick), 0.3));
}

TEST_CASE_METHOD(Yard, "A ball at 100 m/s does not pass a thin wall") {
    const int kind = GENERATE(0, 1, 2);
    const xcore::Transform wall{{20, 0, 0}, glm::angleAxis(pi / 2, vec3(0, 0, 1))};
    Body plate;
    if (kind == 0) {
        solids.add(tiled_floor(20, 2.0F), {wall});
    } else if (kind == 1) {
        solids.add(Shape::box({40, 0.01F, 40}), {wall});
    } else {
        plate = physics.add(Shape::box({40, 0.01F, 40}),
                            {.transform = wall, .mass = 1e5F, .gravity_scale = 0});
    }
    test::Random random(3);
    for (int shot = 0; shot < 20; ++shot) {
        const Shape shape = shot % 2 == 0 ? Shape::sphere(0.05F) : Shape::box({0.6F, 0.05F, 0.1F});
        const Body body =
            physics.add(shape, {.transform = {random.vector(-3, 3), random.rotation()},
                                .velocity = vec3(100, 0, 0) + random.vector(-9, 9)});
        run(0.5F, 1.0F / 30);
        CHECK(at(body).x < (plate ? at(plate).x : 20.0F));
        physics.remove(body);
    }
}

TEST_CASE_METHOD(Yard, "Two fast balls that meet head on swap their velocities") {
    const float start = GENERATE(5.0F, 5.4F, 6.1F);
    const auto throw_ball = [&](float side) {
        return physics.add(Shape::sphere(0.1F), {.transform = {{side * start, 0, 0}},
                                                 .bounce = 1,
                                                 .gravity_scale = 0,
                                                 .velocity = {side * -80, 0, 0}});
    };
    const Body left = throw_ball(-1);
    const Body right = throw_ball(1);
    run(0.2F);
    CHECK_THAT(physics.velocity(left).x, near(-80, 0.01));
    CHECK_THAT(physics.velocity(right).x, near(80, 0.01));
}

TEST_CASE_METHOD(Yard, "Rays see a body, and a sensor tells when it comes and goes") {
    const Body crate = physics.add(Shape::box(vec3(1)), {.transform = {{0, 5, 0}}, .user = 7});
    const xgame::Sensor sensor = physics.add_sensor(Shape::box(vec3(2)), {});
    std::vector<std::pair<bool, float>> events;
    for (int step = 0; step < 90; ++step) {
        physics.step(tick);
        for (const xgame::SensorEvent& event : physics.sensor_events()) {
            CHECK(physics.inside(sensor).size() == (event.entered ? 1U : 0U));
            events.emplace_back(event.entered, at(event.body).y);
        }
    }
    REQUIRE(events.size() == 2);
    CHECK((events[0].first && !events[1].first));
    CHECK_THAT(events[0].second, near(1.5 - 0.07, 0.08));
    const auto hit = solids.raycast({{0, 9, 0}, {0, -1, 0}}).value_or(xgame::ColliderHit{});
    CHECK(physics.body_of(hit.collider) == crate);
    CHECK(solids.user(hit.collider) == 7);
    CHECK_THAT(hit.position.y, near(at(crate).y + 0.5, 1e-4));
    std::vector<xgame::PhysicsLine> lines;
    physics.draw(lines);
    CHECK(lines.size() == 24);
}

TEST_CASE_METHOD(Yard, "A body that falls out of the world is reported once, and sleeps") {
    physics.set_options({.bounds = {vec3(-10), vec3(10)}});
    const Body crate = add_crate({0, 0, 0});
    std::vector<Body> lost;
    for (int step = 0; step < 200; ++step) {
        physics.step(tick);
        physics.wake(crate);
        lost.insert(lost.end(), physics.lost().begin(), physics.lost().end());
    }
    CHECK(lost == std::vector{crate});
    CHECK(physics.is_asleep(crate));
    CHECK(at(crate).y > -10.3F);
    physics.teleport(crate, {});
    run(1.0F);
    CHECK_THAT(at(crate).y, near(-g / 2, 1e-3));
}

TEST_CASE_METHOD(Yard, "A bad mass, size or force throws at its call, and changes nothing") {
    const Body crate = add_crate({0, 0, 0});
    const Shape ball = Shape::sphere(1);
    const auto message = [](const auto& action) { return test::error_from(action).message; };
    for (const float bad : {-1.0F, NAN, INFINITY}) {
        CHECK(message([&] { physics.add(ball, {.mass = bad}); }).starts_with("the mass is"));
        CHECK_THROWS_AS(physics.add(ball, {.friction = bad}), xcore::Error);
        CHECK_THROWS_AS(physics.set_properties(crate, {.bounce = bad}), xcore::Error);
        CHECK_THROWS_AS(physics.add_joint(crate, {}, {.motor = {1, bad}}), xcore::Error);
        CHECK_THROWS_AS(physics.step(bad), xcore::Error);
        CHECK_THROWS_AS(physics.set_options({.max_substep = bad}), xcore::Error);
    }
    CHECK(message([&] { physics.add(ball, {.mass = 0}); }).ends_with("is kinematic"));
    CHECK_THROWS_AS(physics.add(std::span<const xgame::BodyPart>()), xcore::Error);
    CHECK_THROWS_AS(physics.add(ball, {.id = (1ULL << 48U) + 1}), xcore::Error);
    CHECK_THROWS_AS(physics.add_force(crate, vec3(NAN)), xcore::Error);
    CHECK_THROWS_AS(physics.add_impulse(crate, vec3(1), vec3(INFINITY)), xcore::Error);
    CHECK_THROWS_AS(physics.set_velocity(crate, vec3(NAN)), xcore::Error);
    CHECK_THROWS_AS(physics.teleport(crate, {vec3(NAN)}), xcore::Error);
    CHECK(test::error_from([&] { physics.wake({}); }).code == xcore::ErrorCode::invalid_handle);
    CHECK((physics.size() == 1 && solids.size() == 1 && physics.velocity(crate) == vec3(0)));

    add_ground();
    const Body speck = physics.add(Shape(), {.mass = 1e-6F});
    physics.add_force(speck, vec3(-1e9F), vec3(1e9F, 0, 0));
    physics.add_impulse(crate, vec3(-1e9F), vec3(0, 1e9F, 0));
    run(0.2F);
    CHECK((xcore::is_valid(physics.transform(speck)) && xcore::is_valid(physics.transform(crate))));
}

TEST_CASE("Either world may be destroyed first") {
    auto solids = std::make_unique<xgame::CollisionWorld>();
    auto physics = std::make_unique<xgame::PhysicsWorld>(*solids);
    physics->add(Shape::sphere(1));
    physics = std::make_unique<xgame::PhysicsWorld>(*solids);
    CHECK(solids->size() == 0);
    physics->add(Shape::sphere(1));
    solids.reset();
    CHECK_THROWS_AS(physics->step(tick), xcore::Error);
}

}  // namespace physics_test
