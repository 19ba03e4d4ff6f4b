#pragma once

// A recipe lets `from_tiles` undo what `to_tiles` did. It is words with spaces between them: the
// version "1", the checksum of the tiles, "mirror" or "whole", and for each tile a word that lists
// its faces, without their mirror images. A corner is the number of its vertex, and then `h` if the
// edge after it is hard or `s` if it is smooth. The letter is a capital at the end of a face. A
// face of n corners takes the tile's next n - 2 triangles.

#include <xgfx/mesh.hpp>

#include "mesh/polygon_mesh.hpp"

namespace xeditor {

/// Returns the recipe for the tiles that were made of a mesh.
[[nodiscard]] std::string write_recipe(const PolygonMesh& mesh, std::span<const xgfx::Tile> tiles);

/// Gives a mesh the faces and the mirror that a recipe lists. Its corners' wedges count through the
/// vertices of all tiles. Returns false if the recipe is not for these tiles.
[[nodiscard]] bool read_recipe(std::string_view recipe, std::span<const xgfx::Tile> tiles,
                               PolygonMesh& mesh);

}  // namespace xeditor
