#include "common/orbit.hpp"

#include <algorithm>

namespace examples {

Orbit::Orbit(const xcore::Aabb& bounds, const xgfx::FramingOptions& options)
    : bounds_(bounds), framing_(options) {}

xgfx::Camera Orbit::follow(const mingl::Input& input, glm::ivec2 picture_size) {
    const glm::vec2 size = glm::max(picture_size, 1);
    if (input.held(mingl::MouseButton::left)) {
        const glm::vec2 turn = input.cursor_motion() / size.y * 3.0F;
        yaw_ -= turn.x;
        const float framed_pitch = std::asin(glm::normalize(framing_.direction).y);
        pitch_ = std::clamp(pitch_ - turn.y, -1.55F - framed_pitch, 1.55F - framed_pitch);
    }
    zoom_ = std::clamp(zoom_ * std::pow(0.88F, input.wheel().y), 0.02F, 10.0F);

    framing_.aspect = size.x / size.y;
    xgfx::Camera camera = xgfx::Camera::framing(bounds_, framing_);
    const glm::vec3 target = bounds_.empty() ? glm::vec3(0.0F) : bounds_.center();
    const glm::quat turn = glm::angleAxis(yaw_, glm::vec3(0, 1, 0)) *
                           glm::angleAxis(pitch_, camera.rotation * glm::vec3(1, 0, 0));
    camera.position = target + turn * (camera.position - target) * zoom_;
    camera.rotation = turn * camera.rotation;
    camera.near_plane *= std::min(zoom_, 1.0F);
    return camera;
}

}  // namespace examples
