#pragma once

// Geometry in double precision, for the work on single joints: IK, retargeting and root motion.

#include <xanim/pose.hpp>

#include <glm/gtc/quaternion.hpp>

#include <numbers>

namespace xanim::detail {

inline constexpr double pi = std::numbers::pi;
inline constexpr glm::dquat no_turn{1.0, 0.0, 0.0, 0.0};
inline constexpr glm::dvec3 y_axis{0.0, 1.0, 0.0};

[[nodiscard]] glm::dmat4 matrix_of(const xcore::Transform& transform);
/// A mirror is taken to be along X.
[[nodiscard]] glm::dquat rotation_of(const glm::dmat4& matrix);

[[nodiscard]] inline glm::dvec3 position_of(const glm::dmat4& matrix) {
    return {matrix[3]};
}

[[nodiscard]] inline glm::dvec3 point_by(const glm::dmat4& matrix, const glm::dvec3& point) {
    return {matrix * glm::dvec4(point, 1.0)};
}

[[nodiscard]] inline glm::dvec3 vector_by(const glm::dmat4& matrix, const glm::dvec3& vector) {
    return {matrix * glm::dvec4(vector, 0.0)};
}

/// The part of `vector` at right angles to `unit`.
[[nodiscard]] inline glm::dvec3 across(const glm::dvec3& vector, const glm::dvec3& unit) {
    return vector - unit * glm::dot(vector, unit);
}

/// The direction of `vector`, or `fallback` if it is no longer than `shortest`.
[[nodiscard]] glm::dvec3 direction_or(const glm::dvec3& vector, double shortest,
                                      const glm::dvec3& fallback);
/// A direction at right angles to `unit`, as near to `wanted` as there is one.
[[nodiscard]] glm::dvec3 perpendicular(const glm::dvec3& unit, const glm::dvec3& wanted);
/// The shortest turn from one vector's direction to another's. None if either has no length.
[[nodiscard]] glm::dquat arc_between(const glm::dvec3& from, const glm::dvec3& to);

/// The product of `local(joint)` from just below `ancestor` down to `joint`. For either, -1 is the
/// model itself.
template <typename Local>
[[nodiscard]] glm::dmat4 chain_matrix(const Skeleton& skeleton, int joint, int ancestor,
                                      const Local& local) {
    glm::dmat4 matrix(1.0);
    for (; joint != ancestor; joint = skeleton.joints()[joint].parent) {
        matrix = matrix_of(local(static_cast<std::size_t>(joint))) * matrix;
    }
    return matrix;
}

/// A joint relative to an ancestor, or to the model.
[[nodiscard]] glm::dmat4 posed_matrix(const Pose& pose, int joint, int ancestor = -1);
/// A joint relative to the model.
[[nodiscard]] glm::dmat4 rest_matrix(const Skeleton& skeleton, int joint);

}  // namespace xanim::detail
