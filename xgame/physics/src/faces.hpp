#pragma once

#include "physics_access.hpp"

namespace xgame::detail {

/// A point, a segment or a convex polygon.
struct ContactFace {
    /// Clipping eight corners by eight sides leaves at most this many.
    static constexpr int capacity = 16;

    std::array<Vector, capacity> corners;
    int count = 0;

    void add(const Vector& corner) {
        if (count < capacity) {
            corners[count++] = corner;
        }
    }
};

/// Returns the face, edge or corner that the shape turns towards a direction of length 1.
[[nodiscard]] ContactFace supporting_face(const ConvexShape& convex, const Vector& direction);

/// Returns a direction of length 1 at a right angle to another.
[[nodiscard]] inline Vector perpendicular(const Vector& unit) {
    return glm::normalize(std::abs(unit.y) > 0.7 ? Vector(0.0, unit.z, -unit.y)
                                                 : Vector(unit.z, 0.0, -unit.x));
}

}  // namespace xgame::detail
