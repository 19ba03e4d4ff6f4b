#include <xgfx/scene.hpp>

#include "particles/particle_system.hpp"
#include "support/catch.hpp"

#include <numbers>

namespace {

using namespace xgfx;
using detail::ParticleSystem;

std::vector<glm::vec3> places_in(ParticleSystem& system, std::size_t joint = 0) {
    system.trace();
    return {system.points(joint).begin(), system.points(joint).end()};
}

// Where particles with this speed are after a second.
std::vector<glm::vec3> sample(EmitterDesc desc, const xcore::Transform& node = {}) {
    desc.rate = 0.0F;
    ParticleSystem system(desc, 1);
    system.burst(4000, xcore::to_affine(node));
    system.advance(1.0F, xcore::to_affine(node));
    return places_in(system);
}

template <typename Test>
double share_that(const std::vector<glm::vec3>& points, const Test& test) {
    return static_cast<double>(std::ranges::count_if(points, test)) /
           static_cast<double>(points.size());
}

// Three standard deviations of a share of 4,000.
constexpr double sampling_error = 0.024;

xcore::Affine at(const glm::vec3& position) {
    return xcore::to_affine(xcore::Transform{position});
}

}  // namespace

TEST_CASE("A particle moves as small steps of Newton's law do, on every SIMD target") {
    const float drag = GENERATE(0.0F, 1e-4F, 0.3F, 0.4F, 5.0F, 200.0F);
    const glm::dvec3 gravity(0.0, -9.8, 0.0);
    const glm::dvec3 wind(3.0, 0.0, -1.0);
    glm::dvec3 place(1.0, 2.0, 3.0);
    glm::dvec3 velocity(3.0, 4.0, 0.0);
    const auto pull = [&](const glm::dvec3& now) { return gravity + (wind - now) * double{drag}; };
    for (int step = 0; step < 15'000; ++step) {
        const glm::dvec3 midway = velocity + pull(velocity) * 0.5e-4;
        place += midway * 1e-4;
        velocity += pull(midway) * 1e-4;
    }
    test::for_each_simd_target([&] {
        ParticleSystem system({.rate = 0.0F,
                               .lifetime = 2.0F,
                               .speed = 5.0F,
                               .direction = {3, 4, 0},
                               .spread = 0.0F,
                               .gravity = gravity,
                               .drag = drag,
                               .wind = wind},
                              0);
        system.burst(11, at({1, 2, 3}));
        system.advance(1.5F, {});
        REQUIRE(system.particles().size() == 11);
        for (const glm::vec3& point : places_in(system)) {
            CHECK_NEAR(point, glm::vec3(place), 2e-4F);
        }
    });
}

TEST_CASE("Particles are the same at 30 and 144 frames a second, and in uneven steps") {
    const auto run = [](const std::function<float()>& next_step) {
        ParticleSystem system({.rate = 47.0F,
                               .bursts = {{.count = 7, .time = 0.11F, .interval = 0.37F}},
                               .duration = 2.7F,
                               .shape_size = glm::vec3(0.5F),
                               .lifetime = {0.5F, 2.0F},
                               .inherit_velocity = 0.5F,
                               .gravity = {0, -2, 0},
                               .drag = 0.7F,
                               .wind = {1, 0, 0},
                               .turbulence = 0.8F},
                              5);
        system.advance(0.0F, {});
        for (double time = 0.0; time < 3.0;) {
            const float step = std::min(next_step(), static_cast<float>(3.0 - time) + 1e-7F);
            time += step;
            const auto now = static_cast<float>(time);
            system.advance(step, xcore::to_affine(xcore::Transform{
                                     {2.0F * now, 0, 0}, glm::angleAxis(now, glm::vec3(0, 0, 1))}));
        }
        std::vector<glm::vec3> places = places_in(system);
        std::ranges::sort(places, {}, [](const glm::vec3& place) { return place.x; });
        return places;
    };
    const std::vector<glm::vec3> slow = run([] { return 1.0F / 30.0F; });
    REQUIRE(slow.size() > 40);
    test::Random random(3);
    for (const std::vector<glm::vec3>& other :
         {run([] { return 1.0F / 144.0F; }), run([&] { return random.between(0.002F, 0.4F); }),
          run([] { return 3.0F; })}) {
        REQUIRE(other.size() == slow.size());
        for (std::size_t index = 0; index < slow.size(); ++index) {
            CHECK_NEAR(other[index], slow[index], 1e-3F);
        }
    }
}

TEST_CASE("Additive particles live and move as blended ones do") {
    const auto run = [](bool additive) {
        ParticleSystem system(
            {.rate = 200.0F, .lifetime = {0.05F, 1.0F}, .turbulence = 0.8F, .additive = additive},
            5);
        for (int step = 0; step < 20; ++step) {
            system.advance(0.1F, {});
        }
        std::vector<glm::vec3> places = places_in(system);
        std::ranges::sort(places, {}, [](const glm::vec3& place) { return place.x; });
        return places;
    };
    CHECK(run(false).size() > 80);
    CHECK(run(true) == run(false));
}

TEST_CASE("An emitter that moves in long steps leaves an even trail") {
    ParticleSystem system({.rate = 50.0F, .lifetime = 5.0F, .speed = 0.0F}, 0);
    system.advance(0.0F, {});
    for (const float x : {3.0F, 6.0F, 9.0F}) {
        system.advance(0.3F, at({x, 0, 0}));
    }
    const std::vector<glm::vec3> places = places_in(system);
    REQUIRE(places.size() == 45);
    for (std::size_t index = 1; index < places.size(); ++index) {
        CHECK_NEAR(places[index] - places[index - 1], glm::vec3(10.0F / 50.0F, 0, 0), 1e-5F);
    }

    // After a restart it does not strew the way from where it was.
    system.start();
    system.advance(0.3F, at({100, 0, 0}));
    CHECK(std::ranges::count(places_in(system), glm::vec3(100, 0, 0)) == 15);
}

TEST_CASE("A step of any length leaves one lifetime's particles, and the clock still works") {
    Scene scene;
    const Node node = scene.add_emitter({.rate = 500.0F,
                                         .bursts = {{.count = 10, .time = 0.1F, .interval = 0.5F}},
                                         .lifetime = 2.0F,
                                         .turbulence = 1.0F});
    for (const float step : {3600.0F, FLT_MAX, 1e30F, 0.25F, -5.0F, 0.0F}) {
        scene.update(step);
        CHECK(scene.particle_count(node) == 1040);
        CHECK(xcore::Aabb{glm::vec3(-4.0F), glm::vec3(4.0F)}.contains(scene.bounds(node)));
    }
    scene.stop_emitter(node);
    scene.update(1.0F);
    CHECK(scene.particle_count(node) == 520);
}

TEST_CASE("Each shape is filled evenly") {
    const auto inside = [](EmitterShape shape) {
        std::vector<glm::vec3> points =
            sample({.shape = shape, .shape_size = {2, 4, 6}, .speed = 0.0F});
        for (glm::vec3& point : points) {
            point /= glm::vec3(1, 2, 3);
        }
        return points;
    };
    const auto within = [](float radius) {
        return [radius](const glm::vec3& point) { return glm::length(point) < radius; };
    };
    const auto is_level = [](const glm::vec3& point) { return point.y == 0.0F; };
    const auto is_far_right = [](const glm::vec3& point) { return point.x > 0.5F; };
    const auto about = [](double share) { return Approx(share).margin(sampling_error); };

    CHECK(share_that(inside(EmitterShape::ball), within(0.5F)) == about(1.0 / 8.0));
    CHECK(share_that(inside(EmitterShape::ball), within(1.001F)) == 1.0);
    CHECK(share_that(inside(EmitterShape::sphere), within(0.999F)) == 0.0);
    CHECK(share_that(inside(EmitterShape::sphere), is_far_right) == about(1.0 / 4.0));
    CHECK(share_that(inside(EmitterShape::box), within(1.0F)) == about(std::numbers::pi / 6.0));
    CHECK(share_that(inside(EmitterShape::disc), within(0.5F)) == about(1.0 / 4.0));
    CHECK(share_that(inside(EmitterShape::disc), is_level) == 1.0);
    CHECK(share_that(inside(EmitterShape::ring), within(0.999F)) == 0.0);
    CHECK(share_that(inside(EmitterShape::ring), is_far_right) == about(1.0 / 3.0));
}

TEST_CASE("Particles leave evenly within the cone, which turns and scales with the node") {
    const glm::quat turn = glm::angleAxis(1.0F, glm::vec3(1, 0, 0));
    const glm::vec3 direction = GENERATE(glm::vec3(0, 0, -1), glm::vec3(2, 1, 2));
    const std::vector<glm::vec3> points = sample(
        {.speed = 1.0F, .direction = direction, .spread = 1.0F}, {{}, turn, glm::vec3(3.0F)});
    const auto within = [&](float angle) {
        return share_that(points, [&](const glm::vec3& point) {
            return glm::dot(point / 3.0F, turn * glm::normalize(direction)) > std::cos(angle);
        });
    };
    CHECK(within(1.001F) == 1.0);
    CHECK(within(0.5F) ==
          Approx((1.0 - std::cos(0.5)) / (1.0 - std::cos(1.0))).margin(sampling_error));
}

TEST_CASE("An outward speed widens a ring, and particles can inherit the node's velocity") {
    const std::vector<glm::vec3> ring = sample({.shape = EmitterShape::ring,
                                                .shape_size = glm::vec3(2.0F),
                                                .speed = 0.0F,
                                                .outward_speed = 3.0F});
    CHECK(share_that(ring, [](const glm::vec3& point) {
              return std::abs(glm::length(point) - 4.0F) < 1e-4F;
          }) == 1.0);

    ParticleSystem system({.speed = 0.0F, .inherit_velocity = 1.0F}, 0);
    system.advance(0.0F, {});
    system.advance(1.0F, at({0, 0, 7}));
    REQUIRE(system.particles().size() == 20);
    for (const glm::vec3& place : places_in(system)) {
        CHECK_NEAR(place, glm::vec3(0, 0, 7), 1e-5F);
    }
}

TEST_CASE("Turbulence moves particles at its speed, neighbours alike, on every SIMD target") {
    test::for_each_simd_target([] {
        const auto velocities_in = [](float metres) {
            ParticleSystem system({.rate = 0.0F,
                                   .shape = EmitterShape::box,
                                   .shape_size = glm::vec3(metres),
                                   .speed = 0.0F,
                                   .turbulence = 3.0F,
                                   .turbulence_size = 4.0F},
                                  0);
            system.burst(500, {});
            const std::vector<glm::vec3> before = places_in(system);
            system.advance(0.005F, {});
            std::vector<glm::vec3> velocities = places_in(system);
            for (std::size_t index = 0; index < before.size(); ++index) {
                velocities[index] = (velocities[index] - before[index]) / 0.005F;
            }
            return velocities;
        };
        float squares = 0.0F;
        for (const glm::vec3& velocity : velocities_in(40.0F)) {
            squares += glm::dot(velocity, velocity);
        }
        CHECK(std::sqrt(squares / 500.0F) == Approx(3.0F).epsilon(0.1));
        const std::vector<glm::vec3> close = velocities_in(0.04F);
        CHECK(share_that(close, [&](const glm::vec3& velocity) {
                  return glm::distance(velocity, close.front()) < 0.5F;
              }) == 1.0);
    });
}

TEST_CASE("A trail goes through the places where its particle has been") {
    ParticleSystem system({.rate = 0.0F,
                           .gravity = {0, -5, 0},
                           .drag = 1.0F,
                           .turbulence = 2.0F,
                           .trail = {.seconds = 0.4F, .segments = 4}},
                          0);
    system.burst(1, {});
    std::vector<glm::vec3> history;
    for (int step = 0; step < 10; ++step) {
        system.advance(0.1F, {});
        history.push_back(places_in(system).front());
    }
    for (std::size_t joint = 1; joint <= 4; ++joint) {
        CHECK_NEAR(places_in(system, joint).front(), history[9 - joint], 1e-5F);
    }
}

TEST_CASE("A new wind takes hold of living particles, and does not make them jump") {
    EmitterDesc desc{.rate = 0.0F, .lifetime = 10.0F, .drag = 10.0F, .turbulence = 1.0F};
    ParticleSystem system(desc, 0);
    system.burst(1, {});
    system.advance(3.0F, {});
    const glm::vec3 before = places_in(system).front();
    desc.wind = {4, 0, 0};
    desc.turbulence = 0.0F;
    system.set_desc(desc);
    CHECK_NEAR(places_in(system).front(), before, 1e-5F);
    system.advance(0.5F, {});
    CHECK_NEAR(places_in(system).front(), before + glm::vec3(2, 0, 0), 1e-4F);
}

TEST_CASE("Emitters differ unless they have one seed") {
    Scene scene;
    const std::array nodes{scene.add_emitter({.seed = 7}), scene.add_emitter({.seed = 7}),
                           scene.add_emitter(), scene.add_emitter()};
    scene.update(1.0F);
    CHECK(scene.bounds(nodes[0]).upper == scene.bounds(nodes[1]).upper);
    CHECK(scene.bounds(nodes[2]).upper != scene.bounds(nodes[3]).upper);
}

TEST_CASE("An emitter stops, starts, bursts and prewarms") {
    Scene scene;
    const Node node = scene.add_emitter(
        {.rate = 10.0F, .bursts = {{.count = 100, .time = 0.5F}}, .lifetime = 3.0F});
    scene.update(0.4F);
    CHECK(scene.particle_count(node) == 4);
    scene.update(0.6F);
    CHECK(scene.particle_count(node) == 110);
    scene.stop_emitter(node);
    CHECK_FALSE(scene.is_emitting(node));
    scene.burst(node, 1000);
    scene.update(1.0F);
    CHECK(scene.particle_count(node) == 1110);
    scene.update(5.0F);
    CHECK(scene.particle_count(node) == 0);
    CHECK(scene.bounds(node).empty());
    scene.start_emitter(node);
    CHECK(scene.is_emitting(node));
    scene.update(1.0F);
    CHECK(scene.particle_count(node) == 110);

    const Node warm = scene.add_emitter({.rate = 10.0F, .prewarm = true, .lifetime = 3.0F});
    scene.update(0.0F);
    CHECK(scene.particle_count(warm) == 30);
}

TEST_CASE("A one-shot effect removes itself, with all below it, when its last particle has died") {
    Scene scene;
    const EmitterDesc late_burst{
        .rate = 0.0F, .bursts = {{.time = 1.0F}}, .remove_when_done = true, .lifetime = 1.0F};
    const Node burst = scene.add_emitter(late_burst);
    const Node inner = scene.add_emitter(late_burst, {.parent = burst});
    const Node timed =
        scene.add_emitter({.duration = 1.0F, .remove_when_done = true, .lifetime = 1.0F});
    const Node kept = scene.add_emitter({.duration = 1.0F, .lifetime = 1.0F});
    const Material material = scene.material(burst);
    for (const float step : {0.5F, 1.4F}) {
        scene.update(step);
        CHECK((scene.contains(burst) && scene.contains(inner) && scene.contains(timed)));
    }
    scene.update(0.2F);
    CHECK_FALSE((scene.contains(burst) || scene.contains(inner) || scene.contains(timed)));
    CHECK_FALSE(scene.is_emitting(kept));
    CHECK_ERROR(scene.material_desc(material), invalid_handle, "material");
}

TEST_CASE("Particles stay behind in the world, or go with the node in local space") {
    const bool local = GENERATE(false, true);
    Scene scene;
    const Node carrier = scene.add_empty({.position = {1, 0, 0}});
    const Node node = scene.add_emitter({.rate = 0.0F, .speed = 0.0F, .local_space = local},
                                        {.position = {0, 2, 0}, .parent = carrier});
    scene.burst(node, 1);
    CHECK_NEAR(scene.bounds(node).center(), glm::vec3(1, 2, 0), 1e-6F);
    scene.set_position(carrier, {9, 0, 0});
    CHECK_NEAR(scene.bounds(node).center(), glm::vec3(local ? 9 : 1, 2, 0), 1e-6F);
    CHECK(scene.triangles(carrier).empty());
    CHECK_FALSE(scene.raycast({scene.bounds(node).center() + glm::vec3(0, 0, 5), {0, 0, -1}}));
}

TEST_CASE("An emitter holds no more than its limit, in which trails count") {
    Scene scene;
    CHECK_ERROR(scene.add_emitter({.rate = 600'000.0F, .lifetime = 2.0F}), too_large, "1200000");
    CHECK_ERROR(scene.add_emitter({.bursts = {{.count = 2000, .interval = 0.001F}}}), too_large,
                "`bursts`");
    const Node node = scene.add_emitter({.rate = 0.0F, .trail = {.seconds = 1.0F, .segments = 49}});
    scene.burst(node, INT32_MAX);
    CHECK(scene.particle_count(node) == max_particles / 50);
}

TEST_CASE("A setting that is not finite or out of range throws, and names itself") {
    Scene scene;
    const Node node = scene.add_emitter({.rate = 3.0F});
    const float bad = GENERATE(NAN, INFINITY, -1e30F);
    const std::vector<std::pair<std::string, EmitterDesc>> cases{
        {"rate", {.rate = bad}},
        {"bursts.count", {.bursts = {{.count = 0}}}},
        {"bursts.time", {.bursts = {{.time = bad}}}},
        {"bursts.interval", {.bursts = {{.interval = bad}}}},
        {"duration", {.duration = bad}},
        {"shape_size", {.shape_size = {0, 0, bad}}},
        {"lifetime", {.lifetime = {1.0F, bad}}},
        {"lifetime", {.lifetime = 0.0F}},
        {"speed", {.speed = bad}},
        {"speed", {.speed = {2.0F, 1.0F}}},
        {"direction", {.direction = {bad, 1, 0}}},
        {"direction", {.direction = {0, 0, 0}}},
        {"spread", {.spread = bad}},
        {"outward_speed", {.outward_speed = bad}},
        {"inherit_velocity", {.inherit_velocity = bad}},
        {"gravity", {.gravity = {0, bad, 0}}},
        {"drag", {.drag = bad}},
        {"wind", {.wind = {0, bad, 0}}},
        {"turbulence", {.turbulence = bad}},
        {"turbulence_size", {.turbulence_size = bad}},
        {"size", {.size = bad}},
        {"size_over_life", {.size_over_life = {{bad, 1.0F}}}},
        {"size_over_life", {.size_over_life = {{0.5F, 1.0F}, {0.2F, 1.0F}}}},
        {"color", {.color = {1, 1, 1, bad}}},
        {"other_color", {.other_color = glm::vec4(bad)}},
        {"color_over_life", {.color_over_life = {{0.0F, glm::vec4(bad)}}}},
        {"angle", {.angle = bad}},
        {"spin", {.spin = bad}},
        {"sheet.columns", {.sheet = {.columns = 0}}},
        {"sheet.frames", {.sheet = {.rows = 2, .frames = 3}}},
        {"sheet.frames_per_second", {.sheet = {.frames_per_second = bad}}},
        {"stretch", {.stretch = bad}},
        {"trail.seconds", {.trail = {.seconds = bad}}},
        {"trail.segments", {.trail = {.segments = 65}}},
        {"trail.width", {.trail = {.width = bad}}},
        {"softness", {.softness = bad}},
        {"sort_offset", {.sort_offset = bad}}};
    for (const auto& each : cases) {
        CHECK_ERROR(scene.add_emitter(each.second), invalid_argument, "`" + each.first + "`");
        CHECK_ERROR(scene.set_emitter(node, each.second), invalid_argument, "`" + each.first + "`");
    }
    CHECK(scene.emitter(node).rate == 3.0F);
    CHECK_ERROR(scene.burst(node, -1), invalid_argument, "-1 particles");
    CHECK_ERROR(scene.stop_emitter(scene.add_empty()), invalid_argument, "not an emitter");
    CHECK_ERROR(scene.set_tile_material(node, 0, scene.add_material({})), invalid_argument,
                "emitter");
}
