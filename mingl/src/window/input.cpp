#include <mingl/input.hpp>

#include <xcore/error.hpp>

#include <algorithm>

namespace mingl {
namespace {

constexpr std::size_t first_mouse_button = 176;
constexpr std::size_t first_gamepad_button = 192;
constexpr std::size_t buttons_per_gamepad = 16;
constexpr float stick_dead_zone = 0.15F;

std::size_t checked_gamepad(int gamepad) {
    if (gamepad < 0 || gamepad >= max_gamepads) {
        xcore::reject("gamepad ", gamepad, " is not between 0 and ", max_gamepads - 1);
    }
    return static_cast<std::size_t>(gamepad);
}

}  // namespace

Button::Button(Key key) : index_(static_cast<std::size_t>(key)) {}

Button::Button(MouseButton button)
    : index_(first_mouse_button + static_cast<std::size_t>(button)) {}

Button::Button(GamepadButton button, int gamepad)
    : index_(first_gamepad_button + checked_gamepad(gamepad) * buttons_per_gamepad +
             static_cast<std::size_t>(button)) {}

bool Input::gamepad_connected(int gamepad) const {
    return gamepads_[checked_gamepad(gamepad)].connected;
}

float Input::axis(GamepadAxis axis, int gamepad) const {
    const auto& axes = gamepads_[checked_gamepad(gamepad)].axes;
    const auto index = static_cast<std::size_t>(axis);
    if (axis >= GamepadAxis::left_trigger) {
        return axes.at(index);
    }
    // A round dead zone keeps the stick's direction, and the rest is stretched to start from 0.
    const float tilt = std::hypot(axes[index], axes[index ^ 1U]);
    const float beyond = std::min((tilt - stick_dead_zone) / (1.0F - stick_dead_zone), 1.0F);
    return beyond > 0.0F ? axes[index] / tilt * beyond : 0.0F;
}

bool Input::pressed(Button button) const {
    unread_.pressed.reset(button.index_);
    return events_.pressed[button.index_];
}

bool Input::released(Button button) const {
    unread_.released.reset(button.index_);
    return events_.released[button.index_];
}

glm::vec2 Input::cursor_motion() const {
    unread_.cursor_motion = glm::vec2(0.0F);
    return events_.cursor_motion;
}

glm::vec2 Input::wheel() const {
    unread_.wheel = glm::vec2(0.0F);
    return events_.wheel;
}

std::string_view Input::text() const {
    unread_.text.clear();
    return events_.text;
}

void Input::send_button(Button button, bool down) {
    if (held_[button.index_] != down) {
        held_[button.index_] = down;
        for (Events* events : {&events_, &unread_}) {
            (down ? events->pressed : events->released).set(button.index_);
        }
    }
}

void Input::send_cursor(glm::vec2 position, bool jumped) {
    if (!jumped) {
        events_.cursor_motion += position - cursor_;
        unread_.cursor_motion += position - cursor_;
    }
    cursor_ = position;
}

void Input::send_wheel(glm::vec2 notches) {
    events_.wheel += notches;
    unread_.wheel += notches;
}

void Input::send_character(char32_t character) {
    if (character > 0x10FFFF || (character >= 0xD800 && character <= 0xDFFF)) {
        character = U'\uFFFD';
    }
    constexpr std::array<char32_t, 3> length_limits{0x80, 0x800, 0x10000};
    constexpr std::array<unsigned, 4> lead_marks{0x00, 0xC0, 0xE0, 0xF0};
    auto trailing = std::ranges::upper_bound(length_limits, character) - length_limits.begin();
    std::string bytes(1, static_cast<char>(lead_marks.at(trailing) | character >> (6 * trailing)));
    while (trailing-- > 0) {
        bytes += static_cast<char>(0x80U | (character >> (6 * trailing) & 0x3FU));
    }
    events_.text += bytes;
    unread_.text += bytes;
}

void Input::send_axis(GamepadAxis axis, float value, int gamepad) {
    gamepads_[checked_gamepad(gamepad)].axes.at(static_cast<std::size_t>(axis)) = value;
}

void Input::send_gamepad_connected(bool connected, int gamepad) {
    gamepads_[checked_gamepad(gamepad)].connected = connected;
    if (connected) {
        return;
    }
    gamepads_[gamepad].axes = {};
    for (int button = 0; button <= static_cast<int>(GamepadButton::left); ++button) {
        send_button({static_cast<GamepadButton>(button), gamepad}, false);
    }
}

void Input::begin_frame() {
    events_.clear();
    unread_.clear();
}

void Input::Events::clear() {
    pressed.reset();
    released.reset();
    cursor_motion = wheel = glm::vec2(0.0F);
    text.clear();
}

}  // namespace mingl
