#pragma once

#include <xcore/geometry/math.hpp>
#include <xcore/input/button.hpp>

#include <array>
#include <bitset>
#include <span>
#include <string>
#include <vector>

namespace xcore {

namespace detail {
struct InputAccess;
}

/// What a menu takes for itself, so that the game does not see it.
struct InputClaim {
    std::span<const Button> buttons{};  ///< Those of a gamepad are claimed on every gamepad.
    /// Where the mouse's buttons and wheel are claimed: left, top, right and bottom in pixels.
    std::span<const glm::vec4> areas{};
    bool keyboard = false;  ///< Every key, and typed text.
    bool mouse = false;     ///< Its buttons and its wheel, wherever the cursor is.
    bool gamepads = false;
};

/// Something that the player did, and that went to a claim.
struct InputEvent {
    enum class Kind { press, release, wheel, text };

    Kind kind = Kind::press;
    Button button = Key::a;  ///< What was pressed or released.
    glm::vec2 wheel{0.0F};
    std::string text{};      ///< One character in UTF-8.
    glm::vec2 cursor{0.0F};  ///< Where the cursor was at the time.
    bool shift = false;
    bool control = false;  ///< Control, or Command on a Mac.
};

/// What the player does. A window brings its own up to date in each frame. A test, a replay or a
/// server makes one without a window, and sends it events.
class Input {
public:
    [[nodiscard]] bool held(Button button) const { return held_[button.index_]; }
    /// It went down since the last frame. A tap between two frames is both pressed and released.
    [[nodiscard]] bool pressed(Button button) const;
    [[nodiscard]] bool released(Button button) const;
    /// Returns a button that went down since the last frame, if any did, for "press a key".
    [[nodiscard]] std::optional<Button> any_pressed() const;
    /// Returns the name to show for a button. That of a key follows the keyboard's layout, so
    /// `Key::w` is "Z" on a French one. It is valid until the next frame.
    [[nodiscard]] std::string_view name_of(Button button) const;

    /// In the back buffer's pixels from the top left, at any display scale.
    [[nodiscard]] glm::vec2 cursor() const { return cursor_; }
    /// Since the last frame. It goes on while the cursor is captured.
    [[nodiscard]] glm::vec2 cursor_motion() const;
    /// Returns the pixels that the mouse has moved in a `MouseMotion`'s direction since the last
    /// frame. It is 0 for another button, and while the cursor is claimed.
    [[nodiscard]] float motion(Button button) const;
    [[nodiscard]] bool cursor_captured() const { return cursor_captured_; }
    /// Notches since the last frame. Y is positive away from the player.
    [[nodiscard]] glm::vec2 wheel() const;
    /// What was typed since the last frame, as UTF-8. Valid until the input changes.
    [[nodiscard]] std::string_view text() const;
    /// Is false while the player works in another window.
    [[nodiscard]] bool focused() const { return focused_; }

    [[nodiscard]] bool gamepad_connected(int gamepad = 0) const;
    /// A stick's play round its centre reads as 0.
    [[nodiscard]] float axis(GamepadAxis axis, int gamepad = 0) const;
    /// Returns how far a `Tilt` is pushed, from 0 to 1, or whether another button is held. The
    /// first `dead_zone` of the way reads as 0. It must be at least 0 and less than 1.
    [[nodiscard]] float value(Button button, float dead_zone = 0.15F) const;

    /// Returns the text on the system's clipboard as UTF-8. Without a display, the input has a
    /// clipboard of its own.
    [[nodiscard]] std::string clipboard() const;
    void set_clipboard(std::string_view text);

    /// Diverts presses from the functions above to `claimed_events`, until the next call or the end
    /// of the next frame. A press and its release always go the same way, except that the game sees
    /// a release if a button that it holds is claimed. `xgfx::Ui` calls this for its widgets.
    void claim(const InputClaim& claim);
    /// Returns what has gone to the claim, oldest first. It waits there until it is dropped.
    [[nodiscard]] std::span<const InputEvent> claimed_events() const { return claimed_events_; }
    void drop_claimed_events(std::size_t count);
    /// Tells whether a button is down, whether for the game or for a claim.
    [[nodiscard]] bool is_down(Button button) const { return down_[button.index_]; }
    /// Tells whether a click would go to a claim.
    [[nodiscard]] bool cursor_claimed() const;

    /// The window feeds events through these, and so can a test or a replay. An event shows at
    /// once. If the game has not asked for it by `Window::next_frame`, it also shows in the new
    /// frame.
    void send_button(Button button, bool down);
    /// With `jumped`, the move is not the player's and does not count as motion.
    void send_cursor(glm::vec2 position, bool jumped = false);
    void send_wheel(glm::vec2 notches);
    void send_character(char32_t character);
    /// Types each character of some UTF-8.
    void send_text(std::string_view text);
    void send_axis(GamepadAxis axis, float value, int gamepad = 0);
    /// Disconnecting releases the pad's buttons and centres its axes.
    void send_gamepad_connected(bool connected, int gamepad = 0);
    /// Losing the focus releases the keys and the mouse's buttons.
    void send_focus(bool focused);
    /// Says which character a key types on the player's layout. Empty text stands for none.
    void send_key_name(Key key, std::string_view character);
    /// Forgets presses, releases, motion, wheel and text. It is for an `Input` without a window.
    void begin_frame();

private:
    friend struct detail::InputAccess;
    using Buttons = std::bitset<Button::count>;

    // What has happened, as opposed to how things stand.
    struct Events {
        Buttons pressed;
        Buttons released;
        glm::vec2 cursor_motion{0.0F};
        glm::vec2 wheel{0.0F};
        std::string text;

        void clear();
    };
    struct Gamepad {
        bool connected = false;
        std::array<float, 6> axes{};
    };
    struct Claim {
        Buttons buttons;
        std::vector<glm::vec4> areas;
        bool text = false;
        bool mouse = false;
        bool renewed = false;  // In this frame.
    };

    void set_held(std::size_t index, bool held);
    void divert(InputEvent event);
    void type(std::string_view character);
    void age_claim();

    Buttons down_;
    Buttons held_;  // Those that are down for the game.
    std::array<Gamepad, max_gamepads> gamepads_{};
    glm::vec2 cursor_{0.0F};
    glm::vec2 part_of_notch_{0.0F};
    bool cursor_captured_ = false;
    bool focused_ = true;
    Events events_;
    mutable Events unread_;  // Those that have been sent, and not asked for since.
    Claim claim_;
    std::vector<InputEvent> claimed_events_;
    std::vector<std::string> key_names_;  // By key.
    std::string clipboard_;
    const char* (*read_clipboard_)() = nullptr;  // The system's, if there is one.
    void (*write_clipboard_)(const char*) = nullptr;
};

}  // namespace xcore
