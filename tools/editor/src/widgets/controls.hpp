#pragma once

// Buttons and other small controls. They show any text as it is, with its `%` and `##`, and mark
// themselves for tests. Two with the same text in one window need an `ImGui::PushID`.

#include <xcore/fields/value.hpp>

#include "widgets/icons.hpp"
#include "widgets/marks.hpp"

#include <string>
#include <string_view>

namespace xeditor {

class Session;
struct Action;

void show_text(std::string_view text, ImU32 color = colors::text);
/// Shows text in as many lines as the window's width needs.
void show_wrapped(std::string_view text, ImU32 color = colors::text);
/// Fills an empty panel with an icon and a sentence that says what to do.
void show_placeholder(Icon icon, std::string_view text);
/// Draws the first line of a text with its top left at `at`, and cuts it short to fit `width`.
void draw_fitted(ImDrawList& list, glm::vec2 at, float width, std::string_view text,
                 ImU32 color = colors::text);
/// Gives the last item a tooltip, even if it is disabled.
void tooltip(std::string_view title, std::string_view detail = {}, std::string_view shortcut = {});

struct ButtonOptions {
    Icon icon = Icon::none;
    std::string_view label{};
    std::string_view tip{};
    bool is_checked = false;
    bool is_enabled = true;
    bool is_primary = false;  ///< It has the accent's colour, as a dialog's main answer does.
    bool is_flat = false;     ///< It has a background only while it is hovered or checked.
    float width = 0.0F;       ///< In pixels. With 0 it fits its contents, and with -1 the window.
};

/// Returns whether it was clicked.
bool button(const ButtonOptions& options);
/// Adds a flat, square button.
bool icon_button(Icon icon, std::string_view tip, bool is_checked = false);

struct ActionButtonOptions {
    Icon icon = Icon::none;
    /// Without an icon, the action's label is shown by default.
    std::string_view label{};
    xcore::Value arguments{};
    bool is_checked = false;  ///< It is also checked while the action says so.
    bool is_primary = false;
    float width = 0.0F;
};

/// Adds a button that requests an action, and returns whether it did. It is disabled and checked
/// with the action, and its tooltip has the summary and the shortcut. It is left out if the
/// document in front has no such action.
bool action_button(Session& session, std::string_view action,
                   const ActionButtonOptions& options = {});
/// Does the same as an entry of a menu.
bool action_menu_item(Session& session, std::string_view action,
                      const xcore::Value& arguments = {});

/// Adds an `action_button` to a toolbar, and stays on the same line.
bool tool_button(Session& session, std::string_view action, Icon icon, std::string_view label = {});
/// Adds a line between two groups of a toolbar, and stays on the same line.
void toolbar_separator();

struct RowOptions {
    Icon icon = Icon::none;
    std::string_view detail{};  ///< It is shown dimly at the right.
    bool is_selected = false;
    ImU32 icon_color = colors::dim_text;
};

/// Adds an entry to a list or a popup, and returns whether it was clicked, which closes a popup.
bool list_row(std::string_view text, const RowOptions& options = {});

/// Edits a text of any length, and returns whether it changed. `id` is an ImGui label.
bool input_text(const char* id, std::string& text, ImGuiInputTextFlags flags = 0,
                const char* hint = "");
/// Adds a box for a filter that is as wide as the next item, and returns whether its text changed.
bool search_box(std::string& filter, const char* hint = "Search");
/// Returns whether each word of the filter is in the text, whatever the case of ASCII letters.
[[nodiscard]] bool matches_filter(std::string_view text, std::string_view filter);

/// Adds a bar that folds what follows, and returns whether it is open, as it is at first. A button
/// may be put over its right end.
bool section(std::string_view title, Icon icon = Icon::none);
/// Shows a label at the left of a row, and makes the next item fill the rest of it.
void property_label(std::string_view label);
/// Turns "near_plane" into "Near plane".
[[nodiscard]] std::string label_from_name(std::string_view name);

/// What is dragged from one panel to another. An asset's payload is its path in the mounts, with no
/// terminator, and an object's is its `xgame::ObjectId`.
inline constexpr const char* asset_payload = "asset";
inline constexpr const char* object_payload = "object";

}  // namespace xeditor
