#pragma once

#include <xcore/geometry/frustum.hpp>
#include <xcore/geometry/ray.hpp>

#include <optional>

namespace xgfx {

enum class Projection { perspective, orthographic };

struct FramingOptions {
    glm::vec3 direction{-0.45F, -0.3F, -1.0F};  ///< The way to look; by default at a model's front.
    float aspect = 1.0F;                        ///< Width over height of the narrowest picture.
    float margin = 1.1F;                        ///< At 1 the box touches the picture's edge.
    Projection projection = Projection::perspective;
};

/// Looks down its own -Z, with Y up. `aspect` is the picture's width over its height.
/// Using a camera whose numbers make no picture throws.
struct Camera {
    glm::vec3 position{0.0F};
    glm::quat rotation = xcore::no_rotation;
    Projection projection = Projection::perspective;
    float field_of_view = glm::radians(45.0F);  ///< Radians from bottom to top.
    float height = 10.0F;                       ///< Metres from bottom to top, if orthographic.
    float near_plane = 0.1F;                    ///< Metres.
    float far_plane = 1000.0F;

    /// A camera that shows all of `bounds`, with clipping planes to suit their size.
    [[nodiscard]] static Camera framing(const xcore::Aabb& bounds,
                                        const FramingOptions& options = {});

    /// Turns to `target` and stays upright. Looking straight up or down keeps the heading.
    void look_at(const glm::vec3& target);

    [[nodiscard]] glm::mat4 view_matrix() const;
    [[nodiscard]] glm::mat4 projection_matrix(float aspect) const;
    [[nodiscard]] xcore::Frustum frustum(float aspect) const;

    /// From the near plane through a point of a picture, such as `Input::cursor`. Of unit length.
    [[nodiscard]] xcore::Ray ray(glm::vec2 pixel, glm::ivec2 picture_size) const;
    /// The other way: where a point of the world shows, which may be outside the picture. Empty
    /// unless it is beyond the near plane.
    [[nodiscard]] std::optional<glm::vec2> pixel_of(const glm::vec3& point,
                                                    glm::ivec2 picture_size) const;
};

}  // namespace xgfx
