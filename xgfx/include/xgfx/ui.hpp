#pragma once

#include <xgfx/overlay.hpp>
#include <xgfx/ui_theme.hpp>

#include <mingl/window.hpp>
#include <xcore/input/keymap.hpp>

#include <concepts>

namespace xgfx {

// Lengths here are in the units of `UiTheme`, which scale with the window.

struct UiPanel {
    std::string_view title{};
    Anchor anchor = Anchor::center;  ///< The place in the window that it keeps to.
    glm::vec2 offset{0.0F};          ///< From there, to the right and down.
    float width = 440.0F;            ///< It is as tall as its widgets, and scrolls if it must.
    bool background = true;
    bool modal = false;  ///< Dims all before it, and keeps the player from using that.
    /// Without this it is for the mouse alone, and leaves the keys and the gamepad to the game.
    bool takes_focus = true;
};

/// The options of a row or a column.
struct UiGroup {
    float width = 0.0F;   ///< Within a row. Those with 0 share what is left equally.
    bool enabled = true;  ///< What is not enabled is dimmed, and cannot be used.
};

struct UiList {
    float height = 240.0F;  ///< It is less in a window that has no room for it.
};

struct UiLabel {
    std::optional<float> size{};       ///< By default that of the theme's text.
    std::optional<glm::vec4> color{};  ///< By default that of the text on a panel.
    TextAlign align = TextAlign::start;
};

struct UiButton {
    bool enabled = true;
    bool selected = false;  ///< Marks it, as the chosen item of a list.
};

struct UiSlider {
    float lowest = 0.0F;
    float highest = 1.0F;
    /// With 0, a key moves it a twentieth of the way, and the mouse in hundredths.
    float step = 0.0F;
    /// Is shown for the value. By default that is a number, or a percentage if the range is 0 to 1.
    std::string_view text{};
};

struct UiTextField {
    std::string_view placeholder{};  ///< Is shown while the text is empty.
    int max_length = 256;            ///< In graphemes, such as a letter with its accents.
};

/// What the player did to a text field in this frame.
struct UiTextEdit {
    bool changed = false;
    bool entered = false;  ///< The player finished with Enter, or with Done on a gamepad.

    explicit operator bool() const { return changed; }
};

/// How many of an action's buttons a key binder shows. Each is from 0 to 8.
struct UiKeyBinder {
    int keys = 2;  ///< Those of the keyboard and the mouse.
    int gamepad_buttons = 1;
};

/// What the player did in a frame, for playing a sound.
enum class UiFeedback { none, moved, accepted, changed, back };

/// The function that adds a group's widgets. It is called at once, and is not kept.
class UiBody {
public:
    template <std::invocable Function>
    UiBody(const Function& function)
        : function_(&function),
          call_([](const void* stored) { (*static_cast<const Function*>(stored))(); }) {}

    void operator()() const { call_(function_); }

private:
    const void* function_;
    void (*call_)(const void*);
};

namespace detail {
struct UiState;
}

/// Widgets for a game's menus, in immediate mode: between `begin` and `end`, each frame calls a
/// function for each widget that it wants shown, which returns whether the player has used it. The
/// mouse, the keyboard and any gamepad work them, and what they use does not reach the game.
///
/// A widget outside a panel throws, and so does a number that is not finite or out of its range.
/// Text is UTF-8, is copied, and is shown as it is. An input can serve one `Ui` at a time.
class Ui {
public:
    explicit Ui(const UiTheme& theme = {});
    Ui(Ui&&) noexcept;
    Ui& operator=(Ui&&) noexcept;
    ~Ui();

    [[nodiscard]] const UiTheme& theme() const;
    void set_theme(const UiTheme& theme);

    /// Starts a frame's widgets. `input` must last until `end`.
    void begin(mingl::Input& input, const mingl::Frame& frame);
    /// Lays them out and adds them to `overlay`, which the game then draws.
    void end(Overlay& overlay);
    /// Lays them out and draws nothing, as a test without a device does.
    void end();

    /// Adds a panel, whose widgets lie one below the other. It cannot be inside another.
    void panel(const UiPanel& options, UiBody body);
    /// Puts widgets side by side.
    void row(UiBody body) { row({}, body); }
    void row(const UiGroup& options, UiBody body);
    /// Puts widgets one below the other.
    void column(UiBody body) { column({}, body); }
    void column(const UiGroup& options, UiBody body);
    /// Adds a column that scrolls within a fixed height.
    void list(UiBody body) { list({}, body); }
    void list(const UiList& options, UiBody body);
    /// Leaves room: that much height in a column, or width in a row.
    void space(float length = 12.0F);

    /// Adds text, which is wrapped.
    void label(std::string_view text, const UiLabel& options = {});
    /// Adds a picture of that size, or smaller in the same shape if there is no room.
    void image(const mingl::Image& image, glm::vec2 size, const glm::vec4& tint = glm::vec4(1.0F));
    /// Adds a bar that is filled to `share`, which is clamped to 0 to 1.
    void progress_bar(std::string_view label, float share);

    /// Returns true when it is pressed.
    bool button(std::string_view label, const UiButton& options = {});
    /// These edit a variable, and return true when they have changed it.
    bool toggle(std::string_view label, bool& value);
    bool slider(std::string_view label, float& value, const UiSlider& options = {});
    bool slider(std::string_view label, int& value, int lowest, int highest);
    /// `index` must be that of one of the items.
    bool choice(std::string_view label, int& index, std::initializer_list<std::string_view> items);
    bool choice(std::string_view label, int& index, std::span<const std::string> items);
    /// Edits one line of text. A gamepad gets a keyboard on the screen.
    UiTextEdit text_field(std::string_view label, std::string& text,
                          const UiTextField& options = {});
    /// Shows an action's buttons and their conflicts, and lets the player press others.
    bool key_binder(xcore::Keymap& keymap, std::string_view action,
                    const UiKeyBinder& options = {});
    /// Adds one of those for each action.
    bool key_binders(xcore::Keymap& keymap, const UiKeyBinder& options = {});

    /// Returns true, to one caller, if the player has pressed Escape, B or the mouse's back button.
    /// Those reach the game only in frames that follow one without this call. Within a panel that
    /// is below a modal one, it is false.
    bool back();
    /// Gives the focus to the next widget that can have it. A text field is then ready for typing.
    void focus_next();

    /// Returns what the player has done so far in this frame.
    [[nodiscard]] UiFeedback feedback() const;
    /// Returns the label of the widget that had the focus at the last `end`, or empty text.
    [[nodiscard]] std::string_view focused() const;
    /// Returns the visible pixels, at the last `end`, of the part that the mouse works of the
    /// widget with that label, or of a panel with that title. `skip` passes over others with the
    /// label.
    [[nodiscard]] std::optional<mingl::Rect> rect_of(std::string_view label, int skip = 0) const;

private:
    std::unique_ptr<detail::UiState> state_;
};

}  // namespace xgfx
