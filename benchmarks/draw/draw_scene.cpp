#include "draw/draw_scene.hpp"

#include <xgfx/shapes.hpp>

#include <algorithm>
#include <numbers>
#include <random>

namespace bench {
namespace {

float angle_of(std::size_t step, std::size_t steps) {
    return 2.0F * std::numbers::pi_v<float> * static_cast<float>(step) / static_cast<float>(steps);
}

}  // namespace

DrawScene::DrawScene(const SceneDesc& desc) : SceneDesc(desc) {
    if (shape == Shape::character) {
        character = make_character();
        mesh = xgfx::Mesh(character.meshes.front());
    } else {
        mesh = shape == Shape::cube ? xgfx::box_mesh()
                                    : xgfx::sphere_mesh({.segments = 16, .rings = 13});
    }

    for (int index = 0; index < grid.x * grid.y * grid.z; ++index) {
        const glm::ivec3 cell(index % grid.x, index / grid.x % grid.y, index / grid.x / grid.y);
        homes.emplace_back(2 * cell - grid + 1);
        material_of.push_back(static_cast<std::uint8_t>(index % materials));
    }
    std::shuffle(material_of.begin(), material_of.end(), std::mt19937(1));
    for (int index = 0; index < materials; ++index) {
        const glm::vec3 hue =
            0.5F + 0.45F * glm::cos(angle_of(index, materials) + glm::vec3(0, 2, 4));
        colors.emplace_back(materials > 1 ? hue : glm::vec3(1.0F), blended ? 0.5F : 1.0F);
    }
    for (std::size_t index = 0; index < motions.size(); ++index) {
        const float angle = angle_of(index, motions.size());
        motions.at(index) = {0.3F * glm::vec3(std::cos(angle), std::sin(angle), 0.0F),
                             glm::angleAxis(angle, glm::vec3(0, 1, 0))};
    }

    environment.ambient = {glm::vec3(0.2F), glm::vec3(0.2F)};
    environment.sun.direction = glm::normalize(environment.sun.direction);
    environment.sun.color = glm::vec3(1.0F);
    environment.sun.shadows = false;
}

xgfx::Camera DrawScene::camera(std::size_t frame) const {
    const float drift = 0.2F * std::sin(0.05F * static_cast<float>(frame));
    return {.position = {drift, 0.0F, camera_z},
            .field_of_view = glm::radians(60.0F),
            .near_plane = 0.5F,
            .far_plane = far_plane};
}

}  // namespace bench
