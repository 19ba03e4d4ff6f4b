#pragma once

#include <xgfx/scene.hpp>

namespace hills {

/// Of the ground below or above a place.
[[nodiscard]] float height(const glm::vec3& place);
[[nodiscard]] glm::vec3 normal(const glm::vec3& place);

/// Lays the ground round the origin.
void add(xgfx::Scene& scene);

}  // namespace hills
