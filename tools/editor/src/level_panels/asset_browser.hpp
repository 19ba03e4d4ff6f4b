#pragma once

#include "core/panel.hpp"

namespace xeditor {

class LevelDocument;

/// Returns the panel "Assets", which lists the files in the level's mounts, to be dragged into a
/// viewport or onto a field. For tests, it marks each row as "asset/" and its path.
[[nodiscard]] PanelKind asset_browser_panel(LevelDocument& level);

}  // namespace xeditor
