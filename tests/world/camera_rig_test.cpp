#include <xgfx/camera_rig.hpp>

#include <xgame/collision/collision_world.hpp>
#include <xgame/fixed_step.hpp>

#include "support/catch.hpp"

namespace {

using xgfx::CameraRig;
using xgfx::CameraRigOptions;
using xgfx::RigAxis;

constexpr glm::vec3 origin{0.0F};

// Looks along -Z from 10 metres away.
const CameraRigOptions level{.pitch = {0}, .zoom = {10}};

glm::vec3 forward(const xgfx::Camera& camera) {
    return camera.rotation * glm::vec3(0, 0, -1);
}

// All beyond z = 1 is solid.
float sweep_to_wall(const xcore::Ray& ray, float radius, float distance) {
    return ray.direction.z > 0 ? (1 - radius - ray.origin.z) / ray.direction.z : distance;
}

void run(CameraRig& rig, const glm::vec3& target, float seconds, int rate) {
    for (long frame = 0; frame < std::lround(seconds * float(rate)); ++frame) {
        rig.update(target, 1 / float(rate));
    }
}

}  // namespace

TEST_CASE("The isometric preset looks at its target from 30 degrees up and 45 round") {
    CameraRig rig(CameraRigOptions::isometric());
    rig.turn(1, 1);
    rig.zoom_by(1000);
    const glm::vec3 target(5, 1, -3);
    const xgfx::Camera& camera = rig.update(target, 0);
    CHECK(camera.projection == xgfx::Projection::orthographic);
    CHECK(camera.height == rig.options().zoom.highest);
    CHECK_NEAR(forward(camera), -glm::vec3(std::sqrt(0.375F), 0.5F, std::sqrt(0.375F)), 1e-6F);
    CHECK_NEAR(camera.position + forward(camera) * 100.0F, target, 1e-4F);
    CHECK_NEAR(rig.ground_direction({0, 1}), glm::normalize(glm::vec3(-1, 0, -1)), 1e-6F);

    rig.set_options(CameraRigOptions::locked_perspective());
    rig.update(target, 0);
    CHECK_NEAR(camera.position + forward(camera) * 20.0F, target, 1e-4F);
}

TEST_CASE("Axes are free, limited or locked, and other options leave them alone") {
    CameraRigOptions options{
        .pitch = {0, -0.2F, 0.3F}, .zoom = RigAxis::locked(4), .turning_lag = 0.2F};
    CameraRig rig(options);
    rig.turn(3, 1);
    rig.set_zoom(9);
    rig.update(origin, 0);
    options.field_of_view = 1;
    rig.set_options(options);
    CHECK_NEAR(glm::vec3(rig.yaw(), rig.pitch(), rig.zoom()), glm::vec3(3, 0.3F, 4), 1e-6F);

    rig.set_yaw(-3);
    for (int frame = 0; frame < 120; ++frame) {
        REQUIRE(forward(rig.update(origin, 1 / 60.0F)).z > 0.9F);
    }
    CHECK_NEAR(rig.ground_direction({1, 0}), glm::vec3(std::cos(3.0F), 0, std::sin(3.0F)), 1e-4F);
}

TEST_CASE("Following a 25 Hz simulation gives no jitter and equal damping at any frame rate") {
    const int rate = GENERATE(30, 144);
    const float lag = GENERATE(0.0F, 0.3F);
    CameraRig rig({.pitch = {0}, .tracking_lag = lag});
    xgame::FixedStep clock({.rate = 25});
    float previous = -5 * clock.tick_seconds();
    float current = 0;
    const float start = rig.update({previous, 0, 0}, 0).position.x;
    for (int frame = 1; frame <= 2 * rate; ++frame) {
        clock.advance(1 / float(rate));
        while (clock.next_tick()) {
            previous = current;
            current += 5 * clock.tick_seconds();
        }
        rig.update({glm::mix(previous, current, clock.fraction()), 0, 0}, 1 / float(rate));

        // A critically damped spring's answer to a ramp.
        const double time = double(frame) / rate;
        const double behind = lag == 0 ? 0 : lag - (lag + time) * std::exp(-2 * time / lag);
        REQUIRE(rig.camera().position.x - start == Approx(5 * (time - behind)).margin(1e-4));
    }
}

TEST_CASE("Looking straight up or down gives no flip and no NaN") {
    CameraRig rig({.yaw = {0.7F}});
    const float way = GENERATE(-1.0F, 1.0F);
    const glm::vec3 right(std::cos(0.7F), 0, -std::sin(0.7F));
    for (int frame = 0; frame < 100; ++frame) {
        rig.turn(0, way * 0.05F);
        CHECK_NEAR(rig.update(origin, 0.01F).rotation * glm::vec3(1, 0, 0), right, 1e-5F);
    }
    CHECK_NEAR(rig.camera().position, glm::vec3(0, way * 8, 0), 1e-4F);
    CHECK_NEAR(forward(rig.camera()), glm::vec3(0, -way, 0), 1e-5F);
}

TEST_CASE("Orbiting against a wall keeps the whole near plane outside it") {
    CameraRigOptions options = CameraRigOptions::over_the_shoulder();
    options.near_plane = 0.25F;
    CameraRig rig(options);
    rig.set_obstacles(sweep_to_wall);
    rig.shake({.magnitude = 0.3F, .damping = 0});
    float closest = -FLT_MAX;
    for (int frame = 0; frame < 2000; ++frame) {
        const float time = float(frame) / 60;
        rig.turn(0.03F, 0.02F * std::sin(time));
        const xgfx::Camera& camera =
            rig.update({time, 0, -0.3F + 0.5F * std::sin(3 * time)}, 1 / 60.0F);
        for (const glm::vec2 corner : {glm::vec2(0, 0), {3200, 0}, {0, 900}, {3200, 900}}) {
            closest = std::max(closest, camera.ray(corner, {3200, 900}).origin.z);
        }
    }
    CHECK(closest <= 1);
    CHECK(closest > 0.8F);
}

TEST_CASE("A camera pulls in at once, and springs back alike at any frame rate") {
    CameraRig rig(level);
    rig.update(origin, 0);
    rig.set_obstacles(
        [](const xcore::Ray& /*ray*/, float /*radius*/, float /*far*/) { return 2.0F; });
    CHECK(rig.update(origin, 0.001F).position.z == Approx(2));
    rig.set_obstacles({});
    run(rig, origin, 0.5F, GENERATE(2, 30, 144));
    const double turns = 2 * 0.5 / level.return_lag;
    CHECK(rig.camera().position.z == Approx(10 - 8 * (1 + turns) * std::exp(-turns)));
}

TEST_CASE("With the target's back to a wall, the camera rises and keeps him in the picture") {
    CameraRig rig(CameraRigOptions::over_the_shoulder());
    rig.set_obstacles(sweep_to_wall);
    const glm::vec3 feet(0, 0, 0.7F);
    const glm::vec3 head = feet + rig.options().target_offset;
    rig.update({0, 0, -5}, 0);
    glm::vec3 last = rig.camera().position;
    for (int frame = 0; frame < 400; ++frame) {
        const glm::vec3 eye =
            rig.update({0, 0, std::min(-5 + 0.025F * float(frame), feet.z)}, 1 / 60.0F).position;
        REQUIRE(eye.z < 1);
        REQUIRE(glm::distance(std::exchange(last, eye), eye) < 0.3F);
    }
    const glm::vec3 to_head = head - rig.camera().position;
    CHECK(glm::length(to_head) > 0.95F * rig.options().min_distance);
    CHECK(glm::dot(glm::normalize(to_head), forward(rig.camera())) >
          std::cos(rig.options().field_of_view / 2));
    CHECK(rig.target_opacity() == 1);
}

TEST_CASE("Where there is no room for the camera at all, the target is to be faded") {
    CameraRig rig(level);
    float room = 2;
    rig.set_obstacles(
        [&](const xcore::Ray& /*ray*/, float /*radius*/, float /*far*/) { return room; });
    const auto opacity_with = [&](float metres) {
        room = metres;
        run(rig, origin, 3, 60);
        return rig.target_opacity();
    };
    CHECK(opacity_with(2) == 1);
    CHECK(opacity_with(0.725F) == Approx(0.5F).margin(0.01));
    CHECK(opacity_with(0.4F) == 0);
    CHECK(opacity_with(2) == 1);
}

TEST_CASE("An orthographic rig sees its target past a wall, and from under a roof") {
    xgame::CollisionWorld world;
    CameraRig rig(CameraRigOptions::isometric());
    rig.set_obstacles([&world](const xcore::Ray& ray, float radius, float distance) {
        const auto hit =
            world.shapecast(xgame::Shape::sphere(radius), {ray.origin}, ray.direction, distance);
        return hit ? hit->distance : distance;
    });
    const xgfx::Camera in_the_open = rig.update(origin, 0);
    const auto sees_target = [&] {
        const glm::vec3 eye = rig.camera().position;
        CHECK_NEAR(forward(rig.camera()), glm::normalize(-eye), 1e-4F);
        return !world.raycast({eye, glm::normalize(-eye)}, glm::length(eye));
    };

    const auto wall = world.add(xgame::Shape::box({20, 8, 1}), {.transform = {{0, 0, 2}}});
    CHECK_FALSE(sees_target());
    run(rig, origin, 1, 60);
    CHECK(sees_target());
    const auto roof = world.add(xgame::Shape::box({40, 1, 40}), {.transform = {{0, 4, 0}}});
    run(rig, origin, 2, 60);
    CHECK(sees_target());

    world.remove(wall);
    world.remove(roof);
    run(rig, origin, 5, 60);
    CHECK_NEAR(rig.camera().position, in_the_open.position, 0.01F);
}

TEST_CASE("The floor that the target stands on is no obstacle") {
    xgame::CollisionWorld world;
    world.add(xgame::Shape::box({100, 1, 100}), {.transform = {{0, -0.502F, 0}}});
    CameraRig rig(GENERATE(CameraRigOptions::isometric(), CameraRigOptions::locked_perspective()));
    const glm::vec3 in_the_open = rig.update(origin, 0).position;
    rig.set_obstacles([&world](const xcore::Ray& ray, float radius, float distance) {
        const auto hit =
            world.shapecast(xgame::Shape::sphere(radius), {ray.origin}, ray.direction, distance);
        return hit ? hit->distance : distance;
    });
    run(rig, origin, 1, 60);
    CHECK_NEAR(rig.camera().position, in_the_open, 1e-3F);
    CHECK(rig.target_opacity() == 1);
}

TEST_CASE("Switching targets glides without a jump and arrives on time, or cuts") {
    CameraRig rig(level);
    float before = rig.update(origin, 0).position.x;
    for (const float goal : {40.0F, -20.0F}) {
        rig.switch_target(1);
        for (int frame = 0; frame < (goal > 0 ? 50 : 101); ++frame) {
            const float now = rig.update({goal, 0, 0}, 0.01F).position.x;
            // The steepest part of a smoothstep is 1.5 times its mean.
            REQUIRE(std::abs(now - before) <= (frame == 0 ? 0.02F : 0.601F));
            before = now;
        }
    }
    CHECK(before == -20);
    rig.switch_target(0);
    CHECK(rig.update({7, 0, 0}, 0.01F).position.x == 7);
}

TEST_CASE("A shake has its speed, stays within its fading magnitude and ignores the frame rate") {
    const xgfx::CameraShake shake{.speed = 5, .magnitude = 0.5F, .damping = 2};
    CameraRig rig(level);
    CameraRig slow(level);
    rig.shake(shake);
    slow.shake(shake);
    float widest = 0;
    int reversals = 0;
    glm::vec2 before(0);
    for (int frame = 1; frame <= 1000; ++frame) {
        const glm::vec2 offset(rig.update(origin, 0.001F).position);
        widest = std::max(widest, glm::length(offset) / std::exp(-0.002F * float(frame)));
        reversals += offset.x * before.x < 0 ? 1 : 0;
        before = offset;
    }
    CHECK(widest <= 0.5001F);
    CHECK(widest > 0.45F);
    CHECK(reversals >= 9);
    CHECK(reversals <= 14);
    run(slow, origin, 1, 30);
    CHECK_NEAR(slow.camera().position, rig.camera().position, 1e-4F);
    CHECK(test::count_allocations([&] { run(rig, origin, 1, 60); }) == 0);
}

TEST_CASE("A rig refuses numbers that make no sense, and stays as it was") {
    CHECK_ERROR(CameraRig({.zoom = {5, 9, 2}}), invalid_argument, "zoom");
    CHECK_ERROR(CameraRig({.tracking_lag = -1}), invalid_argument, "tracking_lag");
    CHECK_ERROR(CameraRig({.near_plane = 0}), invalid_argument, "near");
    CameraRig rig(level);
    CHECK_ERROR(rig.update({NAN, 0, 0}, 0.1F), invalid_argument, "target");
    CHECK_ERROR(rig.update(origin, -1), invalid_argument, "time step");
    CHECK_ERROR(rig.turn(1, NAN), invalid_argument, "pitch");
    CHECK_ERROR(rig.shake({.damping = -1}), invalid_argument, "damping");
    CHECK(rig.update(origin, 1e30F).position == glm::vec3(0, 0, 10));
    CHECK(rig.update(origin, 1e30F).position == glm::vec3(0, 0, 10));
}
