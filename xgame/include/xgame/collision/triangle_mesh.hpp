#pragma once

#include <xgame/collision/shape.hpp>

#include <array>
#include <cstdint>
#include <vector>

namespace xgame {

namespace detail {
class Colliders;
struct MeshData;
}  // namespace detail

/// Triangles to collide with, and a tree to find them by. It is immutable and cheap to copy, so any
/// number of colliders can share one. Triangles have two sides, and a closed mesh is hollow.
class TriangleMesh {
public:
    /// Three indices for each triangle; degenerate ones do no harm. Throws if there is no triangle,
    /// an index is left over or out of range, or a position is not finite or is beyond
    /// `max_collision_extent`.
    TriangleMesh(std::vector<glm::vec3> positions, std::vector<std::uint32_t> indices);
    /// From the corners of each triangle, as `xgfx::Scene::triangles` gives them.
    explicit TriangleMesh(std::span<const std::array<glm::vec3, 3>> triangles);

    // A move copies, so that no mesh is ever empty.
    TriangleMesh(const TriangleMesh&) = default;
    TriangleMesh& operator=(const TriangleMesh&) = default;

    [[nodiscard]] std::span<const glm::vec3> positions() const;
    [[nodiscard]] std::span<const std::uint32_t> indices() const;
    [[nodiscard]] xcore::Aabb bounds() const;

private:
    friend class detail::Colliders;

    std::shared_ptr<const detail::MeshData> data_;
};

/// A closed mesh of the shape's surface, counter-clockwise from outside. No point of the shape is
/// over `tolerance` metres above a triangle's plane, unless that takes over 2,048 vertices. A flat
/// shape gets a thickness below the tolerance. Throws unless `tolerance` is positive and finite.
[[nodiscard]] TriangleMesh triangulate(const Shape& shape, float tolerance = 0.005F);

}  // namespace xgame
