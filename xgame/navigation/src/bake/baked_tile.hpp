#pragma once

#include "bake/tile_input.hpp"

namespace xgame::detail {

/// Detour's references have 22 bits for the tile and the polygon together.
inline constexpr int max_tile_polygons = 1024;
inline constexpr int max_loaded_tiles = 4096;
inline constexpr int max_polygon_corners = 6;

/// The polygons of a tile, in the form in which Recast makes them and Detour takes them.
struct BakedTile {
    /// Throws unless Detour can safely be given it.
    void check() const;

    std::int32_t base_steps = 0;
    std::vector<std::uint16_t> vertices{};  ///< Each has three coordinates, in voxels.
    std::vector<std::uint16_t> polygons{};  ///< Each has six vertices and then six neighbours.
    std::vector<std::uint8_t> areas{};

    // The detail mesh gives the heights within the polygons. For each it has its first vertex, its
    // number of vertices, and the same of its triangles.
    std::vector<std::uint32_t> details{};
    std::vector<float> detail_vertices{};          ///< They are in the world's coordinates.
    std::vector<std::uint8_t> detail_triangles{};  ///< Each has three vertices and a byte of flags.
};

/// Bakes an input that has been prepared.
[[nodiscard]] BakedTile bake_tile(const BakeSettings& settings, TileInput input);

}  // namespace xgame::detail
