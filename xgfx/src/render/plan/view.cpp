#include "render/plan/view.hpp"

#include "scene/billboards.hpp"

namespace xgfx::detail {

xcore::Affine View::matrix_of(Row row) const {
    xcore::Affine matrix = scene.hierarchy.world(row);
    if (scene.renderables.is_billboard(row)) {
        const Billboard billboard = scene.renderables.appearance(row).mesh->billboard;
        matrix = turned_to(billboard_axes(billboard, axes), matrix);
    }
    for (int axis = 0; axis < 3; ++axis) {
        matrix.rows[axis].w -= camera.position[axis];
    }
    return matrix;
}

}  // namespace xgfx::detail
