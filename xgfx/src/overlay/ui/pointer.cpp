// The mouse's part of `UiInteraction`.

#include "overlay/ui/interaction.hpp"

#include <utility>

namespace xgfx::detail {
namespace {

constexpr float double_click_seconds = 0.35F;
// A key binder takes less motion than this for a nudge. It is in the theme's units.
constexpr float shortest_sweep = 120.0F;

}  // namespace

// Returns the uppermost widget that takes the mouse there, or -1.
int UiInteraction::widget_at(glm::vec2 cursor) const {
    for (int place = tree_->size() - 1; place >= tree_->floor && !input_->cursor_captured();
         --place) {
        const Widget& widget = (*tree_)[place];
        const bool is_solid = widget.kind == Widget::Kind::panel
                                  ? widget.options.background
                                  : widget.scrolls() || widget.kind >= Widget::Kind::button;
        if (is_solid && widget.visible().contains(cursor)) {
            return place;
        }
    }
    return -1;
}

// A mouse that lies still does not take the focus from the keys.
void UiInteraction::follow_cursor() {
    const glm::vec2 cursor = input_->cursor();
    const bool has_moved = std::exchange(cursor_, cursor).value_or(cursor) != cursor;
    uses_mouse_ |= has_moved;
    const int place = uses_mouse_ && capturing == 0 ? widget_at(cursor) : -1;
    hovered = place >= 0 && (*tree_)[place].is_usable() ? (*tree_)[place].id : 0;
    if (pressed != 0 && hovered != pressed) {
        hovered = 0;
    }
    if (has_moved && hovered != 0 && tree_->is_focusable(place) &&
        (!typing.is_on || typing.on_screen)) {
        focus.set(hovered, false);
    }
}

void UiInteraction::capture_motion() {
    const int place = tree_->find(capturing);
    if (place < 0 || !(*tree_)[place].takes_motion) {
        return;
    }
    capture_motion_ += input_->cursor_motion();
    const int axis = std::abs(capture_motion_.x) >= std::abs(capture_motion_.y) ? 0 : 1;
    if (std::abs(capture_motion_[axis]) >= metrics_->pixels(shortest_sweep)) {
        const auto direction =
            static_cast<xcore::MouseMotion>(2 * axis + (capture_motion_[axis] > 0.0F ? 1 : 0));
        order = {.target = std::exchange(capturing, 0), .button = direction};
    }
}

void UiInteraction::press_mouse(const xcore::InputEvent& event) {
    uses_mouse_ = true;
    const int place = widget_at(event.cursor);
    if (!typing.on_screen && (place < 0 || (*tree_)[place].id != typing.field)) {
        typing.stop();
    }
    if (place < 0) {
        return;
    }
    const Widget& widget = (*tree_)[place];
    if (event.button == xcore::MouseButton::right) {
        order = {.target = widget.id, .clear = true};
        return;
    }
    const bool is_double = std::exchange(since_click_, 0.0F) < double_click_seconds &&
                           glm::distance(clicked_at_, event.cursor) < metrics_->inset();
    clicked_at_ = event.cursor;
    if (widget.overflow > 0.0F &&
        widget.bar.inset(glm::vec2(-widget.bar.size().x)).contains(event.cursor)) {
        const UiArea thumb = widget.thumb();
        grip_ = event.cursor.y - thumb.lower.y;
        grip_ = grip_ >= 0.0F && grip_ < thumb.size().y ? grip_ : thumb.size().y / 2.0F;
        pressed = widget.id;
        drags_ = true;
    }
    if (!widget.is_usable()) {
        return;
    }
    pressed = widget.id;
    drags_ = widget.control.inset({-metrics_->inset(), 0.0F})
                 .contains({event.cursor.x, widget.control.center().y});
    if (tree_->is_focusable(place)) {
        focus.set(widget.id, false);
    }
    if (widget.kind == Widget::Kind::text_field) {
        start_typing(place);
        if (drags_) {
            typing.editor.point_at(event.cursor.x - widget.control.lower.x - metrics_->inset(),
                                   event.shift);
        }
        if (is_double) {
            typing.editor.select_word();
            drags_ = false;
        }
    }
}

void UiInteraction::drag(glm::vec2 cursor) {
    const int place = tree_->find(pressed);
    if (place < 0 || !drags_) {
        return;
    }
    const Widget& widget = (*tree_)[place];
    const float along = cursor.x - widget.control.lower.x;
    if (widget.overflow > 0.0F) {
        const float travel = std::max(widget.bar.size().y - widget.thumb().size().y, 1.0F);
        widget.memory->scroll = (cursor.y - grip_ - widget.bar.lower.y) / travel * widget.overflow;
    } else if (widget.kind == Widget::Kind::slider) {
        order = {.target = widget.id,
                 .share = std::clamp(along / std::max(widget.control.size().x, 1.0F), 0.0F, 1.0F)};
    } else if (widget.kind == Widget::Kind::text_field && typing.is_on && cursor != clicked_at_) {
        typing.editor.point_at(along - metrics_->inset(), true);
    }
}

// A click counts only if it ends on the widget on which it began.
void UiInteraction::release_mouse(glm::vec2 cursor) {
    drag(cursor);
    const int place = tree_->find(std::exchange(pressed, 0));
    if (place < 0 || place != widget_at(cursor)) {
        return;
    }
    const Widget& widget = (*tree_)[place];
    if (widget.kind == Widget::Kind::choice) {
        const bool goes_back =
            drags_ && cursor.x < glm::mix(widget.control.lower.x, widget.control.upper.x, 0.3F);
        order = {.target = widget.id, .steps = goes_back ? -1 : 1};
    } else if (widget.is_usable() && widget.kind != Widget::Kind::slider &&
               widget.kind != Widget::Kind::text_field) {
        accept(place, false);
    }
}

}  // namespace xgfx::detail
