#pragma once

#include <xcore/geometry/math.hpp>

#include <array>
#include <span>

namespace xcore {

/// Scales, then rotates, then moves.
struct Transform {
    glm::vec3 position{0.0F};
    glm::quat rotation = no_rotation;  ///< Any length but zero; it is normalised when used.
    glm::vec3 scale{1.0F};             ///< An odd number of negative factors mirrors.
};

/// A 4 x 4 matrix whose last row is (0, 0, 0, 1), as its first three rows.
struct Affine {
    std::array<glm::vec4, 3> rows{glm::vec4(1, 0, 0, 0), glm::vec4(0, 1, 0, 0),
                                  glm::vec4(0, 0, 1, 0)};

    /// Where the X, Y and Z axes go for 0, 1 and 2, and where the origin goes for 3.
    [[nodiscard]] glm::vec3 column(int index) const {
        return {rows[0][index], rows[1][index], rows[2][index]};
    }
    [[nodiscard]] glm::vec3 position() const { return column(3); }
};

/// Whether all is finite and the rotation can be normalised.
[[nodiscard]] inline bool is_valid(const Transform& transform) {
    // Zero times a number is zero, and times NaN or infinity it is NaN.
    const glm::vec3 sum = transform.position + transform.scale;
    const float length_squared =
        glm::dot(transform.rotation, transform.rotation) + (sum.x + sum.y + sum.z) * 0.0F;
    return length_squared > 1e-30F && length_squared < 1e30F;
}

[[nodiscard]] inline bool is_finite(const Affine& matrix) {
    return is_finite(matrix.rows[0]) && is_finite(matrix.rows[1]) && is_finite(matrix.rows[2]);
}

[[nodiscard]] inline glm::vec3 transform_vector(const Affine& matrix, const glm::vec3& vector) {
    return {glm::dot(glm::vec3(matrix.rows[0]), vector),
            glm::dot(glm::vec3(matrix.rows[1]), vector),
            glm::dot(glm::vec3(matrix.rows[2]), vector)};
}

[[nodiscard]] inline glm::vec3 transform_point(const Affine& matrix, const glm::vec3& point) {
    return transform_vector(matrix, point) + matrix.position();
}

/// Applies `second`, then `first`.
[[nodiscard]] inline Affine operator*(const Affine& first, const Affine& second) {
    const auto product = [&second](const glm::vec4& row) {
        return row.x * second.rows[0] + row.y * second.rows[1] + row.z * second.rows[2] +
               glm::vec4(0, 0, 0, row.w);
    };
    return {{product(first.rows[0]), product(first.rows[1]), product(first.rows[2])}};
}

/// The factor by which volumes change; negative if the matrix mirrors.
[[nodiscard]] inline float determinant(const Affine& matrix) {
    return glm::dot(glm::vec3(matrix.rows[0]),
                    glm::cross(glm::vec3(matrix.rows[1]), glm::vec3(matrix.rows[2])));
}

/// Throws if the matrix flattens space.
[[nodiscard]] Affine inverse(const Affine& matrix);

[[nodiscard]] Affine to_affine(const Transform& transform);
/// Drops the last row.
[[nodiscard]] Affine to_affine(const glm::mat4& matrix);
[[nodiscard]] glm::mat4 to_mat4(const Affine& matrix);
/// Shear is lost. A mirror becomes a negative X scale.
[[nodiscard]] Transform to_transform(const Affine& matrix);

/// Converts many transforms with SIMD. Throws if the sizes differ.
void to_affine(std::span<const Transform> transforms, std::span<Affine> matrices);

}  // namespace xcore
