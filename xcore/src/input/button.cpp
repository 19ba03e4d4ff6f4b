#include <xcore/input/button.hpp>

#include <xcore/error.hpp>

#include "input/button_numbers.hpp"

namespace xcore {
namespace {

template <typename Enum>
std::uint16_t button_number(std::size_t first, Enum value, Enum last) {
    if (value > last) {
        reject("there is no key or button with the number ", static_cast<int>(value));
    }
    return static_cast<std::uint16_t>(first + static_cast<std::size_t>(value));
}

std::size_t first_button_of(int gamepad) {
    return first_gamepad_button + checked_gamepad(gamepad) * buttons_per_gamepad;
}

}  // namespace

Button::Button(Key key) : index_(button_number(0, key, Key::grave)) {}

Button::Button(MouseButton button)
    : index_(button_number(first_mouse_button, button, MouseButton::forward)) {}

Button::Button(Wheel direction) : index_(button_number(first_wheel_button, direction, Wheel::up)) {}

Button::Button(MouseMotion direction)
    : index_(button_number(first_motion_button, direction, MouseMotion::down)) {}

Button::Button(GamepadButton button, int gamepad)
    : index_(button_number(first_button_of(gamepad), button, GamepadButton::left)) {}

Button::Button(Tilt tilt, int gamepad)
    : index_(button_number(first_button_of(gamepad) + first_tilt, tilt, Tilt::right_trigger)) {}

Button Button::at(std::size_t index) {
    static_assert(count == first_gamepad_button + max_gamepads * buttons_per_gamepad);
    Button button(Key::a);
    button.index_ = static_cast<std::uint16_t>(index);
    return button;
}

std::optional<Key> Button::key() const {
    return index_ < first_mouse_button ? std::optional(static_cast<Key>(index_)) : std::nullopt;
}

std::optional<Tilt> Button::tilt() const {
    const std::size_t first = first_gamepad_button + first_tilt;
    const std::size_t index = on_gamepad(0).index_;
    return index >= first ? std::optional(static_cast<Tilt>(index - first)) : std::nullopt;
}

std::optional<MouseMotion> Button::mouse_motion() const {
    if (index_ < first_motion_button || index_ >= first_gamepad_button) {
        return std::nullopt;
    }
    return static_cast<MouseMotion>(index_ - first_motion_button);
}

std::optional<int> Button::gamepad() const {
    if (index_ < first_gamepad_button) {
        return std::nullopt;
    }
    return static_cast<int>((index_ - first_gamepad_button) / buttons_per_gamepad);
}

Button Button::on_gamepad(int gamepad) const {
    const std::size_t first = first_button_of(gamepad);
    return index_ < first_gamepad_button
               ? *this
               : at(first + (index_ - first_gamepad_button) % buttons_per_gamepad);
}

}  // namespace xcore
