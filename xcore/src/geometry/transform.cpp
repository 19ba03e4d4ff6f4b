#include <xcore/error.hpp>
#include <xcore/geometry/transform.hpp>

#include <glm/gtc/quaternion.hpp>
#include <glm/matrix.hpp>

#include <algorithm>

namespace xcore {
namespace {

Affine from_columns(const glm::mat3& axes, const glm::vec3& position) {
    Affine result;
    for (int row = 0; row < 3; ++row) {
        result.rows[row] = {axes[0][row], axes[1][row], axes[2][row], position[row]};
    }
    return result;
}

glm::mat3 axes_of(const Affine& matrix) {
    return {matrix.column(0), matrix.column(1), matrix.column(2)};
}

// The part of `wanted` at right angles to `unit`, or any such direction if there is none.
glm::vec3 perpendicular(const glm::vec3& unit, const glm::vec3& wanted) {
    const glm::vec3 rest = wanted - unit * glm::dot(unit, wanted);
    if (glm::length(rest) > 1e-4F) {
        return glm::normalize(rest);
    }
    const glm::vec3 other = std::abs(unit.x) < 0.7F ? glm::vec3(1, 0, 0) : glm::vec3(0, 1, 0);
    return glm::normalize(glm::cross(unit, other));
}

}  // namespace

Affine inverse(const Affine& matrix) {
    const glm::mat3 axes(glm::inverse(glm::dmat3(axes_of(matrix))));
    const Affine result = from_columns(axes, -(axes * matrix.position()));
    if (!is_finite(result)) {
        reject("the matrix has no inverse");
    }
    return result;
}

Affine to_affine(const Transform& transform) {
    const glm::mat3 turned = glm::mat3_cast(glm::normalize(transform.rotation));
    const glm::vec3& scale = transform.scale;
    return from_columns({turned[0] * scale.x, turned[1] * scale.y, turned[2] * scale.z},
                        transform.position);
}

Affine to_affine(const glm::mat4& matrix) {
    return from_columns(glm::mat3(matrix), glm::vec3(matrix[3]));
}

glm::mat4 to_mat4(const Affine& matrix) {
    return glm::transpose(glm::mat4(matrix.rows[0], matrix.rows[1], matrix.rows[2], {0, 0, 0, 1}));
}

Transform to_transform(const Affine& matrix) {
    glm::mat3 axes = axes_of(matrix);
    glm::vec3 scale(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
    std::array<int, 3> order{0, 1, 2};
    const auto order_pair = [&](std::size_t first) {
        if (scale[order[first]] < scale[order[first + 1]]) {
            std::swap(order[first], order[first + 1]);
        }
    };
    // By hand, since a NaN would break the ordering that std::sort relies on.
    order_pair(0);
    order_pair(1);
    order_pair(0);
    const auto [longest, middle, shortest] = order;
    if (scale[longest] == 0.0F) {
        return {.position = matrix.position(), .scale = scale};
    }

    if (scale[shortest] > 0.0F && determinant(matrix) < 0.0F) {
        scale.x = -scale.x;
    }
    // Trust the longest axes: a flattened one has no direction to give.
    axes[longest] /= scale[longest];
    axes[middle] = perpendicular(
        axes[longest], scale[middle] != 0.0F ? axes[middle] / scale[middle] : glm::vec3(0.0F));
    axes[shortest] = glm::cross(axes[(shortest + 1) % 3], axes[(shortest + 2) % 3]);
    return {matrix.position(), glm::normalize(glm::quat_cast(axes)), scale};
}

}  // namespace xcore
