#pragma once

// Each check throws an error that calls the argument `name`.

#include <xgame/collision/shape.hpp>

namespace xgame::detail {

/// False for NaN too.
[[nodiscard]] inline bool in_range(const glm::vec3& vector) {
    return std::abs(vector.x) <= max_collision_extent &&
           std::abs(vector.y) <= max_collision_extent && std::abs(vector.z) <= max_collision_extent;
}

void check_size(float size, const char* name);
void check_vector(const glm::vec3& vector, const char* name);
void check_transform(const xcore::Transform& transform, const char* name);
void check_points(std::span<const glm::vec3> points, const char* name);
void check_max_distance(float max_distance);

}  // namespace xgame::detail
