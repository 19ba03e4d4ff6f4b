#pragma once

#include <xcore/geometry/aabb.hpp>
#include <xcore/geometry/plane.hpp>

namespace xcore {

/// The signed distance of the corner that lies farthest along the plane's normal.
[[nodiscard, gnu::always_inline]] inline float largest_distance(const Plane& plane,
                                                                const Aabb& box) {
    const glm::vec3& normal = plane.normal;
    return plane.distance({(normal.x < 0.0F ? box.lower : box.upper).x,
                           (normal.y < 0.0F ? box.lower : box.upper).y,
                           (normal.z < 0.0F ? box.lower : box.upper).z});
}

[[nodiscard]] inline float smallest_distance(const Plane& plane, const Aabb& box) {
    return largest_distance(plane, {box.upper, box.lower});
}

}  // namespace xcore
