#pragma once

#include "core/panel.hpp"

namespace xeditor {

class CharacterDocument;

/// Returns the panel "Timeline": the choice of a clip and the buttons that play it, above either
/// the dope sheet or the layers of the Animux's preview.
[[nodiscard]] PanelKind timeline_panel(CharacterDocument& character);

}  // namespace xeditor
