#pragma once

#include "core/panel.hpp"

namespace xeditor {

class CharacterDocument;

/// Returns a panel that is `inspector`, except for a node in the Animate mode. Then it shows the
/// pose at the playhead in place of the rest, and keys the numbers that the user changes.
[[nodiscard]] PanelKind with_pose_inspector(CharacterDocument& character, PanelKind inspector);

}  // namespace xeditor
