#pragma once

#include <xcore/geometry/plane.hpp>
#include <xcore/geometry/sphere.hpp>

#include <optional>

namespace xcore {

struct Ray {
    glm::vec3 origin{0.0F};
    glm::vec3 direction{0.0F, 0.0F, -1.0F};  ///< Distances count in multiples of this.

    [[nodiscard]] glm::vec3 at(float distance) const { return origin + direction * distance; }
};

/// The distance at which the ray first meets the shape; 0 if it starts inside a solid one.
[[nodiscard]] std::optional<float> intersect(const Ray& ray, const Aabb& box);
[[nodiscard]] std::optional<float> intersect(const Ray& ray, const Sphere& sphere);
[[nodiscard]] std::optional<float> intersect(const Ray& ray, const Plane& plane);

}  // namespace xcore
