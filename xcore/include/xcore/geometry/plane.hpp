#pragma once

#include <xcore/geometry/math.hpp>

namespace xcore {

/// The points at which `distance` is zero. The default is the ground, facing up.
struct Plane {
    glm::vec3 normal{0.0F, 1.0F, 0.0F};  ///< Of unit length.
    float offset = 0.0F;                 ///< What `distance` gives for the origin.

    /// `normal` may have any length but zero.
    [[nodiscard]] static Plane through(const glm::vec3& point, const glm::vec3& normal) {
        const glm::vec3 unit = glm::normalize(normal);
        return {unit, -glm::dot(unit, point)};
    }

    /// Positive on the side that the normal points to.
    [[nodiscard]] float distance(const glm::vec3& point) const {
        return glm::dot(normal, point) + offset;
    }
};

}  // namespace xcore
