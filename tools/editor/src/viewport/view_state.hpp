#pragma once

#include "viewport/view_camera.hpp"

#include <xcore/geometry/aabb.hpp>

namespace xeditor {

/// A camera that turns about a point.
struct Orbit {
    glm::vec3 focus{0.0F};
    float yaw = glm::radians(30.0F);     ///< At 0 it looks down -Z, at a model's front.
    float pitch = glm::radians(-25.0F);  ///< It is negative when it looks down.
    /// Metres from the focus. An orthographic view shows as much there as a perspective one would.
    float distance = 10.0F;
    bool is_orthographic = false;

    [[nodiscard]] glm::quat rotation() const;
    [[nodiscard]] xgfx::Camera camera() const;
};

/// One of the six views along an axis.
struct AxisView {
    const char* action;
    const char* label;
    const char* shortcut;
    int axis;    ///< The one that the camera is on.
    float side;  ///< 1 or -1.
    float yaw;   ///< Degrees.
    float pitch;
};

inline constexpr std::array<AxisView, 6> axis_views{{
    {"view.front", "Front", "Alt+1", 2, 1, 0, 0},
    {"view.back", "Back", "Shift+Alt+1", 2, -1, 180, 0},
    {"view.right", "Right", "Alt+3", 0, 1, 90, 0},
    {"view.left", "Left", "Shift+Alt+3", 0, -1, -90, 0},
    {"view.top", "Top", "Alt+7", 1, 1, 0, -90},
    {"view.bottom", "Bottom", "Shift+Alt+7", 1, -1, 0, 90},
}};

/// A viewport's camera and its place in the window.
struct ViewState {
    /// Returns the camera as it is shown, which lags behind `orbit` during a glide.
    [[nodiscard]] ViewCamera camera() const;
    /// Returns the view along an axis that this is, or null.
    [[nodiscard]] const AxisView* axis_view() const;

    // Each of these glides, if `glides` is set.

    /// Shows all of a box from the present direction.
    void frame(const xcore::Aabb& bounds);
    /// Makes the view orthographic too, until it is next turned.
    void look_along(const AxisView& view);
    void glide_to(const Orbit& to);
    /// Returns whether a glide is under way.
    bool advance(float seconds);

    // Each of these acts at once.

    void toggle_projection();
    /// Turns about the focus, or about the eye, by radians to the right and down.
    void turn(glm::vec2 angles, bool about_eye = false);
    /// Moves so that what is at the focus follows the mouse.
    void pan(glm::vec2 pixels);
    /// Multiplies the distance. In an orthographic view, what is at `pixel` stays there.
    void zoom(float factor, glm::vec2 pixel);
    /// Moves to the right, up and ahead, in multiples of the distance.
    void fly(const glm::vec3& way);

    Orbit orbit{};
    glm::vec2 corner{0.0F};
    glm::ivec2 size{1280, 720};
    float font_size = 16.0F;
    bool glides = false;
    bool is_placed = false;  ///< Until then the viewport frames what there is.
    bool returns_to_perspective = false;

private:
    [[nodiscard]] Orbit shown() const;
    void stop_gliding();

    Orbit glide_start_{};
    float glide_share_ = 1.0F;
};

}  // namespace xeditor
