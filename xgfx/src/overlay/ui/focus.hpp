#pragma once

#include "overlay/ui/widget_tree.hpp"

namespace xgfx::detail {

/// Knows which widget the keys and the gamepad work.
class UiFocus {
public:
    UiFocus() { history_.reserve(longest_history); }

    [[nodiscard]] WidgetId id() const { return id_; }
    /// With `reveals`, the widget is then scrolled into view.
    void set(WidgetId id, bool reveals);
    [[nodiscard]] bool take_reveal();

    /// Goes to the nearest widget in a direction along one axis. Past the top or the bottom, it
    /// goes on as `step` does.
    void move(const WidgetTree& tree, glm::ivec2 direction, bool wraps);
    /// Goes to the next widget in the order of the calls, or with -1 to the one before.
    void step(const WidgetTree& tree, int way, bool wraps);
    /// Goes to the nearest widget that is in view, if its own has been scrolled out of it.
    void follow_scrolling(const WidgetTree& tree);

    /// Finds another widget if its own has gone since the frame `before`.
    void settle(const WidgetTree& tree, const WidgetTree& before);

private:
    static constexpr std::size_t longest_history = 32;

    WidgetId id_ = 0;
    bool reveals_ = false;
    std::vector<WidgetId> history_;  // Where it was in the menus that led to this one.
};

}  // namespace xgfx::detail
