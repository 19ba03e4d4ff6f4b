#pragma once

#include <xgfx/camera.hpp>

#include <mingl/input.hpp>

namespace examples {

/// A camera that frames a box, and that the mouse turns round it and zooms.
class Orbit {
public:
    /// The options' aspect is ignored: the box fits whatever shape the window has.
    explicit Orbit(const xcore::Aabb& bounds, const xgfx::FramingOptions& options = {});

    [[nodiscard]] xgfx::Camera follow(const mingl::Input& input, glm::ivec2 picture_size);

private:
    xcore::Aabb bounds_;
    xgfx::FramingOptions framing_;
    float yaw_ = 0.0F;  // Both from the framed view.
    float pitch_ = 0.0F;
    float zoom_ = 1.0F;
};

}  // namespace examples
