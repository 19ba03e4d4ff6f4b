#include "collision/checks.hpp"

#include <xcore/error.hpp>

namespace xgame::detail {

void check_size(float size, const char* name) {
    if (!(size >= 0.0F) || size > max_collision_extent) {
        xcore::reject(name, " is ", size, ", but must be from 0 to ", max_collision_extent);
    }
}

void check_vector(const glm::vec3& vector, const char* name) {
    if (!in_range(vector)) {
        xcore::reject(name, " is not finite, or is beyond ", max_collision_extent);
    }
}

void check_transform(const xcore::Transform& transform, const char* name) {
    if (!xcore::is_valid(transform) || !in_range(transform.position) ||
        !in_range(transform.scale)) {
        xcore::reject(name, " is not finite, is beyond ", max_collision_extent,
                      " or has a rotation of length zero");
    }
}

void check_points(std::span<const glm::vec3> points, const char* name) {
    for (std::size_t index = 0; index < points.size(); ++index) {
        if (!in_range(points[index])) {
            check_vector(points[index], xcore::concat(name, " ", index).c_str());
        }
    }
}

void check_max_distance(float max_distance) {
    if (!(max_distance >= 0.0F)) {
        xcore::reject("max_distance is ", max_distance, ", but must be 0 or more");
    }
}

}  // namespace xgame::detail
