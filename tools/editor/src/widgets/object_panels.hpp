#pragma once

// The two panels that serve any document.

#include "core/document.hpp"
#include "widgets/icons.hpp"

namespace xeditor {

struct OutlinerOptions {
    /// Says whether an object has a row. By default those have one that have a name or a transform.
    std::function<bool(Object object)> lists{};
    /// Returns an object's icon. By default it is `icon_of`.
    std::function<Icon(Object object)> icon{};
    /// The actions of a row's context menu, with "" for a line. Unknown ones are left out.
    std::vector<std::string> menu{"edit.rename", "edit.duplicate", "edit.delete", "", "view.frame"};
};

/// Returns the panel "Outliner", which shows the objects as a tree. Dropping rows on another
/// selects them and requests "object.parent" with `{"parent": id}`, or with a null parent below the
/// last row.
[[nodiscard]] PanelKind outliner_panel(Document& document, OutlinerOptions options = {});

struct InspectorOptions {
    /// Draws more below the components, even if nothing is selected. It may be empty.
    std::function<void(PanelContext& context)> draw_more{};
};

/// Returns the panel "Inspector", which edits the components that the selected objects share.
[[nodiscard]] PanelKind inspector_panel(Document& document, InspectorOptions options = {});

/// Returns whether an object has a name or a transform, and so is one that users know of.
[[nodiscard]] bool is_listed(const Document& document, Object object);
/// Returns an object's name, or else a word for what it is.
[[nodiscard]] std::string label_of(const Document& document, Object object);
/// Returns an icon that suits an object's components, going by their names.
[[nodiscard]] Icon icon_of(const Document& document, Object object);
[[nodiscard]] Icon icon_of_component(std::string_view name);

/// Adds "edit.rename" for all kinds of document.
void add_widget_actions(Session& session);

}  // namespace xeditor
