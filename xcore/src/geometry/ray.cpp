#include <xcore/geometry/ray.hpp>

#include <algorithm>

namespace xcore {

std::optional<float> intersect(const Ray& ray, const Aabb& box) {
    if (box.empty()) {
        return std::nullopt;
    }
    float enter = 0.0F;
    float leave = FLT_MAX;
    for (int axis = 0; axis < 3; ++axis) {
        const float to_lower = box.lower[axis] - ray.origin[axis];
        const float to_upper = box.upper[axis] - ray.origin[axis];
        if (ray.direction[axis] != 0.0F) {
            const float first = to_lower / ray.direction[axis];
            const float second = to_upper / ray.direction[axis];
            enter = std::max(enter, std::min(first, second));
            leave = std::min(leave, std::max(first, second));
        } else if (to_lower > 0.0F || to_upper < 0.0F) {
            return std::nullopt;
        }
    }
    return enter <= leave ? std::optional(enter) : std::nullopt;
}

std::optional<float> intersect(const Ray& ray, const Sphere& sphere) {
    const glm::vec3 to_center = sphere.center - ray.origin;
    if (glm::length(to_center) <= sphere.radius) {
        return 0.0F;
    }
    // Measured from the nearest point, which stays precise for a small sphere far away.
    const float speed_squared = glm::dot(ray.direction, ray.direction);
    const float nearest = glm::dot(to_center, ray.direction) / speed_squared;
    const glm::vec3 miss = to_center - ray.direction * nearest;
    const float half_chord_squared = sphere.radius * sphere.radius - glm::dot(miss, miss);
    if (nearest > 0.0F && half_chord_squared >= 0.0F) {
        return nearest - std::sqrt(half_chord_squared / speed_squared);
    }
    return std::nullopt;
}

std::optional<float> intersect(const Ray& ray, const Plane& plane) {
    const float distance = -plane.distance(ray.origin) / glm::dot(plane.normal, ray.direction);
    return distance >= 0.0F && std::isfinite(distance) ? std::optional(distance) : std::nullopt;
}

}  // namespace xcore
