#pragma once

#include <xgfx/mesh.hpp>

namespace xgfx::detail {

/// How much a matrix scales along X, Y and Z.
[[nodiscard]] inline glm::vec3 axis_lengths(const xcore::Affine& matrix) {
    const auto& [first, second, third] = matrix.rows;
    return glm::sqrt(glm::vec3(first * first + second * second + third * third));
}

/// The rotation of a billboard, given the camera's.
[[nodiscard]] inline glm::mat3 billboard_axes(Billboard billboard, const glm::mat3& camera) {
    if (billboard != Billboard::upright) {
        return camera;
    }
    // A camera that looks straight down has no heading but for where its top is.
    const glm::vec3 back = std::abs(camera[2].y) < 0.999F ? camera[2] : -camera[1] * camera[2].y;
    const glm::vec3 level = glm::normalize(glm::vec3(back.x, 0.0F, back.z));
    return {{level.z, 0.0F, -level.x}, {0.0F, 1.0F, 0.0F}, level};
}

/// `world` with `axes` as its rotation.
[[nodiscard]] inline xcore::Affine turned_to(const glm::mat3& axes, const xcore::Affine& world) {
    const glm::vec3 scale = axis_lengths(world);
    xcore::Affine turned;
    for (int row = 0; row < 3; ++row) {
        turned.rows[row] = {glm::vec3(axes[0][row], axes[1][row], axes[2][row]) * scale,
                            world.rows[row].w};
    }
    return turned;
}

}  // namespace xgfx::detail
