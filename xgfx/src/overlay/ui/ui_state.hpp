#pragma once

#include "overlay/ui/interaction.hpp"

#include <unordered_map>

namespace xgfx::detail {

struct UiState {
    UiTheme theme{};
    UiMetrics metrics{};
    UiInteraction interaction{};
    WidgetTree tree{};   ///< This frame's.
    WidgetTree shown{};  ///< The last frame's.
    std::unordered_map<WidgetId, WidgetMemory> memories{};
    TextLayout scratch{};
    std::uint64_t frame = 0;

    // These start anew in each frame.
    xcore::Input* input = nullptr;  ///< Null outside `begin` and `end`.
    int open = -1;                  ///< The group that widgets go into.
    WidgetId panel_salt = 0;        ///< Goes into the identity of the next panel.
    bool wants_back = false;
    bool wants_focus = false;
    UiFeedback feedback = UiFeedback::none;

    /// Throws outside `begin` and `end`.
    void require_frame() const;
    /// Adds a widget to the open group. The reference lasts until the next is added.
    Widget& add(Widget::Kind kind, std::string_view label = {}, bool enabled = true);
    /// Adds the widgets of `body` to the last one.
    void fill(UiBody body);
    /// Returns what the player asks of a widget.
    [[nodiscard]] UiOrder order_for(const Widget& widget) const;
    /// Notes whether a widget has changed its variable, and returns that.
    bool report(bool changed);
};

/// Throws unless a length is finite and not negative, and returns it.
float checked_length(const char* what, float length);

/// Adds the panel with which a gamepad types into the text field at that place.
void add_screen_keyboard(Ui& ui, UiState& state, int field);

}  // namespace xgfx::detail
