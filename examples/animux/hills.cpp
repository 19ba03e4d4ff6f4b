#include "animux/hills.hpp"

#include "common/stage.hpp"

namespace hills {

float height(const glm::vec3& place) {
    const float size = 0.55F * (1.0F - glm::smoothstep(18.0F, 40.0F, std::hypot(place.x, place.z)));
    return size * std::sin(0.7F * place.x) * std::cos(0.45F * place.z);
}

glm::vec3 normal(const glm::vec3& place) {
    constexpr float step = 0.01F;
    const auto fall = [&](const glm::vec3& way) {
        return height(place - way * step) - height(place + way * step);
    };
    return glm::normalize(glm::vec3(fall({1, 0, 0}), 2.0F * step, fall({0, 0, 1})));
}

void add(xgfx::Scene& scene) {
    constexpr std::uint32_t side = 129;
    xgfx::Tile ground;
    for (std::uint32_t index = 0; index < side * side; ++index) {
        // The cells grow away from the middle, where the feet are.
        const glm::vec2 share = glm::vec2(index % side, index / side) * 2.0F / (side - 1.0F) - 1.0F;
        const glm::vec2 flat = share * (16.0F + 44.0F * share * share * share * share);
        const glm::vec3 place(flat.x, 0.0F, flat.y);
        ground.positions.emplace_back(place.x, height(place), place.z);
        ground.normals.push_back(normal(place));
        ground.uv0.push_back(flat / 2.0F);
        if (index % side > 0 && index > side) {
            const std::uint32_t behind = index - side;
            ground.indices.insert(ground.indices.end(),
                                  {behind - 1, index - 1, index, behind - 1, index, behind});
        }
    }
    const xgfx::Material grass =
        scene.add_material({.color_map = {.image = examples::chequer(0x9CC173, 0x8AB364)}});
    scene.add(xgfx::Mesh({{std::move(ground)}}), grass);
}

}  // namespace hills
