#include "particles/quad_layout.hpp"

#include "particles/sprites.hpp"

namespace xgfx::detail {

QuadLayout::QuadLayout(const QuadRequest& request)
    : sheet(sprite_sheet(request.system.desc())),
      frames(sheet.frames.value_or(sheet.columns * sheet.rows)),
      cell(1.0F / glm::vec2(sheet.columns, sheet.rows)),
      inset(0.5F / glm::vec2(sprite_image(request.system.desc()).size())),
      extent(cell - 2.0F * inset),
      to_view(glm::transpose(request.camera_axes)),
      origin(request.camera.position),
      node(to_view * (request.world.position() - origin)),
      node_scale(glm::length(request.world.column(0)), glm::length(request.world.column(1)),
                 glm::length(request.world.column(2))) {
    if (request.system.desc().local_space) {
        to_view *= glm::mat3(xcore::to_mat4(request.world));
        origin = glm::vec3(0.0F);
        offset = node;
        size_scale = largest_scale(request.world);
    }
    level_right = glm::normalize(to_view[0]);
    level_normal = unit_or(glm::cross(to_view[2], to_view[0]), {0, 1, 0});
}

}  // namespace xgfx::detail
