#include "effects/meshes.hpp"

#include "common/noise.hpp"

#include <glm/gtc/constants.hpp>

#include <functional>

namespace effects {
namespace {

// Bends a grid into a surface. Seen from its front, U runs to the right and V downwards.
xgfx::Tile sheet(glm::uvec2 cells, const std::function<glm::vec3(glm::vec2 uv)>& point) {
    xgfx::Tile tile;
    const glm::vec2 step = 1.0F / glm::vec2(cells);
    const glm::vec2 right(0.5F * step.x, 0.0F);
    const glm::vec2 down(0.0F, 0.5F * step.y);
    const std::uint32_t row = cells.x + 1;
    for (std::uint32_t index = 0; index < row * (cells.y + 1); ++index) {
        const glm::uvec2 corner(index % row, index / row);
        const glm::vec2 uv = glm::vec2(corner) * step;
        const glm::vec3 normal =
            glm::cross(point(uv + down) - point(uv - down), point(uv + right) - point(uv - right));
        tile.positions.push_back(point(uv));
        tile.normals.push_back(normal / std::max(glm::length(normal), 1e-12F));
        tile.uv0.push_back(uv);
        if (corner.x < cells.x && corner.y < cells.y) {
            tile.indices.insert(tile.indices.end(), {index, index + row, index + 1, index + 1,
                                                     index + row, index + row + 1});
        }
    }
    return tile;
}

xgfx::Mesh mesh_of(const xgfx::Tile& tile) {
    return xgfx::Mesh({.tiles = {tile}, .generate_lods = false});
}

glm::vec3 round_y(float turns, float radius, float height) {
    const float angle = glm::two_pi<float>() * turns;
    return {radius * std::sin(angle), height, radius * std::cos(angle)};
}

// Turns an outline of radii and heights, from the top down, about Y. A repeated point is an edge.
xgfx::Mesh lathe(std::uint32_t sides, const std::vector<glm::vec2>& outline) {
    const auto rows = static_cast<std::uint32_t>(outline.size() - 1);
    xgfx::Tile tile = sheet({sides, rows}, [&](glm::vec2 uv) {
        const float along = glm::clamp(uv.y, 0.0F, 1.0F) * static_cast<float>(rows);
        const std::uint32_t first = std::min(static_cast<std::uint32_t>(along), rows - 1);
        const glm::vec2 point =
            glm::mix(outline[first], outline[first + 1], along - static_cast<float>(first));
        return round_y(uv.x, point.x, point.y);
    });
    for (std::size_t index = 0; index < tile.uv0.size(); ++index) {
        const glm::vec3& position = tile.positions[index];
        tile.uv0[index] = {2.0F * tile.uv0[index].x,
                           std::hypot(position.x, position.z) - position.y};
    }
    return mesh_of(tile);
}

}  // namespace

// The floor and the walls have many vertices, because the `fixed` tier lights nothing else.
xgfx::Mesh floor_mesh() {
    return mesh_of(
        sheet({6, 6}, [](glm::vec2 uv) { return bay * glm::vec3(uv.x - 0.5F, 0, uv.y - 0.5F); }));
}

xgfx::Mesh wall_mesh(bool has_arch) {
    xgfx::Tile tile = sheet(has_arch ? glm::uvec2(16, 2) : glm::uvec2(5, 8), [&](glm::vec2 uv) {
        const float x = bay * (uv.x - 0.5F);
        const float rise = std::sqrt(std::max(arch_radius * arch_radius - x * x, 0.0F));
        return glm::vec3(x, glm::mix(wall_height, has_arch ? pillar_height + rise : 0.0F, uv.y), 0);
    });
    for (std::size_t index = 0; index < tile.uv0.size(); ++index) {
        tile.uv0[index].y = -tile.positions[index].y / bay;
    }
    return mesh_of(tile);
}

// clang-format off
xgfx::Mesh pillar_mesh() {
    return lathe(16, {{0.36F, 2.36F}, {0.33F, 2.24F}, {0.22F, 2.08F}, {0.26F, 2.05F}, {0.26F, 2.01F},
                      {0.2F, 1.98F}, {0.2F, 1.98F}, {0.23F, 1.2F}, {0.24F, 0.44F}, {0.24F, 0.44F},
                      {0.29F, 0.41F}, {0.28F, 0.35F}, {0.35F, 0.31F}, {0.35F, 0.22F}});
}

xgfx::Mesh pedestal_mesh() {
    return lathe(40, {{0.0F, 0.8F}, {0.46F, 0.8F}, {0.5F, 0.76F}, {0.46F, 0.69F}, {0.28F, 0.62F},
                      {0.24F, 0.5F}, {0.32F, 0.36F}, {0.5F, 0.32F}, {0.52F, 0.24F}, {0.52F, 0.24F},
                      {0.88F, 0.24F}, {0.9F, 0.22F}, {0.9F, 0.12F}, {0.9F, 0.12F}, {1.23F, 0.12F},
                      {1.25F, 0.1F}, {1.25F, 0.0F}});
}

xgfx::Mesh brazier_mesh() {
    return lathe(24, {{0.0F, 0.9F}, {0.34F, 0.94F}, {0.38F, 1.0F}, {0.42F, 0.99F}, {0.38F, 0.94F},
                      {0.32F, 0.83F}, {0.18F, 0.75F}, {0.05F, 0.7F}, {0.04F, 0.56F}, {0.09F, 0.5F},
                      {0.04F, 0.44F}, {0.05F, 0.16F}, {0.14F, 0.08F}, {0.28F, 0.04F}, {0.3F, 0.0F}});
}
// clang-format on

xgfx::Mesh hoop_mesh(float radius, float width) {
    return mesh_of(sheet({64, 8}, [&](glm::vec2 uv) {
        const glm::vec3 section = round_y(uv.y, 0.5F * width, 0.0F);
        return round_y(uv.x, radius + 0.4F * section.x, section.z);
    }));
}

xgfx::Mesh banner_mesh() {
    return mesh_of(sheet({10, 16}, [](glm::vec2 uv) {
        return glm::vec3(0.8F * (uv.x - 0.5F), -2.0F * uv.y, 0.03F * uv.y * std::sin(14.0F * uv.x));
    }));
}

xgfx::Mesh hills_mesh() {
    return mesh_of(sheet({256, 1}, [](glm::vec2 uv) {
        const float crest = 7.0F + 5.0F * examples::noise({24.0F * uv.x, 0.0F}, 1, 24) +
                            1.2F * examples::noise({90.0F * uv.x, 0.0F}, 2, 90);
        return round_y(-uv.x, glm::mix(150.0F, 0.0F, uv.y), glm::mix(crest, -3.0F, uv.y));
    }));
}

}  // namespace effects
