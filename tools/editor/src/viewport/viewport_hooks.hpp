#pragma once

#include "viewport/sketch.hpp"
#include "viewport/transform_delta.hpp"

#include <string>
#include <vector>

namespace xeditor {

/// A plain click replaces the selection, Shift adds to it, and Ctrl toggles.
enum class SelectMode { replace, add, toggle };

/// The mouse in a viewport. It is valid only during the call that gets it.
struct Pointer {
    const ViewCamera& view;
    glm::vec2 pixel{0.0F};
    xcore::Ray ray{};
    bool shift = false;
    bool control = false;
    bool is_double_click = false;
    float seconds = 0.0F;  ///< Since the frame before.

    [[nodiscard]] SelectMode mode() const {
        const SelectMode plain = shift ? SelectMode::add : SelectMode::replace;
        return control ? SelectMode::toggle : plain;
    }
};

/// A rectangle that has been dragged out.
struct SelectionBox {
    const ViewCamera& view;
    glm::vec2 lower{0.0F};
    glm::vec2 upper{0.0F};
    xcore::Frustum frustum{};  ///< What shows in it.
    SelectMode mode = SelectMode::replace;

    [[nodiscard]] bool contains(const glm::vec3& point) const;
};

/// What a tool does while the left button is down. It is one step to undo, and Escape cancels it.
/// The viewport calls `Document::edit`.
struct Stroke {
    std::string label{};  ///< Names the step.
    /// Is called in the frame of the press, and in each frame up to that of the release.
    std::function<void(const Pointer& pointer)> move{};
    /// Is called after the last `move`, unless the stroke was cancelled. It may be empty.
    std::function<void()> finish{};
};

/// What a viewport asks of the thing that it edits: a document, or one of its modes or brushes.
/// A press goes to a handle, else to `start_stroke`, and else becomes a click or a box. After each
/// of those the viewport calls `SpatialDocument::redraw`. An `xcore::Error` from them is logged.
class ViewportHooks {
public:
    virtual ~ViewportHooks() = default;

    /// Returns the box in the world that "view.frame" shows. If it is empty, all is shown.
    [[nodiscard]] virtual xcore::Aabb selection_bounds() { return {}; }
    /// Says whether the selection can be moved, rotated or scaled now. It must be quick.
    [[nodiscard]] virtual bool can_transform(TransformKind /*kind*/) { return false; }
    /// Returns where the handles go. It is asked only if `can_transform`, and only after a change.
    [[nodiscard]] virtual Pivot pivot() { return {}; }
    /// Notes the selection's state, and returns what applies a delta to that. The handles and the
    /// actions transform.* both call it, only if `can_transform`, and they call `Document::edit`.
    [[nodiscard]] virtual TransformFunction start_transform(TransformKind /*kind*/) { return {}; }

    /// Returns a stroke without `move` to leave the press to selection.
    [[nodiscard]] virtual Stroke start_stroke(const Pointer& /*pointer*/) { return {}; }
    virtual void click(const Pointer& /*pointer*/) {}
    virtual void select_box(const SelectionBox& /*box*/) {}
    /// Returns the names of the actions that a right click offers. An empty name is a line.
    [[nodiscard]] virtual std::vector<std::string> context_menu() { return {}; }
    /// Is called inside `ImGui::BeginDragDropTarget`, while something is dragged over the view.
    virtual void accept_drop(const Pointer& /*pointer*/) {}

    /// Draws into the scene's picture, with depth: wires, outlines, vertices, bones. It is called
    /// only when the picture is rendered again, so it may draw a lot.
    virtual void draw_in_scene(Sketch& /*sketch*/) {}
    /// Draws over the picture in every frame, with no depth: a brush's ring, what is under the
    /// mouse, icons. It may use `ImGui::GetWindowDrawList` too. The pointer is null unless the
    /// mouse is in this view, and is busy with neither the camera, a handle nor a box.
    virtual void draw_overlay(Sketch& /*sketch*/, const Pointer* /*pointer*/) {}
};

}  // namespace xeditor
