#pragma once

#include <xcore/geometry/math.hpp>

#include <array>
#include <bitset>
#include <cstdint>
#include <string>
#include <string_view>

namespace mingl {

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

/// Named as on an Xbox pad.
enum class GamepadButton : std::uint8_t {
    a, b, x, y, left_bumper, right_bumper, back, start, guide, left_stick, right_stick,
    up, right, down, left,
};
// clang-format on

/// Sticks go from -1 to 1, with right and down positive. Triggers go from 0 to 1.
enum class GamepadAxis : std::uint8_t {
    left_x,
    left_y,
    right_x,
    right_y,
    left_trigger,
    right_trigger
};

/// Gamepads are numbered from 0. One that is plugged in gets the lowest free number, and keeps it
/// until it is unplugged. A joystick that has no mapping is not a gamepad, and gets no number.
inline constexpr int max_gamepads = 4;

/// Teaches all windows more gamepads, from their next frame on. `text` has one mapping on each line
/// in SDL's format, as the file `gamecontrollerdb.txt` does. A mapping replaces an earlier one for
/// the same pad, but those in the player's `SDL_GAMECONTROLLERCONFIG` variable win over all.
///
/// It may be called on any thread, and needs no window. If a line is not blank, a `#` comment or of
/// the form `GUID,name,bindings`, it throws `bad_data` and adds nothing.
void add_gamepad_mappings(std::string_view text);

/// Any key or button. A gamepad number outside 0 to `max_gamepads` - 1 throws.
class Button {
public:
    Button(Key key);
    Button(MouseButton button);
    Button(GamepadButton button, int gamepad = 0);

private:
    friend class Input;
    std::size_t index_;
};

/// What the player does. `Window::next_frame` brings it up to date.
class Input {
public:
    [[nodiscard]] bool held(Button button) const { return held_[button.index_]; }
    /// It went down since the last frame. A tap between two frames is both pressed and released.
    [[nodiscard]] bool pressed(Button button) const;
    [[nodiscard]] bool released(Button button) const;

    /// In the back buffer's pixels from the top left, at any display scale.
    [[nodiscard]] glm::vec2 cursor() const { return cursor_; }
    /// Since the last frame. It goes on while the cursor is captured.
    [[nodiscard]] glm::vec2 cursor_motion() const;
    /// Notches since the last frame. Y is positive away from the player.
    [[nodiscard]] glm::vec2 wheel() const;
    /// What was typed since the last frame, as UTF-8. Valid until the input changes.
    [[nodiscard]] std::string_view text() const;

    [[nodiscard]] bool gamepad_connected(int gamepad = 0) const;
    /// A stick's play round its centre reads as 0.
    [[nodiscard]] float axis(GamepadAxis axis, int gamepad = 0) const;

    /// The window feeds events through these, and so can a test or a replay. An event shows at
    /// once. If the game has not asked for it by `Window::next_frame`, it also shows in the new
    /// frame.
    void send_button(Button button, bool down);
    /// With `jumped`, the move is not the player's and does not count as motion.
    void send_cursor(glm::vec2 position, bool jumped = false);
    void send_wheel(glm::vec2 notches);
    void send_character(char32_t character);
    void send_axis(GamepadAxis axis, float value, int gamepad = 0);
    /// Disconnecting releases the pad's buttons and centres its axes.
    void send_gamepad_connected(bool connected, int gamepad = 0);
    /// Forgets presses, releases, motion, wheel and text. It is for an `Input` without a window.
    void begin_frame();

private:
    friend class Window;

    // What has happened, as opposed to how things stand.
    struct Events {
        std::bitset<256> pressed;
        std::bitset<256> released;
        glm::vec2 cursor_motion{0.0F};
        glm::vec2 wheel{0.0F};
        std::string text;

        void clear();
    };
    struct Gamepad {
        bool connected = false;
        std::array<float, 6> axes{};
    };

    std::bitset<256> held_;
    std::array<Gamepad, max_gamepads> gamepads_{};
    glm::vec2 cursor_{0.0F};
    Events events_;
    mutable Events unread_;  // Those that have been sent, and not asked for since.
};

}  // namespace mingl
