#pragma once

// Questions about two placed shapes. None allocates, and any thread may ask. Each throws if a
// transform or a direction is not finite or is beyond `max_collision_extent`.

#include <xgame/collision/shape.hpp>

#include <xcore/geometry/ray.hpp>

#include <optional>

namespace xgame {

/// The gap between two shapes that are apart.
struct Gap {
    float distance = 0.0F;               ///< Metres.
    glm::vec3 normal{0.0F, 1.0F, 0.0F};  ///< From the second shape towards the first.
    glm::vec3 on_first{0.0F};            ///< The closest points.
    glm::vec3 on_second{0.0F};
};

/// The shortest move that parts two shapes: the first by `normal * depth`.
struct Penetration {
    float depth = 0.0F;  ///< Metres.
    glm::vec3 normal{0.0F, 1.0F, 0.0F};
    glm::vec3 on_first{0.0F};  ///< The points that touch after that move.
    glm::vec3 on_second{0.0F};
};

/// Where a ray or a moving shape first meets something.
struct Hit {
    float distance = 0.0F;               ///< In multiples of the direction.
    glm::vec3 position{0.0F};            ///< On what was hit.
    glm::vec3 normal{0.0F, 1.0F, 0.0F};  ///< Out of what was hit.
};

/// Shapes that touch, to within 0.1 micrometres, overlap.
[[nodiscard]] bool overlaps(const Shape& first, const xcore::Transform& first_transform,
                            const Shape& second, const xcore::Transform& second_transform);

/// Empty if the shapes overlap.
[[nodiscard]] std::optional<Gap> gap(const Shape& first, const xcore::Transform& first_transform,
                                     const Shape& second, const xcore::Transform& second_transform);

/// Empty unless the shapes overlap.
[[nodiscard]] std::optional<Penetration> penetration(const Shape& first,
                                                     const xcore::Transform& first_transform,
                                                     const Shape& second,
                                                     const xcore::Transform& second_transform);

/// A ray that starts inside hits at distance 0, with the nearest way out as its point and normal.
/// Throws if `max_distance` is negative or NaN.
[[nodiscard]] std::optional<Hit> raycast(const xcore::Ray& ray, const Shape& target,
                                         const xcore::Transform& target_transform,
                                         float max_distance = FLT_MAX);

/// Moves `shape` from `transform` along `direction`, without turning it. Otherwise as `raycast`.
[[nodiscard]] std::optional<Hit> shapecast(const Shape& shape, const xcore::Transform& transform,
                                           const glm::vec3& direction, const Shape& target,
                                           const xcore::Transform& target_transform,
                                           float max_distance = FLT_MAX);

}  // namespace xgame
