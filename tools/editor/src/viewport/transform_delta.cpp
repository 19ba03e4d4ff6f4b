#include "viewport/transform_delta.hpp"

#include "viewport/view_math.hpp"

namespace xeditor {
namespace {

// Adds what each axis changes, so that a factor of 1 adds exactly nothing.
glm::vec3 growth_of(const TransformDelta& delta, const glm::vec3& offset) {
    glm::vec3 growth(0.0F);
    for (int index = 0; index < 3; ++index) {
        if (delta.scale[index] != 1.0F) {
            const glm::vec3 axis = axis_of(delta.pivot.rotation, index);
            growth += axis * (glm::dot(offset, axis) * (delta.scale[index] - 1.0F));
        }
    }
    return growth;
}

// Returns the factor by which a line in that direction grows. It is negative if it turns round.
float stretch_along(const TransformDelta& delta, const glm::vec3& direction) {
    for (int index = 0; index < 3; ++index) {
        if (std::abs(glm::dot(direction, axis_of(delta.pivot.rotation, index))) > 0.999999F) {
            return delta.scale[index];
        }
    }
    if (delta.scale == glm::vec3(delta.scale.x)) {
        return delta.scale.x;
    }
    const glm::vec3 stretched = direction + growth_of(delta, direction);
    return std::copysign(glm::length(stretched), glm::dot(stretched, direction));
}

}  // namespace

glm::vec3 TransformDelta::apply(const glm::vec3& point) const {
    const glm::vec3 offset = point - pivot.position;
    switch (kind) {
    case TransformKind::rotate:
        return point + (rotation * offset - offset);
    case TransformKind::scale:
        return point + growth_of(*this, offset);
    case TransformKind::move:
        break;
    }
    return point + move;
}

xcore::Transform TransformDelta::apply(const xcore::Transform& transform) const {
    xcore::Transform result = transform;
    result.position = apply(transform.position);
    if (kind == TransformKind::rotate && rotation != xcore::no_rotation) {
        result.rotation = glm::normalize(rotation * transform.rotation);
    }
    for (int index = 0; kind == TransformKind::scale && index < 3; ++index) {
        result.scale[index] *= stretch_along(*this, axis_of(transform.rotation, index));
    }
    return result;
}

xcore::Affine TransformDelta::matrix() const {
    glm::mat4 result(1.0F);
    for (int index = 0; index < 3; ++index) {
        const glm::vec3 axis(result[index]);
        result[index] = glm::vec4(rotation * axis + growth_of(*this, axis), 0.0F);
    }
    result[3] = glm::vec4(apply(glm::vec3(0.0F)), 1.0F);
    return xcore::to_affine(result);
}

}  // namespace xeditor
