#pragma once

#include "overlay/ui/widget_tree.hpp"

namespace xgfx::detail {

/// Gives each widget its size, and the place that it has while nothing is scrolled.
void arrange_widgets(WidgetTree& tree, const UiMetrics& metrics);

/// Scrolls what is round a widget until that is in view. It comes between the other two.
void reveal_widget(WidgetTree& tree, int place, const UiMetrics& metrics);

/// Moves each widget by what is scrolled round it, and finds where it is cut off.
void scroll_widgets(WidgetTree& tree, const UiMetrics& metrics);

}  // namespace xgfx::detail
