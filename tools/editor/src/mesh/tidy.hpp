#pragma once

// What the operations in edits.hpp share.

#include "mesh/adjacency.hpp"

namespace xeditor {

/// Makes a mesh valid again after an edit. Until then a face may have no corners, to have it
/// removed, several vertices may share a wedge, and vertices and wedges may be unused. The wedges
/// of the `reshaped` vertices forget their imported normals. Returns the new numbers of those
/// vertices that are left of `wanted`.
///
/// Gaps are filled from the end of each list, so that few numbers change and a step stays small.
Indices tidy(PolygonMesh& mesh, const Indices& reshaped = {}, const Indices& wanted = {});

/// Returns the vertices of all faces that have one of these.
[[nodiscard]] Indices with_neighbours(const PolygonMesh& mesh, const Indices& vertices);

/// Throws if `more` faces would take the mesh past `max_faces`.
void require_room(const PolygonMesh& mesh, std::size_t more);

/// These two return what lies at `t` of the way from `a` to `b`.
[[nodiscard]] MeshVertex mix_vertices(const MeshVertex& a, const MeshVertex& b, float t);
[[nodiscard]] Wedge mix_wedges(const Wedge& a, const Wedge& b, float t);

/// Adds an item to a list, and returns its number.
template <typename T>
std::uint32_t append(std::vector<T>& items, T item) {
    items.push_back(std::move(item));
    return count_of(items) - 1;
}

}  // namespace xeditor
