#include <xgfx/camera.hpp>

#include "support/catch.hpp"
#include "support/random_geometry.hpp"

using namespace xgfx;

namespace {

glm::vec3 project(const Camera& camera, float aspect, const glm::vec3& point) {
    const glm::vec4 clip =
        camera.projection_matrix(aspect) * camera.view_matrix() * glm::vec4(point, 1.0F);
    return glm::vec3(clip) / clip.w;
}

}  // namespace

TEST_CASE("A camera that looks at a point has glm's view matrix") {
    Camera camera{.position = {3, 4, -5}};
    camera.look_at({1, 0, 2});
    CHECK(test::difference(xcore::to_affine(camera.view_matrix()),
                           glm::lookAtRH(camera.position, {1, 0, 2}, {0, 1, 0})) < 1e-5F);
}

TEST_CASE("Looking straight down keeps the heading and gives no NaN") {
    Camera camera{.position = {0, 5, 0}};
    camera.look_at({1, 5, 0});
    camera.look_at({0, 0, 0});
    CHECK_NEAR(camera.rotation * glm::vec3(0, 0, -1), glm::vec3(0, -1, 0), 1e-6F);
    CHECK_NEAR(camera.rotation * glm::vec3(0, 1, 0), glm::vec3(1, 0, 0), 1e-6F);
}

TEST_CASE("Framing shows the whole box, and at a margin of 1 it touches the edge") {
    test::Random random(1);
    const Projection projection = GENERATE(Projection::perspective, Projection::orthographic);
    for (int trial = 0; trial < 20; ++trial) {
        const glm::vec3 place = random.vector(-100, 100);
        const xcore::Aabb box{place, place + random.vector(1, 3)};
        const float aspect = random.between(0.5F, 2.0F);
        const Camera camera =
            Camera::framing(box, {random.vector(-1, 1), aspect, 1.0F, projection});
        glm::vec3 reach(0.0F);
        for (unsigned corner = 0; corner < 8; ++corner) {
            reach =
                glm::max(reach, glm::abs(project(camera, aspect, test::corner_of(box, corner))));
        }
        CHECK(std::max(reach.x, reach.y) == Approx(1.0F).epsilon(1e-3));
        CHECK(reach.z < 1.0F);
    }
    CHECK(xcore::is_finite(project(Camera::framing({}), 1.0F, {})));
}

TEST_CASE("A ray goes through its pixel, and the frustum ends where the picture does") {
    const Camera camera{.position = {1, 2, 3},
                        .rotation = test::Random(2).rotation(),
                        .projection = GENERATE(Projection::perspective, Projection::orthographic)};
    const glm::vec3 seen = project(camera, 2.0F, camera.ray({150, 10}, {200, 100}).at(7.0F));
    CHECK_NEAR(glm::vec2(seen), glm::vec2(0.5F, 0.8F), 1e-5F);
    const auto in_view = [&](glm::vec2 pixel, float distance) {
        return overlaps(camera.frustum(2.0F),
                        xcore::Sphere{camera.ray(pixel, {200, 100}).at(distance), 0.0F});
    };
    CHECK((in_view({1, 1}, 5.0F) && in_view({199, 99}, 0.01F) && in_view({100, 50}, 999.0F)));
    CHECK_FALSE((in_view({-1, 50}, 5.0F) || in_view({100, 101}, 5.0F) ||
                 in_view({100, 50}, -0.01F) || in_view({100, 50}, 1001.0F)));
    CHECK(xcore::is_finite(camera.ray({0, 0}, {0, 0}).direction));
}

TEST_CASE("A point shows where the matrices put it, unless it is behind the near plane") {
    const Camera camera{.position = {1, 2, 3},
                        .rotation = test::Random(2).rotation(),
                        .projection = GENERATE(Projection::perspective, Projection::orthographic)};
    const glm::vec3 point = camera.position + camera.rotation * glm::vec3(9, 1, -7);
    const glm::vec3 seen = project(camera, 2.0F, point);
    CHECK_NEAR(camera.pixel_of(point, {200, 100}).value_or(glm::vec2(0)),
               glm::vec2(100 + 100 * seen.x, 50 - 50 * seen.y), 1e-3F);
    CHECK_FALSE(camera.pixel_of(camera.ray({100, 50}, {200, 100}).at(-0.01F), {200, 100}));
    CHECK_FALSE(camera.pixel_of(glm::vec3(NAN), {200, 100}));
}

TEST_CASE("A camera that makes no picture is refused") {
    CHECK_ERROR(Camera{.near_plane = 0.0F}.frustum(1.0F), invalid_argument, "near and far");
    CHECK_ERROR(Camera{.field_of_view = 60.0F}.frustum(1.0F), invalid_argument, "radians");
    CHECK_ERROR(Camera{.position = glm::vec3(NAN)}.view_matrix(), invalid_argument, "not finite");
}
