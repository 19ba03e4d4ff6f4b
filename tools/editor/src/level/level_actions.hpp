#pragma once

#include "core/session.hpp"
#include "level/level_document.hpp"

namespace xeditor {

void add_level_adding_actions(Session& session);
void add_level_clipboard_actions(Session& session);
void add_level_object_actions(Session& session);
void add_level_prefab_actions(Session& session);
void add_level_play_actions(Session& session);
void add_level_preview_actions(Session& session);

/// Is the condition of an action that changes the selected objects.
[[nodiscard]] inline bool can_change_selected(LevelDocument& level) {
    return level.is_editable() && level.has_selected_objects();
}

}  // namespace xeditor
