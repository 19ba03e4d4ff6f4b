#pragma once

#include <xcore/geometry/aabb.hpp>
#include <xcore/geometry/plane.hpp>

namespace xcore {

/// The signed distance of the corner that lies farthest along the plane's normal.
[[nodiscard]] inline float largest_distance(const Plane& plane, const Aabb& box) {
    return plane.distance(
        glm::mix(box.upper, box.lower, glm::lessThan(plane.normal, glm::vec3(0.0F))));
}

[[nodiscard]] inline float smallest_distance(const Plane& plane, const Aabb& box) {
    return largest_distance(plane, {box.upper, box.lower});
}

}  // namespace xcore
