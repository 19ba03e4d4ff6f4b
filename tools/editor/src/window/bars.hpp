#pragma once

// The parts of the window round the panels.

#include <mingl/rect.hpp>

#include "widgets/icons.hpp"
#include "window/workspace.hpp"

namespace xeditor {

/// Returns the names in the menu bar, for the document in front.
[[nodiscard]] std::vector<std::string> menus_of(const Session& session);

// Each of these takes its room off the top or the bottom of `rest`.

void draw_menu_bar(Workspace& workspace, mingl::Rect& rest);
void draw_tabs(Workspace& workspace, mingl::Rect& rest);
void draw_toolbar(Document& document, PanelContext& context, mingl::Rect& rest);
void draw_status_bar(Workspace& workspace, mingl::Rect& rest);

/// Fills the room of the panels while no file is open.
void draw_welcome(Workspace& workspace, const mingl::Rect& rect);
/// Lists the work that can be recovered, with its buttons, in that many pixels of width.
void draw_unsaved_work(Workspace& workspace, float width);
[[nodiscard]] Icon icon_of_document(std::string_view kind);

/// Returns the panels "History" and "Log", which every document has.
[[nodiscard]] std::vector<PanelKind> common_panels(Workspace& workspace, Document& document);

}  // namespace xeditor
