#pragma once

#include <xgfx/mesh.hpp>

#include <algorithm>

namespace xgfx::detail {

/// Calls `visit(array, name)` for each of the tile's arrays that has one element a vertex.
template <typename AnyTile, typename Visit>
void for_each_vertex_array(AnyTile& tile, const Visit& visit) {
    visit(tile.positions, "positions");
    visit(tile.normals, "normals");
    visit(tile.uv0, "UVs");
    visit(tile.uv1, "second UVs");
    visit(tile.colors, "colours");
    visit(tile.influences, "bone weights");
    visit(tile.tangents, "tangents");
    for (auto& target : tile.morph_targets) {
        visit(target.positions, "morph positions");
        visit(target.normals, "morph normals");
        visit(target.tangents, "morph tangents");
    }
}

[[nodiscard]] inline bool morphs_tangents(const Tile& tile) {
    return std::ranges::any_of(tile.morph_targets,
                               [](const MorphTarget& target) { return !target.tangents.empty(); });
}

/// Throws if arrays differ in length, an index is out of range or a number is not finite.
void check_tile(const Tile& tile);

/// Gives a checked tile three indices for each triangle.
void list_triangles(Tile& tile);

/// Gives a tile that lists its triangles all that drawing needs: normals, tangents that follow its
/// morph targets, and if it is `skinned`, weights that add up to 1.
void complete_tile(Tile& tile, bool skinned);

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

/// The part of a tile that `indices` use, with those as its triangles.
[[nodiscard]] Tile cut_out(const Tile& tile, std::span<const std::uint32_t> indices);

}  // namespace xgfx::detail
