#pragma once

#include "overlay/ui/focus.hpp"
#include "overlay/ui/text_editor.hpp"

namespace xgfx::detail {

/// What the player asks of one widget in a frame.
struct UiOrder {
    WidgetId target = 0;
    bool accept = false;  ///< For a text field, that typing has ended with Enter.
    int steps = 0;
    std::optional<float> share{};           ///< Where a slider is dragged to.
    std::optional<xcore::Button> button{};  ///< What a binding becomes.
    bool clear = false;                     ///< That it becomes nothing.
    bool back = false;                      ///< This is for no widget in particular.
};

/// The text field that was last typed in.
struct UiTyping {
    WidgetId field = 0;
    bool is_on = false;
    bool on_screen = false;  ///< With the keyboard on the screen.
    bool shifted = false;    ///< That shows its other keys.
    bool is_done = false;    ///< Its Done has been pressed.
    TextEditor editor{};
    std::string original{};  ///< What Escape brings back.
    std::string known{};     ///< The game's text, as last seen.

    void start(WidgetId id, std::string_view text, int max_length);
    void stop() { is_on = on_screen = is_done = false; }
};

/// Turns the input's events into the focus, scrolling, typing and one order a frame.
class UiInteraction {
public:
    /// Applies events to the widgets that the player saw. It stops after one that gives an order,
    /// since that may change the menu, and leaves the rest for the next frame.
    void read(xcore::Input& input, const WidgetTree& shown, const UiMetrics& metrics,
              float seconds);
    /// Claims the input that these widgets need for the next frame.
    void claim(xcore::Input& input, const WidgetTree& tree, bool wants_back);
    /// Forgets what was going on with widgets that can no longer be used.
    void forget_missing(const WidgetTree& tree);

    /// Returns the share of the time for pressing a button that is left.
    [[nodiscard]] float capture_left() const;
    [[nodiscard]] bool shows_caret() const;

    UiFocus focus;
    UiTyping typing;
    UiOrder order;
    WidgetId hovered = 0;
    WidgetId pressed = 0;       ///< By the mouse. For a list or a panel, that is on its scroll bar.
    WidgetId capturing = 0;     ///< The binding that waits for a button.
    bool has_scrolled = false;  ///< By keys, in this frame.

private:
    void handle(const xcore::InputEvent& event, bool repeats);
    void repeat(float seconds);
    void capture(const xcore::InputEvent& event);
    [[nodiscard]] bool type(const xcore::InputEvent& event, bool repeats);
    [[nodiscard]] bool type_on_screen(const xcore::InputEvent& event, bool repeats);
    void navigate(const xcore::InputEvent& event, bool repeats);
    void go(int place, glm::ivec2 direction, bool repeats);
    void accept(int place, bool by_gamepad);
    void start_typing(int place);
    void finish_typing();
    bool scroll(int place, float pixels);

    // These are in pointer.cpp.
    [[nodiscard]] int widget_at(glm::vec2 cursor) const;
    void press_mouse(const xcore::InputEvent& event);
    void release_mouse(glm::vec2 cursor);
    void drag(glm::vec2 cursor);
    void follow_cursor();
    void capture_motion();

    // For the time of `read`.
    xcore::Input* input_ = nullptr;
    const WidgetTree* tree_ = nullptr;
    const UiMetrics* metrics_ = nullptr;

    std::optional<xcore::InputEvent> repeating_;
    float until_repeat_ = 0.0F;
    float capture_seconds_ = 0.0F;
    glm::vec2 capture_motion_{0.0F};
    float since_event_ = 0.0F;
    float since_click_ = 1.0F;
    glm::vec2 clicked_at_{0.0F};
    std::optional<glm::vec2> cursor_;  // In the last frame.
    bool uses_mouse_ = false;
    bool drags_ = false;
    float grip_ = 0.0F;  // From the top of a dragged scroll bar's thumb to the cursor.
    std::vector<xcore::Button> claimed_buttons_;
    std::vector<glm::vec4> claimed_areas_;
};

}  // namespace xgfx::detail
