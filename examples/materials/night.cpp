#include "materials/exhibits.hpp"

namespace examples {
namespace {

constexpr int side = 16;
constexpr float spacing = 1.5F;

glm::vec3 place_of(int index) {
    const glm::ivec2 cell(index % side, index / side);
    return glm::vec3(cell.x - side / 2, 0, cell.y - side / 2) * spacing;
}

}  // namespace

Night::Night() {
    scene.set_environment({.sun = {.intensity = 0.0F},
                           .ambient = {{0.012F, 0.015F, 0.03F}, glm::vec3(0.004F)},
                           .background = {0.002F, 0.003F, 0.006F, 1.0F},
                           .tone_curve = true});
    const xgfx::Material stone =
        scene.add_material({.color = mingl::srgb(0xD8D8D8), .roughness = 0.5F});
    const xgfx::Material glow = scene.add_material({.shading = xgfx::Shading::unlit});
    const xgfx::Mesh ball = xgfx::cube_sphere_mesh({.radius = 0.35F, .divisions = 6});
    const xgfx::Mesh bulb = xgfx::sphere_mesh({.radius = 0.05F, .segments = 8, .rings = 6});

    // The old tiers pick lights for each node, and `fixed` lights vertices. So the floor is in
    // slabs that have some.
    xgfx::Tile grid;
    constexpr std::uint32_t points = 7;
    for (std::uint32_t index = 0; index < points * points; ++index) {
        const glm::uvec3 point(index % points, 0, index / points);
        grid.positions.push_back((glm::vec3(point) / (points - 1.0F) - glm::vec3(0.5F, 0, 0.5F)) *
                                 spacing);
        grid.normals.emplace_back(0, 1, 0);
        if (point.x > 0 && point.z > 0) {
            const std::uint32_t behind = index - points;
            grid.indices.insert(grid.indices.end(),
                                {behind - 1, index - 1, index, behind - 1, index, behind});
        }
    }
    const xgfx::Mesh slab({.tiles = {grid}, .generate_lods = false});

    for (int index = 0; index < side * side; ++index) {
        scene.add(slab, stone, {.position = place_of(index)});
        scene.add(ball, stone, {.position = place_of(index) + glm::vec3(0.0F, 0.35F, 0.0F)});
        const glm::vec3 wave = 0.55F + 0.45F * glm::cos(2.4F * static_cast<float>(index) +
                                                        glm::vec3(0.0F, 2.1F, 4.2F));
        const xgfx::Node lamp =
            scene.add_light({.color = wave * wave, .intensity = 0.3F, .range = 1.6F});
        scene.set_tint(scene.add(bulb, glow, {.parent = lamp}), {wave * 2.0F, 1.0F});
        lamps_.push_back(lamp);
    }
}

void Night::update(float seconds) {
    time_ += seconds;
    for (int index = 0; index < side * side; ++index) {
        const float angle = time_ + 1.7F * static_cast<float>(index);
        const glm::vec3 drift(0.75F + 0.3F * std::cos(angle), 0.55F,
                              0.75F + 0.3F * std::sin(angle));
        scene.set_position(lamps_[index], place_of(index) + drift);
    }
    scene.update(seconds);
}

}  // namespace examples
