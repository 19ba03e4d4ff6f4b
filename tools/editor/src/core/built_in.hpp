#pragma once

namespace xeditor {

class Session;

/// Adds the kinds of document and all the actions, in the order of the menus.
void add_built_in(Session& session);

void add_file_actions(Session& session);
void add_closing_actions(Session& session);
void add_edit_actions(Session& session);
void add_object_actions(Session& session);
void add_script_actions(Session& session);

}  // namespace xeditor
