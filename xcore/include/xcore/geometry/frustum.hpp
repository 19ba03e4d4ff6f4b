#pragma once

#include <xcore/geometry/plane.hpp>
#include <xcore/geometry/sphere.hpp>

#include <array>

namespace xcore {

/// What a camera sees, as planes that face inward: left, right, bottom, top, near and far.
struct Frustum {
    std::array<Plane, 6> planes{};

    /// From a matrix that maps the visible space to [-1, 1] on all three axes.
    [[nodiscard]] static Frustum from_matrix(const glm::mat4& view_projection);
};

/// False if the shape is wholly behind one plane. Near a corner it may be true of a shape outside.
[[nodiscard]] bool overlaps(const Frustum& frustum, const Aabb& box);
[[nodiscard]] bool overlaps(const Frustum& frustum, const Sphere& sphere);

}  // namespace xcore
