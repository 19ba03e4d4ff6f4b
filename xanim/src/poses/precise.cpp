#include "poses/precise.hpp"

namespace xanim::detail {

glm::dmat4 matrix_of(const xcore::Transform& transform) {
    glm::dmat4 matrix = glm::mat4_cast(glm::normalize(glm::dquat(transform.rotation)));
    for (int axis = 0; axis < 3; ++axis) {
        matrix[axis] *= transform.scale[axis];
    }
    matrix[3] = glm::dvec4(transform.position, 1.0);
    return matrix;
}

glm::dquat rotation_of(const glm::dmat4& matrix) {
    return glm::dquat(xcore::to_transform(xcore::to_affine(glm::mat4(matrix))).rotation);
}

glm::dvec3 direction_or(const glm::dvec3& vector, double shortest, const glm::dvec3& fallback) {
    const double length = glm::length(vector);
    return length > shortest ? vector / length : fallback;
}

glm::dvec3 perpendicular(const glm::dvec3& unit, const glm::dvec3& wanted) {
    const glm::dvec3 other = std::abs(unit.x) < 0.7 ? glm::dvec3(1, 0, 0) : y_axis;
    return direction_or(across(wanted, unit), 1e-4 * glm::length(wanted),
                        glm::normalize(glm::cross(unit, other)));
}

glm::dquat arc_between(const glm::dvec3& from, const glm::dvec3& to) {
    const double lengths = glm::length(from) * glm::length(to);
    if (lengths == 0.0) {
        return no_turn;
    }
    const double cosine = glm::dot(from, to) / lengths;
    if (cosine < -1.0 + 1e-12) {
        return {0.0, perpendicular(glm::normalize(from), y_axis)};
    }
    return glm::normalize(glm::dquat(1.0 + cosine, glm::cross(from, to) / lengths));
}

glm::dmat4 posed_matrix(const Pose& pose, int joint, int ancestor) {
    return chain_matrix(pose.skeleton(), joint, ancestor,
                        [&](std::size_t link) { return pose.transform(link); });
}

glm::dmat4 rest_matrix(const Skeleton& skeleton, int joint) {
    return chain_matrix(skeleton, joint, -1,
                        [&](std::size_t link) { return skeleton.joints()[link].rest; });
}

}  // namespace xanim::detail
