#pragma once

#include <xcore/geometry/transform.hpp>

#include <glm/mat3x3.hpp>

namespace xgame::detail {

/// Collision works in doubles. They cost no more than floats outside SIMD, and leave room for
/// micrometres beside triangles that are kilometres long.
using Vector = glm::dvec3;

inline constexpr Vector up{0.0, 1.0, 0.0};

[[nodiscard]] inline double squared(const Vector& vector) {
    return glm::dot(vector, vector);
}

/// `vector` with length 1, or `fallback` if it has no direction.
[[nodiscard]] inline Vector unit_or(const Vector& vector, const Vector& fallback) {
    const double length_squared = squared(vector);
    return length_squared > 1e-200 ? vector * (1.0 / std::sqrt(length_squared)) : fallback;
}

/// A transform in doubles.
struct Frame {
    glm::dmat3 axes{1.0};
    Vector origin{0.0};

    Frame() = default;
    explicit Frame(const xcore::Transform& transform) : origin(transform.position) {
        const double x = transform.rotation.x;
        const double y = transform.rotation.y;
        const double z = transform.rotation.z;
        const double w = transform.rotation.w;
        const double two = 2.0 / (x * x + y * y + z * z + w * w);
        const Vector scale(transform.scale);
        axes[0] = Vector(1 - two * (y * y + z * z), two * (x * y + w * z), two * (x * z - w * y));
        axes[1] = Vector(two * (x * y - w * z), 1 - two * (x * x + z * z), two * (y * z + w * x));
        axes[2] = Vector(two * (x * z + w * y), two * (y * z - w * x), 1 - two * (x * x + y * y));
        axes[0] *= scale.x;
        axes[1] *= scale.y;
        axes[2] *= scale.z;
    }

    [[nodiscard]] Vector point(const Vector& local) const { return axes * local + origin; }
};

/// How far a point that is fixed to a body goes when the body moves from `before` to `after`. A
/// change of scale moves nothing.
[[nodiscard]] inline Vector rigid_travel(const xcore::Transform& before,
                                         const xcore::Transform& after, const Vector& point) {
    if (before.rotation == after.rotation) {
        return Vector(after.position) - Vector(before.position);
    }
    const Frame from({before.position, before.rotation});
    const Frame to({after.position, after.rotation});
    return to.point((point - from.origin) * from.axes) - point;
}

}  // namespace xgame::detail
