#pragma once

#include "core/panel.hpp"
#include "viewport/view_state.hpp"

namespace xeditor {

/// Moves a view's camera by the mouse, the keys and the axis widget in its corner.
class Navigator {
public:
    /// Fills the current ImGui window with the item that takes the mouse, and fits the view to it.
    static void add_item(ViewState& state);

    /// Call it while that item is the last. With `is_locked`, no new motion begins.
    void update(PanelContext& context, ViewState& state, bool is_locked = false);
    /// Draws the axis widget, and the view's name below it.
    void draw(const ViewState& state) const;

    /// Says whether the mouse is moving the camera, or is over the widget.
    [[nodiscard]] bool has_mouse() const { return motion_ != Motion::none || is_over_widget_; }
    /// Says whether the right button has just been released without moving the camera.
    [[nodiscard]] bool was_right_click() const { return was_right_click_; }

private:
    enum class Motion { none, orbit, pan, look, widget };

    void begin(ViewState& state);
    void move(PanelContext& context, ViewState& state);
    void fly(PanelContext& context, ViewState& state);

    Motion motion_ = Motion::none;
    int button_ = 0;
    glm::vec2 last_pixel_{0.0F};
    bool has_moved_ = false;
    bool is_over_widget_ = false;
    bool was_right_click_ = false;
    float speed_ = 1.0F;
};

/// Returns the seconds of a frame, but few after the window has rested.
[[nodiscard]] inline float short_seconds(const PanelContext& context) {
    return context.seconds < 0.1F ? context.seconds : 0.1F;
}

}  // namespace xeditor
