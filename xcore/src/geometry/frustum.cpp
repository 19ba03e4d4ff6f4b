#include <xcore/geometry/frustum.hpp>

#include "geometry/box_side.hpp"

#include <glm/matrix.hpp>

#include <algorithm>

namespace xcore {

Frustum Frustum::from_matrix(const glm::mat4& view_projection) {
    const glm::mat4 rows = glm::transpose(view_projection);
    Frustum frustum;
    for (int side = 0; side < 6; ++side) {
        const glm::vec4 equation =
            side % 2 == 0 ? rows[3] + rows[side / 2] : rows[3] - rows[side / 2];
        const float length = glm::length(glm::vec3(equation));
        // A far plane at infinity has no normal, and everything is in front of it.
        frustum.planes[side] = length > 0.0F
                                   ? Plane{glm::vec3(equation) / length, equation.w / length}
                                   : Plane{.offset = FLT_MAX};
    }
    return frustum;
}

bool overlaps(const Frustum& frustum, const Aabb& box) {
    return !box.empty() && std::ranges::all_of(frustum.planes, [&](const Plane& plane) {
        return largest_distance(plane, box) >= 0.0F;
    });
}

bool overlaps(const Frustum& frustum, const Sphere& sphere) {
    return std::ranges::all_of(frustum.planes, [&](const Plane& plane) {
        return plane.distance(sphere.center) >= -sphere.radius;
    });
}

}  // namespace xcore
