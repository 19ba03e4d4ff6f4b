#include "viewport/gesture.hpp"

#include "widgets/theme.hpp"

namespace xeditor {

bool SelectionBox::contains(const glm::vec3& point) const {
    const auto pixel = view.pixel_of(point);
    return pixel && glm::clamp(*pixel, lower, upper) == *pixel;
}

Gesture::Gesture(SpatialDocument& document, const Pointer& pointer, const Handles* handles)
    : document_(document),
      hooks_(&document.active_hooks()),
      start_(pointer.pixel),
      is_double_click_(pointer.is_double_click) {
    if (document.is_editing()) {
        document.commit();  // What was being typed is a step of its own.
    }
    const Handle handle = handles != nullptr ? handles->pick(start_) : Handle::none;
    if (handle != Handle::none) {
        drag_.emplace(*handles, handle, start_);
    } else if (document.is_editable()) {
        stroke_ = hooks_->start_stroke(pointer);
    }
}

bool Gesture::was_interrupted() const {
    return (has_edited_ && !document_.is_editing()) || hooks_ != &document_.active_hooks();
}

void Gesture::update(const Pointer& pointer, bool is_released) {
    // An arrow or a ring answers to the first pixel. What may also be a click allows a shaky hand.
    const bool is_keen = drag_ && drag_->handle != Handle::center && !pointer.shift;
    has_moved_ |= glm::distance(pointer.pixel, start_) > (is_keen ? 0.5F : em(0.25F));
    if (drag_ && has_moved_) {
        drag_handle(*drag_, pointer);
    } else if (is_stroke()) {
        has_edited_ = true;
        document_.edit(stroke_.label);
        stroke_.move(pointer);
    }
    if (is_released) {
        finish(pointer);
        document_.redraw();
    }
}

void Gesture::drag_handle(HandleDrag& drag, const Pointer& pointer) {
    Snapping snapping = document_.snapping;
    snapping.is_on = snapping.is_on != pointer.control;
    const TransformDelta before = drag.delta;
    drag.move_to(pointer.pixel, snapping);
    const TransformDelta& delta = drag.delta;
    if (delta.move == before.move && delta.rotation == before.rotation &&
        delta.scale == before.scale) {
        return;
    }
    document_.edit(std::array{"Move", "Rotate", "Scale"}[static_cast<std::size_t>(delta.kind)]);
    if (!std::exchange(has_edited_, true)) {
        transform_ = hooks_->start_transform(delta.kind);
    }
    if (transform_) {
        transform_(delta);
    }
}

// Handles cover much that the user may want to pick, so a click on one that is wide, or that has a
// modifier, goes through to the selection.
void Gesture::finish(const Pointer& pointer) {
    if (has_edited_) {
        if (stroke_.finish) {
            stroke_.finish();
        }
        document_.commit();
    } else if (!has_moved_) {
        const bool is_plain = pointer.mode() == SelectMode::replace && !is_double_click_;
        if (!drag_ || !is_plain || drag_->handle == Handle::center || is_plane(drag_->handle)) {
            hooks_->click({pointer.view, start_, pointer.view.ray(start_), pointer.shift,
                           pointer.control, is_double_click_, pointer.seconds});
        }
    } else if (!drag_) {
        const glm::vec2 corner = pointer.view.corner();
        const glm::vec2 end =
            glm::clamp(pointer.pixel, corner, corner + glm::vec2(pointer.view.size()));
        const glm::vec2 lower = glm::min(start_, end);
        const glm::vec2 upper = glm::max(start_, end);
        hooks_->select_box(
            {pointer.view, lower, upper, pointer.view.frustum(lower, upper), pointer.mode()});
    }
}

void Gesture::cancel() {
    if (has_edited_) {
        document_.cancel();
    }
}

void Gesture::draw(glm::vec2 mouse) const {
    if (drag_ && has_moved_) {
        draw_handle_drag(*drag_, mouse);
    } else if (drag_) {
        draw_handles(drag_->handles, drag_->handle);
    } else if (has_moved_ && !is_stroke()) {
        ImDrawList& list = *ImGui::GetWindowDrawList();
        const ImVec2 lower = to_imgui(glm::min(start_, mouse));
        const ImVec2 upper = to_imgui(glm::max(start_, mouse));
        list.AddRectFilled(lower, upper, faded(colors::accent, 0.18F));
        list.AddRect(lower, upper, colors::accent);
    }
}

}  // namespace xeditor
