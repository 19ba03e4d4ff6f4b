#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace xcore {

// Settings files hold keys by these numbers, so a new key goes at the end.
// clang-format off
/// A place on the keyboard, named as on a US layout.
enum class Key : std::uint8_t {
    a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
    digit0, digit1, digit2, digit3, digit4, digit5, digit6, digit7, digit8, digit9,
    f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12,
    keypad0, keypad1, keypad2, keypad3, keypad4, keypad5, keypad6, keypad7, keypad8, keypad9,
    keypad_decimal, keypad_divide, keypad_multiply, keypad_subtract, keypad_add, keypad_enter,
    escape, enter, tab, backspace, insert, del, right, left, down, up, page_up, page_down, home, end,
    caps_lock, scroll_lock, num_lock, print_screen, pause,
    left_shift, left_control, left_alt, left_super,
    right_shift, right_control, right_alt, right_super, menu,
    space, apostrophe, comma, minus, period, slash, semicolon, equal,
    left_bracket, backslash, right_bracket, grave,
};

enum class MouseButton : std::uint8_t { left, right, middle, back, forward };

/// A direction of the mouse's wheel, as a button that each notch taps.
enum class Wheel : std::uint8_t { left, right, down, up };

/// A direction in which the mouse moves. It can be bound as a button is, but it is never pressed: it
/// has a distance, which `Input::motion` returns.
enum class MouseMotion : std::uint8_t { left, right, up, down };

/// Named as on an Xbox pad.
enum class GamepadButton : std::uint8_t {
    a, b, x, y, left_bumper, right_bumper, back, start, guide, left_stick, right_stick,
    up, right, down, left,
};

/// Sticks go from -1 to 1, with right and down positive. Triggers go from 0 to 1.
enum class GamepadAxis : std::uint8_t {
    left_x, left_y, right_x, right_y, left_trigger, right_trigger,
};

/// A direction of a stick, or a trigger, as a button with a value from 0 to 1. It goes down at half
/// way, and comes up again a little before that, so that a trembling thumb presses it once.
enum class Tilt : std::uint8_t {
    left_stick_left, left_stick_right, left_stick_up, left_stick_down,
    right_stick_left, right_stick_right, right_stick_up, right_stick_down,
    left_trigger, right_trigger,
};
// clang-format on

/// Gamepads are numbered from 0. One that is plugged in gets the lowest free number, and keeps it
/// until it is unplugged. A joystick that has no mapping is not a gamepad, and gets no number.
inline constexpr int max_gamepads = 4;

/// Anything that the player can press. A gamepad number outside 0 to `max_gamepads` - 1 throws, and
/// so does a value that is not in its enum.
class Button {
public:
    Button(Key key);
    Button(MouseButton button);
    Button(Wheel direction);
    Button(MouseMotion direction);
    Button(GamepadButton button, int gamepad = 0);
    Button(Tilt tilt, int gamepad = 0);

    /// Returns the key that this is, if it is one.
    [[nodiscard]] std::optional<Key> key() const;
    /// Returns the direction of a stick, or the trigger, that this is, if it is one.
    [[nodiscard]] std::optional<Tilt> tilt() const;
    /// Returns the direction of the mouse that this is, if it is one.
    [[nodiscard]] std::optional<MouseMotion> mouse_motion() const;
    /// Returns the number of the gamepad that this is on, if it is on one.
    [[nodiscard]] std::optional<int> gamepad() const;
    /// Returns the same button on another gamepad. One of the keyboard or the mouse stays as it is.
    [[nodiscard]] Button on_gamepad(int gamepad) const;

    friend bool operator==(const Button&, const Button&) = default;

private:
    friend class Input;
    static constexpr std::size_t count = 272;

    [[nodiscard]] static Button at(std::size_t index);

    std::uint16_t index_;
};

/// Returns the name that a settings file has for the button, such as "Left Shift" or "Pad A". It is
/// the same on every keyboard layout and for every gamepad. To show a player, use `Input::name_of`.
[[nodiscard]] std::string_view to_string(Button button);

/// Returns the button with that name. Case, blanks and underscores do not matter, and the usual
/// other spellings, such as "Esc" and "LMB", are known. Throws `not_found` with the nearest names.
[[nodiscard]] Button parse_button(std::string_view name);

}  // namespace xcore
