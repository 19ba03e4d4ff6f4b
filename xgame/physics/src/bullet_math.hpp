#pragma once

#include <xcore/geometry/transform.hpp>

#include <LinearMath/btTransform.h>

namespace xgame::detail {

inline btVector3 to_bullet(const glm::vec3& vector) {
    return {vector.x, vector.y, vector.z};
}
inline btQuaternion to_bullet(const glm::quat& rotation) {
    return {rotation.x, rotation.y, rotation.z, rotation.w};
}
inline btTransform to_bullet(const glm::vec3& position, const glm::quat& rotation) {
    return btTransform(to_bullet(rotation), to_bullet(position));
}
inline glm::vec3 to_glm(const btVector3& vector) {
    return {vector.x(), vector.y(), vector.z()};
}
inline glm::quat to_glm(const btMatrix3x3& matrix) {
    btQuaternion rotation;
    matrix.getRotation(rotation);
    return glm::normalize(glm::quat(rotation.w(), rotation.x(), rotation.y(), rotation.z()));
}

}  // namespace xgame::detail
