#pragma once

#include <xgfx/camera.hpp>

namespace xgfx::detail {

/// How far a surface may stray before that shows as more than so many pixels.
struct PixelError {
    /// At 0 `pixels` it may not stray at all.
    PixelError(const Camera& camera, int picture_height, float pixels)
        : eye(camera.position),
          perspective(camera.projection == Projection::perspective),
          enabled(pixels > 0.0F) {
        const float height =
            perspective ? 2.0F * std::tan(camera.field_of_view / 2.0F) : camera.height;
        reach = enabled ? static_cast<float>(picture_height) / height / pixels : FLT_MAX;
    }

    [[nodiscard]] bool allows(float metres, const xcore::Aabb& box) const {
        const float distance =
            perspective ? glm::distance(eye, glm::clamp(eye, box.lower, box.upper)) : 1.0F;
        return enabled && metres * reach <= distance;
    }

    glm::vec3 eye;
    bool perspective;
    bool enabled;
    /// The distance from which one metre is allowed. Without perspective, all is at a distance
    /// of 1.
    float reach;
};

}  // namespace xgfx::detail
