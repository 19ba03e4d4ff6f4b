#include "draw/draw_scene.hpp"
#include "workload.hpp"

#include <numbers>

namespace bench {

DrawScene::DrawScene(Kind object_kind, glm::ivec3 grid, float distance)
    : kind(object_kind),
      camera_distance(distance),
      sphere(xgfx::sphere_mesh({.segments = 16, .rings = 13})) {
    for (int index = 0; index < grid.x * grid.y * grid.z; ++index) {
        const glm::ivec3 cell(index % grid.x, index / grid.x % grid.y, index / grid.x / grid.y);
        homes.emplace_back(2 * cell - grid + 1);
    }
    for (std::size_t index = 0; index < motions.size(); ++index) {
        const float angle = 2.0F * std::numbers::pi_v<float> * static_cast<float>(index) /
                            static_cast<float>(motions.size());
        motions.at(index) = {0.3F * glm::vec3(std::cos(angle), std::sin(angle), 0.0F),
                             glm::angleAxis(angle, glm::vec3(0, 1, 0))};
    }
    environment.ambient = {glm::vec3(0.2F), glm::vec3(0.2F)};
    environment.sun.shadows = false;
    environment.sun.color = glm::vec3(1.0F);
}

xgfx::Camera DrawScene::camera(std::size_t frame) const {
    const float drift = 0.2F * std::sin(0.05F * static_cast<float>(frame));
    return {.position = {drift, 0.0F, camera_distance},
            .field_of_view = glm::radians(60.0F),
            .near_plane = 0.5F};
}

namespace {

using Make = std::shared_ptr<DrawContender> (*)(const DrawScene&);

Contender contender(const char* name, Make make, const DrawScene& scene) {
    return {name, [make, scene] {
                const std::shared_ptr<DrawContender> drawer = make(scene);
                drawer->run_frame();  // The first frames compile, upload and size the arrays.
                drawer->run_frame();
                drawer->run_frame();
                return Step([drawer] { drawer->run_frame(); });
            }};
}

// The share of pixels that differ by more than rounding.
double difference(const mingl::Image& first, const mingl::Image& second) {
    int differing = 0;
    for (int index = 0; index < picture_size.x * picture_size.y; ++index) {
        const glm::ivec2 place(index % picture_size.x, index / picture_size.x);
        differing += glm::distance(first.pixel(place), second.pixel(place)) > 0.03F ? 1 : 0;
    }
    return static_cast<double>(differing) / (picture_size.x * picture_size.y);
}

mingl::Image next_picture(DrawContender& drawer) {
    drawer.run_frame();
    return drawer.device().read_pixels();
}

std::string check_against_raw(const DrawScene& scene) {
    const auto ours = make_xengine_contender(scene);
    const auto raw = make_raw_contender(scene);
    const mingl::Image picture = next_picture(*ours);
    const double differing = difference(picture, next_picture(*raw));
    const bool shows_objects = picture.pixel({0, 0}) != picture.pixel(picture_size / 2 + 8);
    std::string found =
        xcore::concat(ours->triangles(), " triangles against raw's ", raw->triangles(), "; ",
                      100.0 * differing, "% of the pixels differ");
    if (differing > 0.01 || !shows_objects || ours->triangles() != raw->triangles()) {
        throw std::runtime_error(found);
    }
    return found;
}

std::string check_crowd(const DrawScene& scene) {
    const auto ours = make_xengine_contender(scene);
    const mingl::Image before = next_picture(*ours);
    const double differing = difference(before, next_picture(*ours));
    std::string found = xcore::concat(ours->triangles(), " triangles; ", 100.0 * differing,
                                      "% of the pixels change in a frame");
    if (differing < 0.01 || ours->triangles() != 1536 * scene.homes.size()) {
        throw std::runtime_error(found);
    }
    return found;
}

Workload spheres(const char* name, DrawScene::Kind kind) {
    const DrawScene scene(kind, {32, 32, 32}, 100.0F);
    return {name,
            {contender("xengine", make_xengine_contender, scene),
             contender("raw", make_raw_contender, scene)},
            [scene] { return check_against_raw(scene); }};
}

}  // namespace

std::vector<Workload> draw_workloads() {
    const DrawScene crowd(DrawScene::Kind::crowd, {40, 25, 1}, 56.0F);
    return {spheres("draw/static", DrawScene::Kind::still_spheres),
            spheres("draw/moving", DrawScene::Kind::moving_spheres),
            {"draw/crowd", {contender("xengine", make_xengine_contender, crowd)}, [crowd] {
                 return check_crowd(crowd);
             }}};
}

}  // namespace bench
