#pragma once

#include <xgfx/mesh.hpp>

#include <algorithm>

namespace xgfx::detail {

/// Calls `visit(name, arrays...)` for each kind of array that has one element a vertex, with that
/// array of each of the tiles. They have the same number of morph targets.
template <typename Visit, typename AnyTile, typename... Others>
void for_each_vertex_array_of(const Visit& visit, AnyTile& tile, Others&... others) {
    visit("positions", tile.positions, others.positions...);
    visit("normals", tile.normals, others.normals...);
    visit("UVs", tile.uv0, others.uv0...);
    visit("second UVs", tile.uv1, others.uv1...);
    visit("colours", tile.colors, others.colors...);
    visit("bone weights", tile.influences, others.influences...);
    visit("tangents", tile.tangents, others.tangents...);
    for (std::size_t index = 0; index < tile.morph_targets.size(); ++index) {
        auto& target = tile.morph_targets[index];
        visit("morph positions", target.positions, others.morph_targets[index].positions...);
        visit("morph normals", target.normals, others.morph_targets[index].normals...);
        visit("morph tangents", target.tangents, others.morph_targets[index].tangents...);
    }
}

/// Calls `visit(array, name)` for each of the tile's arrays that has one element a vertex.
template <typename AnyTile, typename Visit>
void for_each_vertex_array(AnyTile& tile, const Visit& visit) {
    for_each_vertex_array_of([&visit](const char* name, auto& array) { visit(array, name); }, tile);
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

/// The elements that `vertices` have in a vertex array. An empty array stays empty.
template <typename T>
[[nodiscard]] std::vector<T> gathered(const std::vector<T>& array,
                                      std::span<const std::uint32_t> vertices) {
    std::vector<T> kept(array.empty() ? 0 : vertices.size());
    for (std::size_t index = 0; index < kept.size(); ++index) {
        kept[index] = array[vertices[index]];
    }
    return kept;
}

/// Leaves the tile with `vertices` alone, in that order. Its indices are the caller's business.
inline void keep_vertices(Tile& tile, std::span<const std::uint32_t> vertices) {
    for_each_vertex_array(
        tile, [vertices](auto& array, const char* /*name*/) { array = gathered(array, vertices); });
}

/// The part of a tile that `indices` use, with those as its triangles.
[[nodiscard]] Tile cut_out(const Tile& tile, std::span<const std::uint32_t> indices);

}  // namespace xgfx::detail
