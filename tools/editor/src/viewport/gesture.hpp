#pragma once

#include "viewport/handles.hpp"

namespace xeditor {

/// What the left button does in a viewport from its press to its release: it drags a handle, makes
/// a stroke, drags out a box, or only clicks.
class Gesture {
public:
    /// `handles` is null if none show. It may throw what the hooks throw, as `update` may.
    Gesture(SpatialDocument& document, const Pointer& pointer, const Handles* handles);

    /// Follows the mouse. The release ends the gesture, and makes its step.
    void update(const Pointer& pointer, bool is_released);
    /// Puts back what it has changed.
    void cancel();
    /// Says whether something else has ended the step that it was making, or has changed the mode.
    [[nodiscard]] bool was_interrupted() const;

    /// Draws the handle or the box into the current ImGui window.
    void draw(glm::vec2 mouse) const;
    [[nodiscard]] bool is_stroke() const { return static_cast<bool>(stroke_.move); }
    [[nodiscard]] bool has_handle() const { return drag_.has_value(); }

private:
    void drag_handle(HandleDrag& drag, const Pointer& pointer);
    void finish(const Pointer& pointer);

    SpatialDocument& document_;
    ViewportHooks* hooks_;
    glm::vec2 start_;
    bool is_double_click_;
    bool has_moved_ = false;
    bool has_edited_ = false;
    std::optional<HandleDrag> drag_;
    TransformFunction transform_;
    Stroke stroke_;
};

}  // namespace xeditor
