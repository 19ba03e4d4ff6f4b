#pragma once

#include "scene/scene_view.hpp"

namespace xgfx::detail {

/// The box round a decal's or a probe's node, relative to the eye.
struct PlacedBox {
    xcore::Affine to_box;  ///< Takes the box to -1 to 1 on each axis.
    glm::vec3 half_size;   ///< In metres.
    xcore::Sphere bounds;

    /// Gives nothing if the row is hidden or flat, or if the box with `margin` is out of view.
    [[nodiscard]] static std::optional<PlacedBox> of(const SceneView& scene, Row row,
                                                     const glm::vec3& size, float margin,
                                                     const xcore::Frustum& frustum,
                                                     const glm::vec3& eye) {
        xcore::Affine world = scene.hierarchy.world(row);
        for (glm::vec4& matrix_row : world.rows) {
            matrix_row *= glm::vec4(size / 2.0F, 1.0F);
        }
        const glm::vec3 half_size(glm::length(world.column(0)), glm::length(world.column(1)),
                                  glm::length(world.column(2)));
        const float radius = glm::length(half_size) + margin;
        if (scene.hierarchy.is_concealed(row) ||
            !overlaps(frustum, xcore::Sphere{world.position(), radius})) {
            return std::nullopt;
        }
        for (int axis = 0; axis < 3; ++axis) {
            world.rows[axis].w -= eye[axis];
        }
        if (!std::isnormal(xcore::determinant(world))) {
            return std::nullopt;
        }
        return PlacedBox{xcore::inverse(world), half_size, {world.position(), radius}};
    }
};

}  // namespace xgfx::detail
