#pragma once

// Which faces of a mesh meet where. It is worked out when it is needed, so that no edit has to keep
// it right.

#include "mesh/polygon_mesh.hpp"

#include <compare>
#include <functional>

namespace xeditor {

inline constexpr std::uint32_t no_index = 0xFFFF'FFFF;

/// Numbers of vertices or faces.
using Indices = std::vector<std::uint32_t>;

template <typename T>
[[nodiscard]] std::uint32_t count_of(const std::vector<T>& items) {
    return static_cast<std::uint32_t>(items.size());
}

/// Two vertices, the lower number first.
struct Edge {
    std::uint32_t a = 0;
    std::uint32_t b = 0;

    friend auto operator<=>(const Edge&, const Edge&) = default;
};

[[nodiscard]] inline Edge edge_between(std::uint32_t a, std::uint32_t b) {
    return a < b ? Edge{a, b} : Edge{b, a};
}

/// Returns the edge from a corner of a face to the next.
[[nodiscard]] inline Edge edge_after(const Face& face, std::size_t place) {
    return edge_between(face.corners[place].vertex,
                        face.corners[(place + 1) % face.corners.size()].vertex);
}

/// A face's side of an edge. It stands for the corner at which it starts, too.
struct HalfEdge {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    std::uint32_t face = 0;
    std::uint32_t place = 0;  ///< In the face's corners.
    std::uint32_t next = 0;   ///< Round the face.
    /// The one that runs the other way, if exactly those two lie on the edge.
    std::uint32_t twin = no_index;
    bool is_open = false;  ///< No other lies on the edge.

    [[nodiscard]] Edge edge() const { return edge_between(from, to); }
};

/// Returns one for each corner of each face, in that order.
[[nodiscard]] std::vector<HalfEdge> half_edges_of(const PolygonMesh& mesh);

/// Groups the corners round each vertex into fans, which reach across the edges between twins that
/// `joins` accepts. Returns for each half-edge the first one of its fan.
[[nodiscard]] Indices fans_of(std::span<const HalfEdge> halves,
                              const std::function<bool(const HalfEdge&, const HalfEdge&)>& joins);

/// Returns the normal that the faces give each corner of each face: the mean of those that no hard
/// edge parts from it, weighted by their angles there.
[[nodiscard]] std::vector<glm::vec3> corner_normals(const PolygonMesh& mesh);

/// Visits the corners of all faces and slivers.
void each_corner(PolygonMesh& mesh, const std::function<void(Corner&)>& visit);

/// Makes a wedge's place and shading follow from its vertex and its faces.
void forget_imported(Wedge& wedge);

[[nodiscard]] bool repeats_a_vertex(const Face& face);
/// Reverses the order of the corners, and keeps the first one first.
void reverse_corners(Face& face);

/// Returns whether a vertex is shared by both halves of a mirrored mesh.
[[nodiscard]] inline bool is_on_seam(const PolygonMesh& mesh, std::uint32_t vertex) {
    return mesh.mirror && mesh.vertices[vertex].position.x == 0.0F;
}

/// Returns the vector at unit length, or `otherwise` if it has none.
[[nodiscard]] glm::vec3 unit_or(const glm::dvec3& vector, const glm::vec3& otherwise);

/// Sets of numbers that can be united. The least of each names it.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t count);
    [[nodiscard]] std::uint32_t find(std::uint32_t item);
    void unite(std::uint32_t a, std::uint32_t b);
    /// Returns `find` of each number.
    [[nodiscard]] Indices names();

private:
    Indices parents_;
};

/// Returns for each point the first one of those within `distance` of it that `may_join` accepts,
/// which may be itself. A point that has joined another is joined by none.
[[nodiscard]] Indices near_points(
    std::span<const glm::vec3> points, float distance,
    const std::function<bool(std::uint32_t, std::uint32_t)>& may_join);

}  // namespace xeditor
