#pragma once

// The solids and textures from which the scenes' meshes and materials are made.

#include <xgfx/mesh.hpp>

#include <mingl/image.hpp>

namespace bench {

/// Gives a number from 0 to 1 that depends only on its arguments.
[[nodiscard]] float noise(int first, int second = 0, int third = 0);

/// Adds a box, on which a texture repeats every 2 m.
void add_box(xgfx::Tile& tile, const glm::vec3& lower, const glm::vec3& upper);

/// Adds the solid that `profile`, pairs of radius and height from the bottom up, sweeps round a
/// vertical axis through `foot`.
void add_lathe(xgfx::Tile& tile, const std::vector<glm::vec2>& profile, int segments,
               const glm::vec3& foot = {});

/// Gives a grey texture that tiles. Its blotches are `size / cells` texels wide and high.
[[nodiscard]] mingl::Image mottled(int size, glm::ivec2 cells, int seed);

}  // namespace bench
