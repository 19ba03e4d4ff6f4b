#pragma once

#include <xcore/geometry/aabb.hpp>

#include "mesh/adjacency.hpp"

namespace xeditor {

/// Some of a mesh's vertices, edges and faces. Each list is sorted, and the three agree: a face
/// comes with its edges, and an edge with its vertices.
struct Elements {
    Indices vertices{};
    std::vector<Edge> edges{};
    Indices faces{};
};

// These three take a list in any order, and leave out what is not in the mesh. They add the
// elements that those are made of, and the larger ones that are made of nothing else.

[[nodiscard]] Elements from_vertices(const PolygonMesh& mesh, const Indices& vertices);
[[nodiscard]] Elements from_edges(const PolygonMesh& mesh, std::vector<Edge> edges);
[[nodiscard]] Elements from_faces(const PolygonMesh& mesh, const Indices& faces);

[[nodiscard]] Elements all_elements(const PolygonMesh& mesh);
/// Returns all that is connected to these vertices.
[[nodiscard]] Elements linked_elements(const PolygonMesh& mesh, const Indices& vertices);
/// Returns the edges that go straight on from these, through vertices that have four. From an edge
/// of a hole, that is the hole's rim.
[[nodiscard]] std::vector<Edge> edge_loops(const PolygonMesh& mesh, const std::vector<Edge>& edges);
/// Returns the edges that lie opposite these, through one quad after another.
[[nodiscard]] std::vector<Edge> edge_rings(const PolygonMesh& mesh, const std::vector<Edge>& edges);

[[nodiscard]] xcore::Aabb bounds_of(const PolygonMesh& mesh, const Indices& vertices);
/// Returns `count` flags, of which those in the list are set.
[[nodiscard]] std::vector<bool> flags_for(const Indices& list, std::size_t count);
/// Says whether a sorted list has the edge.
[[nodiscard]] bool has_edge(const std::vector<Edge>& edges, Edge edge);
/// Says whether a half-edge borders a hole. The seam of a mirror is no hole.
[[nodiscard]] bool is_rim(const PolygonMesh& mesh, const HalfEdge& half);

}  // namespace xeditor
