#pragma once

#include <xcore/geometry/aabb.hpp>

namespace xcore {

/// A solid ball.
struct Sphere {
    glm::vec3 center{0.0F};
    float radius = 0.0F;
};

/// The sphere through the corners of a box that is not empty.
[[nodiscard]] inline Sphere bounding_sphere(const Aabb& box) {
    return {box.center(), glm::length(box.half_size())};
}

[[nodiscard]] inline bool overlaps(const Sphere& sphere, const Aabb& box) {
    const glm::vec3 offset = glm::clamp(sphere.center, box.lower, box.upper) - sphere.center;
    return !box.empty() && glm::length(offset) <= sphere.radius;
}

}  // namespace xcore
