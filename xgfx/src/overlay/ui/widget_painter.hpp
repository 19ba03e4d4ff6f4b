#pragma once

#include "overlay/ui/interaction.hpp"

namespace xgfx::detail {

/// Adds laid-out widgets to an overlay. `scratch` is only memory to lay text out in.
void paint_widgets(const WidgetTree& tree, const UiInteraction& interaction,
                   const UiMetrics& metrics, TextLayout& scratch, Overlay& overlay);

}  // namespace xgfx::detail
