#pragma once

// What the peers' users do by hand to a still scene: they sort it into cells, and merge its meshes.

#include "draw/draw_scene.hpp"

#include <map>

namespace bench {

/// A box of the world that is as large as one of the dungeon's rooms.
struct Cell {
    glm::vec3 centre{0.0F};
    /// The objects that can be drawn together, by the first material that they could all have.
    std::map<std::size_t, std::vector<std::size_t>> batches{};
};

/// What the objects of a batch have in common.
enum class Sharing { nothing, texture, material };

/// Sorts the objects into cells, or into a single one unless `split` is set.
[[nodiscard]] std::vector<Cell> cells_of(const DrawScene& scene, Sharing sharing, bool split);

/// Adds the triangles of `source`, moved by `matrix`, to `tile`.
void append(xgfx::Tile& tile, const xgfx::Tile& source, const xcore::Affine& matrix = {});

/// Gives the objects as one tile in the world's space, with their materials' colours in it.
[[nodiscard]] xgfx::Tile merged(const DrawScene& scene, std::span<const std::size_t> objects);

}  // namespace bench
