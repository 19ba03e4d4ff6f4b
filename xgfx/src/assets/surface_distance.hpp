#pragma once

#include <xcore/detail/triangle_tree.hpp>

#include "assets/triangle_fans.hpp"

namespace xgfx::detail {

/// Measures how far points are from some triangles.
class SurfaceDistance {
public:
    /// There must be at least one triangle, and their arrays must outlive this.
    explicit SurfaceDistance(const xcore::detail::IndexedTriangles& triangles);

    /// The distance of the farthest point, or `at_least` if that is more. It is quicker the higher
    /// that is, and if neighbours come together.
    [[nodiscard]] float farthest(std::span<const glm::vec3> points, float at_least) const;

    /// The vertices that the triangles use, and the triangles' middles. Neighbours come together.
    [[nodiscard]] std::vector<std::uint32_t> vertices() const;
    [[nodiscard]] std::vector<glm::vec3> middles() const;

private:
    [[nodiscard]] float walk_to(const glm::vec3& point, std::size_t& triangle) const;

    xcore::detail::IndexedTriangles triangles_;
    xcore::detail::TriangleTree tree_;
    TriangleFans fans_;
};

}  // namespace xgfx::detail
