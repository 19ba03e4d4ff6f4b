#pragma once

#include <xgfx/mesh.hpp>

namespace xgfx::detail {

/// Calls `visit(array, name)` for each of the tile's arrays that has one element a vertex.
template <typename Visit>
void for_each_vertex_array(Tile& tile, const Visit& visit) {
    visit(tile.positions, "positions");
    visit(tile.normals, "normals");
    visit(tile.uv0, "UVs");
    visit(tile.uv1, "second UVs");
    visit(tile.colors, "colours");
    visit(tile.influences, "bone weights");
    for (MorphTarget& target : tile.morph_targets) {
        visit(target.positions, "morph positions");
        visit(target.normals, "morph normals");
    }
}

/// Gives each normal that is zero the mean of its faces'. The tile's indices are in range.
void fill_in_normals(Tile& tile);

/// Leaves the tile with `vertices` alone, in that order. Its indices are the caller's business.
inline void keep_vertices(Tile& tile, std::span<const std::uint32_t> vertices) {
    for_each_vertex_array(tile, [vertices]<typename Array>(Array& array, const char* /*name*/) {
        Array kept(array.empty() ? 0 : vertices.size());
        for (std::size_t index = 0; index < kept.size(); ++index) {
            kept[index] = array[vertices[index]];
        }
        array = std::move(kept);
    });
}

}  // namespace xgfx::detail
