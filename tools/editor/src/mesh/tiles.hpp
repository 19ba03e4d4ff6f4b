#pragma once

// Converts between a `PolygonMesh` and the triangles that are drawn and saved.

#include <xgfx/mesh.hpp>

#include "mesh/polygon_mesh.hpp"

namespace xeditor {

struct TileOptions {
    /// The material that each number in `Tile::material` stands for. Any other is -1, or null.
    std::span<const xgame::Object> materials{};
    /// As for `expand_mirror`.
    std::span<const std::uint16_t> mirrored_bones{};
};

struct TiledMesh {
    /// There is one for each part that has faces, with the mirror expanded. They have influences if
    /// any vertex is bound, and then an unbound vertex follows the first bone.
    std::vector<xgfx::Tile> tiles{};
    /// What triangles cannot say: the polygons, the hard edges and the live mirror. It is a line of
    /// ASCII to keep in the file for `from_tiles`, and is empty for an unedited import.
    std::string recipe{};
};

/// Turns a valid mesh into tiles. One that has not been edited since `from_tiles` gives the same
/// vertices in the same order, but for those that no triangle uses. Weights that did not add up
/// to 1 have been scaled to, as they are for drawing.
[[nodiscard]] TiledMesh to_tiles(const PolygonMesh& mesh, const TileOptions& options = {});

/// Makes one surface of tiles, by sharing the vertices that have the same place, weights and
/// morphs. A `recipe` that was not made for these very triangles is ignored. Throws if arrays
/// differ in length, an index is out of range or a number is not finite.
[[nodiscard]] PolygonMesh from_tiles(std::span<const xgfx::Tile> tiles,
                                     std::span<const xgame::Object> materials = {},
                                     std::string_view recipe = {});

}  // namespace xeditor
