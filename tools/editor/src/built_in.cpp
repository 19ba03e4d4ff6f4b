#include "core/built_in.hpp"

#include "animation/animate_mode.hpp"
#include "character/character_document.hpp"
#include "character_file/character_file.hpp"
#include "level/level_document.hpp"
#include "modelling/model_mode.hpp"
#include "quest/quests.hpp"
#include "rigging/rig_mode.hpp"
#include "viewport/spatial_document.hpp"
#include "widgets/object_panels.hpp"
#include "window/window_actions.hpp"

namespace xeditor {

void add_built_in(Session& session) {
    add_edit_actions(session);
    add_object_actions(session);
    add_levels(session);
    add_characters(session);
    add_modelling(session);
    add_rigging(session);
    add_animation(session);
    add_quests(session);
    add_character_file(session);
    add_viewport_actions(session);
    add_widget_actions(session);

    // These come after the kinds of document, whose extensions they list.
    add_file_actions(session);
    add_closing_actions(session);
    add_script_actions(session);
    add_window_actions(session);
}

}  // namespace xeditor
