#pragma once

#include <xcore/geometry/aabb.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace xgfx::detail {

/// A triangle that hides all that is behind its front, or behind either side.
struct OpaqueTriangle {
    std::array<glm::vec3, 3> corners;
    bool double_sided = false;
};

/// From one vertex to another, with its triangle on the left.
using HalfEdge = std::array<std::uint32_t, 2>;

/// Removes each pair of edges that are the reverse of each other.
void remove_paired_edges(std::vector<HalfEdge>& edges);

/// Triangles that share a vertex wherever their corners are in one place, and so know where their
/// surface ends.
struct WeldedMesh {
    struct Face {
        std::array<std::uint32_t, 3> vertices;
        bool double_sided;
    };

    explicit WeldedMesh(std::span<const OpaqueTriangle> triangles);

    xcore::Aabb bounds;
    float tolerance = 0.0F;  ///< Points that are nearer to each other are in one place.
    std::vector<glm::vec3> positions;
    std::vector<Face> faces;
    std::vector<HalfEdge> open_edges;  ///< Those with no face on their other side.
    /// By vertex. Vertices have the same number if a way over the surface joins them.
    std::vector<std::uint32_t> components;
};

}  // namespace xgfx::detail
