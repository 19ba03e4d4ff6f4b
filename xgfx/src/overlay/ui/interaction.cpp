#include "overlay/ui/interaction.hpp"

#include <array>
#include <utility>

namespace xgfx::detail {
namespace {

using xcore::GamepadButton;
using xcore::InputEvent;
using xcore::Key;
using xcore::MouseButton;
using xcore::Tilt;

constexpr float first_repeat = 0.4F;  // Seconds, as are the next.
constexpr float next_repeat = 0.07F;
constexpr float longest_capture = 5.0F;

// Those before `accept` repeat while they are held.
// clang-format off
enum class UiCommand {
    left, right, up, down, previous, next, page_up, page_down, scroll_up, scroll_down, clear,
    accept, back, none,
};
// clang-format on

struct CommandButton {
    xcore::Button button;
    UiCommand command;
};

std::span<const CommandButton> command_buttons() {
    using enum UiCommand;
    static const auto buttons = std::to_array<CommandButton>({
        {Key::left, left},
        {GamepadButton::left, left},
        {Tilt::left_stick_left, left},
        {Key::right, right},
        {GamepadButton::right, right},
        {Tilt::left_stick_right, right},
        {Key::up, up},
        {GamepadButton::up, up},
        {Tilt::left_stick_up, up},
        {Key::down, down},
        {GamepadButton::down, down},
        {Tilt::left_stick_down, down},
        {GamepadButton::left_bumper, previous},
        {Key::tab, next},
        {GamepadButton::right_bumper, next},
        {Key::page_up, page_up},
        {Key::page_down, page_down},
        {Tilt::right_stick_up, scroll_up},
        {Tilt::right_stick_down, scroll_down},
        {Key::del, clear},
        {Key::backspace, clear},
        {GamepadButton::x, clear},
        {Key::enter, accept},
        {Key::keypad_enter, accept},
        {Key::space, accept},
        {GamepadButton::a, accept},
        {Key::escape, back},
        {GamepadButton::b, back},
        {MouseButton::back, back},
    });
    return buttons;
}

UiCommand command_of(const InputEvent& event) {
    if (event.button == Key::tab && event.shift) {
        return UiCommand::previous;
    }
    const auto buttons = command_buttons();
    const auto found =
        std::ranges::find(buttons, event.button.on_gamepad(0), &CommandButton::button);
    return found != buttons.end() ? found->command : UiCommand::none;
}

}  // namespace

void UiTyping::start(WidgetId id, std::string_view text, int max_length) {
    field = id;
    is_on = true;
    shifted = false;
    original = known = text;
    editor.load(text, max_length);
}

float UiInteraction::capture_left() const {
    return 1.0F - capture_seconds_ / longest_capture;
}

bool UiInteraction::shows_caret() const {
    return std::fmod(since_event_, 1.0F) < 0.6F;
}

void UiInteraction::read(xcore::Input& input, const WidgetTree& shown, const UiMetrics& metrics,
                         float seconds) {
    input_ = &input;
    tree_ = &shown;
    metrics_ = &metrics;
    order = {};
    has_scrolled = false;
    since_event_ = std::fmod(since_event_ + seconds, 1.0F);
    since_click_ = std::min(since_click_ + seconds, 1.0F);
    capture_seconds_ += seconds;
    if (!input.focused() || capture_seconds_ > longest_capture) {
        capturing = 0;
    }
    if (!input.focused()) {
        input.drop_claimed_events(input.claimed_events().size());
        repeating_.reset();
    }

    if (typing.is_done) {
        finish_typing();
    }
    follow_cursor();
    capture_motion();
    std::size_t count = 0;
    for (const InputEvent& event : input.claimed_events()) {
        // The game must have one field's text before the editor goes on to another's.
        const bool may_leave_field = !typing.is_on || event.button == MouseButton::left;
        if (order.target != 0 || order.back || (typing.editor.has_changed() && may_leave_field)) {
            break;
        }
        handle(event, false);
        ++count;
    }
    input.drop_claimed_events(count);
    if (input.claimed_events().empty() && !input.is_down(MouseButton::left)) {
        pressed = 0;
    }
    if (count == 0 && order.target == 0) {
        repeat(seconds);
    }
    if (pressed != 0 && order.target == 0 && input.claimed_events().empty()) {
        drag(input.cursor());
    }
}

void UiInteraction::repeat(float seconds) {
    if (!repeating_ || !input_->is_down(repeating_->button)) {
        repeating_.reset();
        return;
    }
    until_repeat_ -= seconds;
    if (until_repeat_ <= 0.0F) {
        until_repeat_ = std::max(until_repeat_ + next_repeat, 0.0F);
        handle(*repeating_, true);
    }
}

void UiInteraction::handle(const InputEvent& event, bool repeats) {
    since_event_ = 0.0F;
    if (capturing != 0) {
        capture(event);
    } else if (event.kind == InputEvent::Kind::wheel) {
        uses_mouse_ = true;
        scroll(widget_at(event.cursor),
               -event.wheel.y * metrics_->pixels(1.5F * metrics_->theme->row_height));
    } else if (event.kind == InputEvent::Kind::release) {
        if (event.button == MouseButton::left) {
            release_mouse(event.cursor);
        }
    } else if (event.button == MouseButton::left || event.button == MouseButton::right) {
        press_mouse(event);
    } else if (event.kind == InputEvent::Kind::text) {
        static_cast<void>(type(event, false));
    } else {
        // A stick that is pushed a little askew means one direction.
        if (!repeats && event.button.tilt() && repeating_ && repeating_->button.tilt() &&
            repeating_->button != event.button && input_->is_down(repeating_->button)) {
            return;
        }
        if (!repeats && command_of(event) < UiCommand::accept) {
            repeating_ = event;
            until_repeat_ = first_repeat;
        }
        if (!type(event, repeats)) {
            navigate(event, repeats);
        }
    }
}

// Escape cancels, and so does a button of the other kind of device.
void UiInteraction::capture(const InputEvent& event) {
    if (event.kind != InputEvent::Kind::press) {
        return;
    }
    const bool is_for_gamepad = (*tree_)[tree_->find(capturing)].on;
    const bool fits = event.button.gamepad().has_value() == is_for_gamepad;
    if (!fits && event.button.tilt()) {
        return;
    }
    order = {.target = capturing};
    if (fits && event.button != Key::escape) {
        order.button = event.button;
    }
    capturing = 0;
}

void UiInteraction::start_typing(int place) {
    const Widget& field = (*tree_)[place];
    if (!typing.is_on || typing.field != field.id) {
        typing.start(field.id, field.is_hint ? "" : tree_->text(field.value), field.max_length);
        typing.editor.lay_out(metrics_->style(metrics_->theme->text_size));
    }
}

void UiInteraction::finish_typing() {
    typing.stop();
    order = {.target = typing.field, .accept = true};
}

// These return whether the event was meant for a text field.
bool UiInteraction::type_on_screen(const InputEvent& event, bool repeats) {
    const UiCommand command = command_of(event);
    if (event.button.on_gamepad(0) == GamepadButton::start) {
        finish_typing();
    } else if (command == UiCommand::back) {
        typing.stop();
        order = {.target = typing.field};
    } else if (command == UiCommand::clear) {
        typing.editor.erase(-1);
    } else if (command == UiCommand::previous || command == UiCommand::next) {
        typing.editor.press({.button = command == UiCommand::next ? Key::right : Key::left},
                            *input_);
    } else {
        navigate(event, repeats);
    }
    return true;
}

bool UiInteraction::type(const InputEvent& event, bool repeats) {
    const bool is_text = event.kind == InputEvent::Kind::text;
    const std::optional<Key> key = event.button.key();
    if (const int place = tree_->find(focus.id());
        !typing.is_on && place >= 0 && (*tree_)[place].kind == Widget::Kind::text_field &&
        (is_text || key == Key::backspace || key == Key::space || (key && event.control))) {
        start_typing(place);
    }
    if (!typing.is_on) {
        return false;
    }
    const UiCommand command = command_of(event);
    if (is_text) {
        typing.editor.insert(event.text);
    } else if (!key && typing.on_screen) {
        return type_on_screen(event, repeats);
    } else if (key == Key::enter || key == Key::keypad_enter) {
        finish_typing();
    } else if (command == UiCommand::back) {
        if (key) {
            typing.editor.replace_all(typing.original);
        }
        typing.stop();
        order = {.target = typing.field};
    } else if (command != UiCommand::none &&
               (!key || key == Key::up || key == Key::down || key == Key::tab)) {
        typing.is_on = typing.on_screen;
        return false;
    } else {
        typing.editor.press(event, *input_);
    }
    return true;
}

// Scrolls the nearest list or panel, from a widget outwards, that can go that way.
bool UiInteraction::scroll(int place, float pixels) {
    for (; place >= 0; place = (*tree_)[place].scroller) {
        const Widget& widget = (*tree_)[place];
        if (widget.scrolls()) {
            float& offset = widget.memory->scroll;
            const float old =
                std::exchange(offset, std::clamp(offset + pixels, 0.0F, widget.overflow));
            if (offset != old) {
                return true;
            }
        }
    }
    return false;
}

void UiInteraction::accept(int place, bool by_gamepad) {
    const Widget& widget = (*tree_)[place];
    order = {.target = widget.id};
    if (widget.kind == Widget::Kind::text_field) {
        start_typing(place);
        typing.on_screen = by_gamepad;
    } else if (widget.kind == Widget::Kind::binding) {
        capturing = widget.id;
        capture_seconds_ = 0.0F;
        capture_motion_ = glm::vec2(0.0F);
        repeating_.reset();
    } else {
        order.accept = true;
    }
}

void UiInteraction::go(int place, glm::ivec2 direction, bool repeats) {
    const Widget& widget = (*tree_)[place];
    if (direction.x != 0 &&
        (widget.kind == Widget::Kind::slider || widget.kind == Widget::Kind::choice)) {
        order = {.target = widget.id, .steps = direction.x};
        focus.set(widget.id, true);
        return;
    }
    if (widget.kind == Widget::Kind::list && direction.y != 0 &&
        (direction.y < 0 ? widget.memory->scroll > 0.0F
                         : widget.memory->scroll < widget.overflow)) {
        scroll(place,
               static_cast<float>(direction.y) * metrics_->pixels(metrics_->theme->row_height));
        return;
    }
    focus.move(*tree_, direction, !repeats);
}

void UiInteraction::navigate(const InputEvent& event, bool repeats) {
    const UiCommand command = command_of(event);
    const int place = tree_->find(focus.id());
    order.back = command == UiCommand::back;
    if (place < 0 || command >= UiCommand::back) {
        return;
    }
    uses_mouse_ = false;
    hovered = 0;
    const Widget& widget = (*tree_)[place];
    // The commands come in pairs of opposites.
    const int way = static_cast<int>(command) % 2 == 0 ? -1 : 1;
    if (command <= UiCommand::down) {
        go(place, command <= UiCommand::right ? glm::ivec2(way, 0) : glm::ivec2(0, way), repeats);
    } else if (command <= UiCommand::next) {
        focus.step(*tree_, way, !repeats);
    } else if (command <= UiCommand::scroll_down) {
        const float row = metrics_->pixels(metrics_->theme->row_height);
        const float page =
            (widget.scrolls() ? widget : (*tree_)[widget.scroller]).control.size().y - row;
        const float length = command <= UiCommand::page_down ? std::max(page, row) : row;
        has_scrolled |= scroll(place, static_cast<float>(way) * length);
    } else if (command == UiCommand::accept) {
        focus.set(widget.id, true);
        accept(place, event.button.gamepad().has_value());
    } else if (!repeats) {
        order = {.target = widget.id, .clear = true};
    }
}

void UiInteraction::forget_missing(const WidgetTree& tree) {
    for (WidgetId* id : {&hovered, &pressed, &capturing}) {
        const int place = tree.find(*id);
        *id = place >= tree.floor && tree[place].enabled ? *id : 0;
    }
}

void UiInteraction::claim(xcore::Input& input, const WidgetTree& tree, bool wants_back) {
    const int focused = tree.find(focus.id());
    const Widget::Kind kind = focused >= 0 ? tree[focused].kind : Widget::Kind::space;
    claimed_buttons_.clear();
    for (const auto& [button, command] : command_buttons()) {
        const bool is_used =
            command == UiCommand::clear ? kind == Widget::Kind::binding : focused >= 0;
        if (command == UiCommand::back ? wants_back : is_used) {
            claimed_buttons_.push_back(button);
        }
    }
    claimed_areas_.clear();
    bool is_modal = false;
    for (const Widget& widget : tree.widgets) {
        const bool is_panel = widget.kind == Widget::Kind::panel;
        is_modal |= is_panel && widget.options.modal;
        if (tree[widget.panel].options.background
                ? is_panel
                : widget.kind >= Widget::Kind::button || widget.kind == Widget::Kind::list) {
            claimed_areas_.emplace_back(widget.visible().lower, widget.visible().upper);
        }
    }
    input.claim({.buttons = claimed_buttons_,
                 .areas = claimed_areas_,
                 .keyboard = capturing != 0 || typing.is_on || kind == Widget::Kind::text_field,
                 .mouse = capturing != 0 || typing.is_on || is_modal,
                 .gamepads = capturing != 0 || typing.on_screen});
}

}  // namespace xgfx::detail
