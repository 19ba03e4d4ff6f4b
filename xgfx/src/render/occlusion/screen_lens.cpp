#include "render/occlusion/screen_lens.hpp"

#include "camera/pixel_error.hpp"

namespace xgfx::detail {

ScreenLens::ScreenLens(const Camera& camera, glm::ivec2 picture_size, float margin)
    : eye(camera.position),
      axes(glm::transpose(glm::mat3(camera.view_matrix()))),
      half_size(glm::vec2(picture_size) / 2.0F),
      focal(PixelError(camera, picture_size.y, 1.0F).reach),
      perspective(camera.projection == Projection::perspective),
      near_plane(camera.near_plane),
      far_plane(camera.far_plane),
      // Far from the origin, boxes are rounded much more coarsely than what is drawn.
      padding(margin + 4.0F * FLT_EPSILON * glm::length(eye)) {}

float ScreenLens::behind(float nearness, float metres) const {
    return perspective ? nearness / (1.0F + metres * nearness / near_plane)
                       : nearness - metres / (far_plane - near_plane);
}

glm::vec3 ScreenLens::nearness_of(const glm::vec4& plane) const {
    const glm::vec2 slope = glm::vec2(plane) / focal;
    if (perspective) {
        return glm::vec3(slope, -plane.z) * (-near_plane / plane.w);
    }
    const glm::vec3 depth = glm::vec3(slope, plane.w) / plane.z;
    return (glm::vec3(0.0F, 0.0F, far_plane) - depth) / (far_plane - near_plane);
}

}  // namespace xgfx::detail
