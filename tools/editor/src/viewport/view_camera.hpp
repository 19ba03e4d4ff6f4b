#pragma once

#include <xgfx/camera.hpp>

namespace xeditor {

/// A camera and the rectangle of the window that it fills. All pixels are the window's, as ImGui
/// counts them. It serves perspective and orthographic views alike, and is quick enough to be asked
/// about every vertex of a mesh.
class ViewCamera {
public:
    ViewCamera() : ViewCamera({}, {0, 0}, {1280, 720}, 16.0F) {}
    ViewCamera(const xgfx::Camera& camera, glm::vec2 corner, glm::ivec2 size, float font_size);

    [[nodiscard]] const xgfx::Camera& camera() const { return camera_; }
    [[nodiscard]] glm::vec2 corner() const { return corner_; }
    [[nodiscard]] glm::ivec2 size() const { return size_; }
    [[nodiscard]] glm::vec2 center() const { return corner_ + glm::vec2(size_) / 2.0F; }
    /// Returns the font's size in pixels, which all sizes on the screen follow.
    [[nodiscard]] float font_size() const { return font_size_; }
    /// Returns how many pixels a click may be from a line or a point that it picks.
    [[nodiscard]] float pick_radius() const { return 0.55F * font_size_; }
    [[nodiscard]] bool is_orthographic() const {
        return camera_.projection == xgfx::Projection::orthographic;
    }
    [[nodiscard]] glm::vec3 right() const { return right_; }
    [[nodiscard]] glm::vec3 up() const { return up_; }
    [[nodiscard]] glm::vec3 forward() const { return forward_; }

    /// Returns the ray from the near plane through a pixel. Its direction has unit length.
    [[nodiscard]] xcore::Ray ray(glm::vec2 pixel) const;
    /// Returns where a point shows, which may be outside the view, or nothing if it is behind the
    /// near plane.
    [[nodiscard]] std::optional<glm::vec2> pixel_of(const glm::vec3& point) const;
    /// Returns the ends of the part of a line that is beyond the near plane, if any is.
    [[nodiscard]] std::optional<std::array<glm::vec2, 2>> pixels_of(glm::vec3 from,
                                                                    glm::vec3 to) const;
    /// Returns the pixels between `pixel` and a line in the world, or `FLT_MAX` if it is behind.
    [[nodiscard]] float distance(glm::vec2 pixel, const glm::vec3& from, const glm::vec3& to) const;
    /// Returns the metres by which a point is in front of the camera.
    [[nodiscard]] float depth(const glm::vec3& point) const;
    /// Returns the metres that one pixel covers at a point.
    [[nodiscard]] float pixel_size(const glm::vec3& point) const;
    /// Returns the unit direction in which the camera sees a point.
    [[nodiscard]] glm::vec3 direction_to(const glm::vec3& point) const;
    /// Returns the point that shows at `pixel` and has the depth of `other`.
    [[nodiscard]] glm::vec3 point_at(glm::vec2 pixel, const glm::vec3& other) const;
    /// Returns the part of the world that shows in a rectangle of pixels.
    [[nodiscard]] xcore::Frustum frustum(glm::vec2 lower, glm::vec2 upper) const;

private:
    xgfx::Camera camera_;
    glm::vec2 corner_;
    glm::ivec2 size_;
    float font_size_;
    glm::vec3 right_;
    glm::vec3 up_;
    glm::vec3 forward_;
    float pixel_size_;  // In perspective, at a depth of one metre.
};

/// Returns the distance from a point to a line between two others.
[[nodiscard]] float distance_to_segment(glm::vec2 point, glm::vec2 from, glm::vec2 to);

}  // namespace xeditor
