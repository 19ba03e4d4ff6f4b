// The two searchable lists of actions: the palette, and the editor of shortcuts.

#include <xgfx/imgui.hpp>

#include "widgets/controls.hpp"
#include "window/bars.hpp"

#include <algorithm>

namespace xeditor {
namespace {

std::string menu_path_of(const Action& action) {
    std::string path;
    for (const char character : action.menu) {
        path += character == '/' ? std::string(" > ") : std::string(1, character);
    }
    return path;
}

// Returns the actions of the document in front that the user can choose and that match. Those that
// are enabled come first, and among them those whose labels match best, and then the recent ones.
std::vector<const Action*> search_actions(const Workspace& workspace, const std::string& filter) {
    const Session& session = workspace.session;
    const std::string lower = xcore::to_lower(filter);
    std::vector<std::pair<std::array<std::ptrdiff_t, 4>, const Action*>> ranked;
    for (const Action& action : session.actions()) {
        if (action.asks == Asks::never || !session.applies(action)) {
            continue;
        }
        const std::string label = xcore::to_lower(action.label);
        const std::string names = xcore::concat(action.menu, " ", label, " ", action.name);
        const std::array matches{
            lower.empty() || label == lower, label.starts_with(lower),
            matches_filter(label, filter), matches_filter(names, filter),
            matches_filter(names + " " + action.summary + " " + action.shortcut, filter)};
        if (matches.back()) {
            const auto& recent = workspace.recent_actions;
            ranked.push_back(
                {{session.is_enabled(action) ? 0 : 1,
                  std::ranges::find(matches, true) - matches.begin(),
                  std::ranges::find(recent, action.name) - recent.begin(), std::ssize(ranked)},
                 &action});
        }
    }
    std::ranges::sort(ranked);
    std::vector<const Action*> found;
    found.reserve(ranked.size());
    for (const auto& entry : ranked) {
        found.push_back(entry.second);
    }
    return found;
}

float action_row_height() {
    return std::round(em(1.65F));
}

// Adds a row with the label, the menu beside it and the shortcut at the right.
bool action_row(const Action& action, bool is_selected, ImU32 color, std::string_view keys,
                float width = 0.0F) {
    ImGui::PushID(&action);
    const bool is_clicked = ImGui::InvisibleButton(
        "row", {ImGui::GetContentRegionAvail().x + width, action_row_height()});
    ImGui::PopID();
    if (!ImGui::IsItemVisible()) {
        return is_clicked;
    }
    mark("action/" + action.name);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const glm::vec2 first = to_glm(ImGui::GetItemRectMin());
    const glm::vec2 last = to_glm(ImGui::GetItemRectMax());
    if (is_selected || ImGui::IsItemHovered()) {
        list.AddRectFilled(to_imgui(first), to_imgui(last),
                           is_selected ? colors::accent_fill : colors::button, em(0.25F));
    }
    const float top = std::floor((first.y + last.y - em()) / 2.0F);
    const float keys_width = ImGui::CalcTextSize(keys.data(), keys.data() + keys.size()).x;
    const float keys_left = last.x - em(0.8F) - keys_width;
    const float left = first.x + em(0.6F);
    const float menu_left = left + ImGui::CalcTextSize(action.label.c_str()).x + em(0.7F);
    draw_fitted(list, {left, top}, keys_left - left, action.label, color);
    draw_fitted(list, {menu_left, top}, keys_left - menu_left - em(), menu_path_of(action),
                faded(colors::dim_text, 0.8F));
    if (!keys.empty()) {
        list.AddRectFilled({keys_left - em(0.4F), top - em(0.12F)},
                           {last.x - em(0.4F), top + em(1.12F)}, rgb(0, 70), em(0.25F));
        draw_fitted(list, {keys_left, top}, keys_width + em(), keys, color);
    }
    return is_clicked;
}

class Palette final : public Dialog {
public:
    explicit Palette(Workspace& workspace)
        : workspace_(workspace), found_(search_actions(workspace, "")) {
        width = 36.0F;
    }

private:
    void draw(PanelContext& context) override {
        if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()) {
            ImGui::SetKeyboardFocusHere();
        }
        ImGui::SetNextItemWidth(-FLT_MIN);
        const bool is_changed = input_text("##filter", filter_, 0, "Search for an action");
        if (is_changed && !context.gui.pressed(mingl::Key::escape)) {
            found_ = search_actions(workspace_, filter_);
            chosen_ = 0;
        }
        const std::size_t count = std::max<std::size_t>(found_.size(), 1);
        const std::size_t step = (context.gui.pressed(mingl::Key::down, true) ? 1 : 0) +
                                 (context.gui.pressed(mingl::Key::up, true) ? count - 1 : 0);
        chosen_ = (chosen_ + step) % count;
        const Action* picked =
            is_enter_pressed(context) && !found_.empty() ? found_[chosen_] : nullptr;

        const auto rows = static_cast<float>(std::min<std::size_t>(count, 12));
        ImGui::BeginChild("actions", {0.0F, list_height(rows * action_row_height() / em())});
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0.0F, 0.0F});
        const Action* described = found_.empty() ? nullptr : found_[chosen_];
        for (const Action* action : found_) {
            const bool is_chosen = action == found_[chosen_];
            const ImU32 color = workspace_.session.is_enabled(*action)
                                    ? colors::text
                                    : faded(colors::dim_text, 0.7F);
            picked = action_row(*action, is_chosen, color, action->shortcut) ? action : picked;
            described = ImGui::IsItemHovered() ? action : described;
            if (is_chosen && (step != 0 || is_changed)) {
                ImGui::SetScrollHereY();
            }
        }
        ImGui::PopStyleVar();
        ImGui::EndChild();
        ImGui::Separator();
        show_wrapped(described != nullptr ? described->summary + " (" + described->name + ")"
                                          : "No action matches that.",
                     colors::dim_text);
        if (picked != nullptr && workspace_.session.is_enabled(*picked)) {
            std::erase(workspace_.recent_actions, picked->name);
            workspace_.recent_actions.insert(workspace_.recent_actions.begin(), picked->name);
            workspace_.session.request(picked->name);
            is_done = true;
        }
    }

    Workspace& workspace_;
    std::string filter_;
    std::vector<const Action*> found_;
    std::size_t chosen_ = 0;
};

class ShortcutEditor final : public Dialog {
public:
    explicit ShortcutEditor(Workspace& workspace) : workspace_(workspace) {
        title = "Shortcuts";
        width = 42.0F;
        search();
    }

private:
    // It lists them by their menus.
    void search() {
        found_ = search_actions(workspace_, filter_);
        const std::vector<std::string> menus = menus_of(workspace_.session);
        std::ranges::sort(found_, {}, [&menus](const Action* action) {
            const std::string top = action->menu.substr(0, action->menu.find('/'));
            return std::tuple(std::ranges::find(menus, top) - menus.begin(), action->menu,
                              action->label);
        });
    }

    void draw(PanelContext& context) override {
        has_escape_ = recorded_ != nullptr;
        const bool was_recording = recorded_ != nullptr;
        if (was_recording) {
            record(context);
        }
        if (is_new_) {
            ImGui::SetKeyboardFocusHere();
        }
        ImGui::SetNextItemWidth(-FLT_MIN);
        if (search_box(filter_, "Search by name or by keys")) {
            search();
        }
        ImGui::BeginChild("actions", {0.0F, list_height(21)});
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0.0F, 0.0F});
        for (const Action* action : found_) {
            draw_row(*action);
        }
        ImGui::PopStyleVar();
        ImGui::EndChild();
        if (!notice_.empty()) {
            show_wrapped(notice_, colors::warning);
            mark("shortcut notice");
        } else {
            show_wrapped(
                "Click an action and press its new keys. These are the actions for the tab "
                "in front.",
                colors::dim_text);
        }
        if (draw_buttons(context, {"Reset all", "Close"}, false) == 0U) {
            workspace_.settings.shortcuts.clear();
            workspace_.keys.apply();
            notice_.clear();
        }
    }

    void draw_row(const Action& action) {
        const bool is_recorded = &action == recorded_;
        const float buttons = 2.0F * ImGui::GetFrameHeight();
        if (action_row(action, is_recorded, colors::text,
                       is_recorded ? "Press the keys, or Escape" : action.shortcut, -buttons)) {
            recorded_ = is_recorded ? nullptr : &action;
        }
        ImGui::PushID(&action);
        if (!action.shortcut.empty()) {
            ImGui::SameLine();
            if (icon_button(Icon::close, "Remove the shortcut")) {
                workspace_.keys.set(action.name, "");
            }
        }
        if (workspace_.keys.is_changed(action)) {
            ImGui::SameLine();
            if (icon_button(Icon::undo, "Go back to the default")) {
                workspace_.keys.set(action.name, std::nullopt);
            }
        }
        ImGui::PopID();
    }

    void record(const PanelContext& context) {
        if (ImGui::GetIO().WantTextInput || context.gui.pressed(mingl::Key::escape)) {
            recorded_ = nullptr;
        } else if (!context.gui.pressed_keys().empty()) {
            const Action& action = *std::exchange(recorded_, nullptr);
            workspace_.keys.set(action.name,
                                to_string(with_modifiers(context.gui.pressed_keys()[0])));
            const std::string rivals = workspace_.keys.rivals_of(action);
            notice_ = rivals.empty()
                          ? ""
                          : xcore::concat(action.shortcut, " is also the shortcut of ", rivals,
                                          ". Yours comes first while it is enabled.");
        }
    }

    Workspace& workspace_;
    std::string filter_;
    std::vector<const Action*> found_;
    const Action* recorded_ = nullptr;
    std::string notice_;
};

}  // namespace

std::unique_ptr<Dialog> palette_dialog(Workspace& workspace) {
    return std::make_unique<Palette>(workspace);
}

std::unique_ptr<Dialog> shortcut_dialog(Workspace& workspace) {
    return std::make_unique<ShortcutEditor>(workspace);
}

}  // namespace xeditor
