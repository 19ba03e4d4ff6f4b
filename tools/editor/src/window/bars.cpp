#include "window/bars.hpp"

#include <xcore/files/files.hpp>

#include "widgets/controls.hpp"
#include "window/screen_area.hpp"

#include <algorithm>
#include <set>

namespace xeditor {
namespace {

mingl::Rect take_top(mingl::Rect& rest, int height) {
    const mingl::Rect taken{rest.position, {rest.size.x, height}};
    rest.position.y += height;
    rest.size.y -= height;
    return taken;
}

// Returns the name that follows `prefix` in an action's menu.
std::string submenu_of(const Action& action, std::string_view prefix) {
    const std::string rest = action.menu.substr(prefix.size());
    return rest.substr(0, rest.find('/'));
}

// ImGui would take all after "##" for an id.
bool begin_menu(std::string name, const std::string& path, bool is_enabled = true) {
    for (std::size_t at = name.find("##"); at != std::string::npos; at = name.find("##")) {
        name.insert(at + 1, " ");
    }
    const bool is_open = ImGui::BeginMenu(name.c_str(), is_enabled);
    if (!is_open) {
        mark("menu/" + path);
    }
    return is_open;
}

void draw_recent_menu(Workspace& workspace) {
    if (!begin_menu("Open recent", "File/Open recent", !workspace.settings.recent_files.empty())) {
        return;
    }
    ImGui::Dummy({em(26), 0.0F});
    for (const std::string& file : workspace.settings.recent_files) {
        const std::filesystem::path path = xcore::path_from_utf8(file);
        ImGui::PushID(&file);
        if (list_row(
                xcore::to_utf8(path.filename()),
                {.icon = Icon::file, .detail = xcore::to_utf8(path.parent_path().filename())})) {
            workspace.session.request("file.open", xcore::Value::Map{{"path", file}});
        }
        tooltip(file);
        ImGui::PopID();
    }
    ImGui::EndMenu();
}

// A submenu stands where its first action would.
void draw_menu_entries(Workspace& workspace, std::span<const Action* const> actions,
                       const std::string& menu) {
    std::vector<std::string> submenus;
    bool is_first = true;
    for (const Action* action : actions) {
        const bool is_below = action->menu.starts_with(menu + "/");
        const std::string submenu = is_below ? submenu_of(*action, menu + "/") : "";
        if (is_below ? std::ranges::count(submenus, submenu) > 0 : action->menu != menu) {
            continue;
        }
        if (!std::exchange(is_first, false) && action->starts_group) {
            ImGui::Separator();
        }
        if (!is_below) {
            action_menu_item(workspace.session, action->name);
            if (action->name == "file.open") {
                draw_recent_menu(workspace);
            }
            continue;
        }
        submenus.push_back(submenu);
        const std::string path = xcore::concat(menu, "/", submenu);
        if (begin_menu(submenu, path)) {
            draw_menu_entries(workspace, actions, path);
            ImGui::EndMenu();
        }
    }
}

bool is_in_a_menu(const Session& session, const Action& action) {
    return action.asks != Asks::never && !action.menu.empty() && session.applies(action);
}

void draw_menus(Workspace& workspace) {
    for (const std::string& menu : menus_of(workspace.session)) {
        if (!begin_menu(menu, menu)) {
            continue;
        }
        std::vector<const Action*> actions;
        for (const Action& action : workspace.session.actions()) {
            if (is_in_a_menu(workspace.session, action)) {
                actions.push_back(&action);
            }
        }
        draw_menu_entries(workspace, actions, menu);
        ImGui::EndMenu();
    }
}

void draw_search_button(Session& session) {
    const float width = em(15);
    const float left = ImGui::GetWindowWidth() - width - em(0.4F);
    if (ImGui::GetCursorPosX() > left) {
        return;
    }
    ImGui::SetCursorPosX(left);
    if (ImGui::InvisibleButton("search", {width, ImGui::GetWindowHeight()})) {
        session.request("window.palette");
    }
    mark("Search actions");
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const glm::vec2 middle(left, std::round(ImGui::GetWindowHeight() / 2.0F));
    list.AddRectFilled({left, middle.y - em(0.7F)}, {left + width, middle.y + em(0.7F)},
                       ImGui::IsItemHovered() ? colors::button : colors::panel, em(0.3F));
    draw_icon(list, Icon::search, middle + glm::vec2(em(0.9F), 0.0F), em(0.9F), colors::dim_text);
    const std::string& keys = session.action("window.palette").shortcut;
    const float keys_width = ImGui::CalcTextSize(keys.c_str()).x + em(0.6F);
    draw_fitted(list, middle + glm::vec2(em(1.8F), -em(0.5F)), width - keys_width - em(2),
                "Search actions", colors::dim_text);
    draw_fitted(list, middle + glm::vec2(width - keys_width, -em(0.5F)), keys_width, keys,
                faded(colors::dim_text, 0.7F));
}

// The mark of unsaved changes becomes the button that closes the tab while the mouse is on that.
void draw_tab(Session& session, Document& document, std::size_t index, float widest) {
    const std::string title = session.files().title(document);
    const float height = ImGui::GetWindowHeight();
    const float width =
        std::round(std::min(ImGui::CalcTextSize(title.c_str()).x + em(4.4F), widest));
    const bool is_front = &document == session.document();
    ImGui::PushID(&document);
    const bool is_clicked = ImGui::InvisibleButton("tab", {width, height});
    ImGui::PopID();
    mark("tab/" + title);
    const glm::vec2 first = to_glm(ImGui::GetItemRectMin());
    const glm::vec2 cross = first + glm::vec2(width - em(1.0F), height / 2.0F);
    mark("close/" + title, cross - em(0.5F), cross + em(0.5F));
    const bool is_hovered = ImGui::IsItemHovered();
    const bool is_on_cross = is_hovered && ImGui::GetMousePos().x > cross.x - em(0.7F);
    const bool closes =
        (is_clicked && is_on_cross) || ImGui::IsItemClicked(ImGuiMouseButton_Middle);
    if (is_clicked || closes) {
        session.request("window.show_tab", xcore::Value::Map{{"number", index + 1}});
    }
    if (closes) {
        session.request("file.close");
    }
    tooltip(document.file.empty() ? "It has not been saved yet." : xcore::to_utf8(document.file));

    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (is_front || is_hovered) {
        list.AddRectFilled(to_imgui(first), {first.x + width, first.y + height},
                           is_front ? colors::panel : colors::canvas, em(0.35F),
                           ImDrawFlags_RoundCornersTop);
    }
    const ImU32 color = is_front ? colors::text : colors::dim_text;
    draw_icon(list, icon_of_document(document.kind->name),
              first + glm::vec2(em(1.1F), height / 2.0F), em(), is_front ? colors::accent : color);
    draw_fitted(list, first + glm::vec2(em(2), std::floor((height - em()) / 2.0F)),
                width - em(3.7F), title, color);
    if (session.files().is_modified(document) && !is_on_cross) {
        list.AddCircleFilled(to_imgui(cross), em(0.22F), color);
    } else if (is_front || is_hovered) {
        draw_icon(list, Icon::close, cross, em(0.8F),
                  is_on_cross ? colors::text : colors::dim_text);
    }
    ImGui::SameLine(0.0F, 1.0F);
}

}  // namespace

std::vector<std::string> menus_of(const Session& session) {
    std::vector<std::string> menus{"File", "Edit", "Select",  "Add",   "Object", "Terrain", "Play",
                                   "Mesh", "Rig",  "Animate", "Quest", "View",   "Tools",   "Help"};
    std::set<std::string> used;
    for (const Action& action : session.actions()) {
        if (is_in_a_menu(session, action)) {
            const auto [menu, is_new] = used.insert(submenu_of(action, ""));
            if (is_new && std::ranges::find(menus, *menu) == menus.end()) {
                menus.insert(menus.end() - 3, *menu);
            }
        }
    }
    std::erase_if(menus, [&used](const std::string& menu) { return !used.contains(menu); });
    return menus;
}

Icon icon_of_document(std::string_view kind) {
    if (kind == "level") {
        return Icon::level;
    }
    return kind == "character" ? Icon::character : Icon::quest;
}

void draw_menu_bar(Workspace& workspace, mingl::Rect& rest) {
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    const AreaOptions options{.color = 0,
                              .padding = {em(0.6F), 0.0F},
                              .flags = AreaOptions().flags | ImGuiWindowFlags_MenuBar};
    ImGui::PushStyleColor(ImGuiCol_MenuBarBg, colors::backdrop);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {padding.x, std::round(em(0.4F))});
    show_area("menus", take_top(rest, static_cast<int>(ImGui::GetFrameHeight())), options, [&] {
        if (ImGui::BeginMenuBar()) {
            ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing,
                                {std::round(em(0.55F)), std::round(em(0.45F))});
            draw_menus(workspace);
            ImGui::PopStyleVar();
            draw_search_button(workspace.session);
            ImGui::EndMenuBar();
        }
    });
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
}

void draw_tabs(Workspace& workspace, mingl::Rect& rest) {
    Session& session = workspace.session;
    show_area("tabs", take_top(rest, em_pixels(1.75F)), {.color = 0}, [&] {
        const float widest = std::clamp(
            (ImGui::GetWindowWidth() - em(3)) / static_cast<float>(session.documents().size()) -
                1.0F,
            em(2), em(16));
        ImGui::SetCursorPosX(std::round(em(0.3F)));
        for (std::size_t index = 0; index < session.documents().size(); ++index) {
            draw_tab(session, *session.documents()[index], index, widest);
        }
        ImGui::SetCursorPosY(
            std::floor((ImGui::GetWindowHeight() - ImGui::GetFrameHeight()) / 2.0F));
        if (icon_button(Icon::add, "New tab")) {
            ImGui::OpenPopup("new");
        }
        if (ImGui::BeginPopup("new")) {
            for (const DocumentKind& kind : session.kinds()) {
                action_menu_item(session, "file.new_" + kind.name);
            }
            action_menu_item(session, "file.open");
            ImGui::EndPopup();
        }
    });
}

// In a narrow window the wheel scrolls it.
void draw_toolbar(Document& document, PanelContext& context, mingl::Rect& rest) {
    const glm::vec2 padding(em_pixels(0.5F), em_pixels(0.3F));
    const int height = static_cast<int>(ImGui::GetFrameHeight() + 2.0F * padding.y);
    show_area("toolbar", take_top(rest, height), {.padding = padding}, [&] {
        if (ImGui::IsWindowHovered()) {
            ImGui::SetScrollX(ImGui::GetScrollX() - ImGui::GetIO().MouseWheel * em(4));
        }
        ImGui::PushID(document.kind);
        tool_button(document.session, "file.save", Icon::save);
        tool_button(document.session, "edit.undo", Icon::undo);
        tool_button(document.session, "edit.redo", Icon::redo);
        toolbar_separator();
        document.draw_toolbar(context);
        ImGui::PopID();
    });
}

void draw_status_bar(Workspace& workspace, mingl::Rect& rest) {
    const int height = static_cast<int>(ImGui::GetFrameHeight());
    rest.size.y -= height;
    const mingl::Rect rect{{rest.position.x, rest.position.y + rest.size.y}, {rest.size.x, height}};
    show_area("status", rect, {.color = 0}, [&] {
        const int errors = workspace.messages.count(xcore::LogLevel::error);
        const int problems = errors + workspace.messages.count(xcore::LogLevel::warning);
        const float width = em(problems > 0 ? 4.0F : 2.0F);
        if (Document* document = workspace.session.document()) {
            draw_fitted(
                *ImGui::GetWindowDrawList(),
                glm::vec2(rect.position) + glm::vec2(em(0.7F), ImGui::GetStyle().FramePadding.y),
                ImGui::GetWindowWidth() - width - em(1.5F), document->hint(), colors::dim_text);
        }
        const Icon worst = errors > 0 ? Icon::error : Icon::warning;
        ImGui::SetCursorPosX(ImGui::GetWindowWidth() - width - em(0.3F));
        if (button({.icon = problems > 0 ? worst : Icon::info,
                    .label = problems > 0 ? std::to_string(problems) : "",
                    .tip = "Show the log",
                    .is_flat = true,
                    .width = width})) {
            workspace.session.request("window.log");
        }
    });
}

}  // namespace xeditor
