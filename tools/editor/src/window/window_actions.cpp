#include "window/window_actions.hpp"

#include <xcore/fields/fields.hpp>

#include "widgets/controls.hpp"
#include "window/bars.hpp"

#include <algorithm>

namespace xeditor {
namespace {

// `panel` is the kind of the panel that is meant. By default that is the active one.
struct PanelArguments {
    std::string panel{};
};
struct PanelKindArguments : PanelArguments {
    std::string kind{};
};
struct KindArguments {
    std::string kind{};
};
struct TabArguments {
    std::uint32_t number = 1;
};
struct StepArguments {
    std::uint32_t step = 0;
};
struct BindingArguments {
    std::string action{};
    std::optional<std::string> keys{};
};

void describe(xcore::FieldTable<PanelArguments>& table) {
    table.field("panel", &PanelArguments::panel);
}
void describe(xcore::FieldTable<PanelKindArguments>& table) {
    table.field("panel", &PanelKindArguments::panel).field("kind", &PanelKindArguments::kind);
}
void describe(xcore::FieldTable<KindArguments>& table) {
    table.field("kind", &KindArguments::kind);
}
void describe(xcore::FieldTable<TabArguments>& table) {
    table.field("number", &TabArguments::number, {.min = 1});
}
void describe(xcore::FieldTable<StepArguments>& table) {
    table.field("step", &StepArguments::step);
}
void describe(xcore::FieldTable<BindingArguments>& table) {
    table.field("action", &BindingArguments::action).field("keys", &BindingArguments::keys);
}

struct WindowAction {
    ActionInfo info;
    void (*run)(Workspace& workspace, const void* arguments);
    bool (*enabled)(Workspace& workspace) = nullptr;
    const xcore::Type* parameters = &xcore::type_of<NoArguments>();
};

PanelLayout& layout_for(Workspace& workspace, const void* arguments) {
    const std::string& panel = static_cast<const PanelArguments*>(arguments)->panel;
    if (!panel.empty()) {
        workspace.layout().activate(panel);
    }
    return workspace.layout();
}

bool has_several_panels(Workspace& workspace) {
    return workspace.layout().slots().size() > 1;
}

bool has_several_tabs(Workspace& workspace) {
    return workspace.session.documents().size() > 1;
}

void turn_tabs(Session& session, std::ptrdiff_t step) {
    const auto all = session.documents();
    const auto front = std::ranges::find(all, session.document(), &std::shared_ptr<Document>::get);
    session.bring_to_front(
        *all.begin()[(front - all.begin() + std::ssize(all) + step) % std::ssize(all)]);
}

void show_tab(Workspace& workspace, const void* arguments) {
    const std::uint32_t number = static_cast<const TabArguments*>(arguments)->number;
    if (number > workspace.session.documents().size()) {
        xcore::reject("there is no tab ", number);
    }
    workspace.session.bring_to_front(*workspace.session.documents()[number - 1]);
}

void go_to_step(Workspace& workspace, const void* arguments) {
    const std::size_t step = static_cast<const StepArguments*>(arguments)->step;
    Document& document = *workspace.session.document();
    if (step > document.history().steps().size() ||
        step < workspace.session.earliest_step(document)) {
        xcore::reject("there is no step ", step, " to go to");
    }
    while (document.history().position() > step) {
        document.undo();
    }
    while (document.history().position() < step) {
        document.redo();
    }
}

void change_text_size(Workspace& workspace, int step) {
    int& size = workspace.settings.text_size;
    size = std::clamp(size + step, Settings::smallest_text, Settings::largest_text);
}

void show_unsaved_work(Workspace& workspace, const void* /*arguments*/) {
    workspace.open(plain_dialog(
        "Unsaved work",
        std::min(2.0F + 2.9F * static_cast<float>(workspace.unsaved_work.size()), 20.0F),
        [&workspace](Dialog& dialog) {
            show_wrapped("The editor ended before this was saved. It is kept until you discard it.",
                         colors::dim_text);
            draw_unsaved_work(workspace, ImGui::GetContentRegionAvail().x);
            dialog.is_done |= workspace.unsaved_work.empty();
        }));
}

std::vector<WindowAction> panel_actions() {
    const xcore::Type* which = &xcore::type_of<PanelArguments>();
    return {
        {{.name = "panel.maximise",
          .label = "Maximise or restore",
          .menu = "View/Panel",
          .shortcut = "Ctrl+Space",
          .summary = "Gives one panel the whole window, or brings the others back.",
          .starts_group = true},
         [](Workspace& its, const void* given) { layout_for(its, given).toggle_maximized(); },
         has_several_panels,
         which},
        {{"panel.split_right", "Split to the right", "View/Panel", "",
          "Puts a second panel beside it."},
         [](Workspace& its, const void* given) { layout_for(its, given).split(xgfx::Side::right); },
         nullptr,
         which},
        {{"panel.split_down", "Split downwards", "View/Panel", "", "Puts a second panel below it."},
         [](Workspace& its, const void* given) {
             layout_for(its, given).split(xgfx::Side::bottom);
         },
         nullptr,
         which},
        {{"panel.collapse", "Collapse or expand", "View/Panel", "",
          "Shrinks a panel to its title bar, or opens it again."},
         [](Workspace& its, const void* given) { layout_for(its, given).toggle_collapsed(); },
         has_several_panels,
         which},
        {{"panel.close", "Close panel", "View/Panel", "", "Gives a panel's room to its neighbour."},
         [](Workspace& its, const void* given) { layout_for(its, given).close(); },
         has_several_panels,
         which},
        {{"panel.change", "Change panel", "", "", "Makes a panel show another kind.", Asks::never},
         [](Workspace& its, const void* given) {
             layout_for(its, given).set_kind(static_cast<const PanelKindArguments*>(given)->kind);
         },
         nullptr,
         &xcore::type_of<PanelKindArguments>()},
        {{"panel.open", "Open panel", "", "",
          "Shows a panel of that kind, and adds one if need be.", Asks::never},
         [](Workspace& its, const void* given) {
             its.layout().open(static_cast<const KindArguments*>(given)->kind);
         },
         nullptr,
         &xcore::type_of<KindArguments>()},
        {{"panel.reset_layout", "Reset the layout", "View", "",
          "Puts the panels back as they were at first."},
         [](Workspace& its, const void*) { its.layout().reset(); }},
        {{.name = "panel.history",
          .label = "History",
          .menu = "Edit",
          .shortcut = "Ctrl+H",
          .summary = "Lists the steps that can be undone and redone.",
          .starts_group = true},
         [](Workspace& its, const void*) { its.layout().open("History"); }},
        {{"edit.go_to_step", "Go to step", "", "", "Undoes or redoes until so many steps are done.",
          Asks::never},
         go_to_step,
         [](Workspace& its) { return its.session.document()->is_editable(); },
         &xcore::type_of<StepArguments>()},
    };
}

std::vector<WindowAction> whole_window_actions() {
    return {
        {{"window.next_tab", "Next tab", "View", "Ctrl+Tab", "Brings the next file to the front."},
         [](Workspace& its, const void*) { turn_tabs(its.session, 1); },
         has_several_tabs},
        {{"window.previous_tab", "Previous tab", "View", "Ctrl+Shift+Tab",
          "Brings the file before to the front."},
         [](Workspace& its, const void*) { turn_tabs(its.session, -1); },
         has_several_tabs},
        {{"window.show_tab", "Show tab", "", "", "Brings a tab to the front. The first is 1.",
          Asks::never},
         show_tab,
         nullptr,
         &xcore::type_of<TabArguments>()},
        {{.name = "window.larger_text",
          .label = "Larger text",
          .menu = "View",
          .shortcut = "Ctrl+=",
          .summary = "Makes all the text and the controls larger.",
          .starts_group = true},
         [](Workspace& its, const void*) { change_text_size(its, 2); }},
        {{"window.smaller_text", "Smaller text", "View", "Ctrl+-",
          "Makes all the text and the controls smaller."},
         [](Workspace& its, const void*) { change_text_size(its, -2); }},
        {{"window.log", "Log", "Tools", "",
          "Lists the errors, the warnings and what scripts have printed."},
         [](Workspace& its, const void*) {
             its.open(plain_dialog("Log", 20.0F, [&its](Dialog&) { its.messages.draw_log(); }));
         }},
        {{"window.unsaved_work", "Recover unsaved work", "Tools", "",
          "Lists the work that was not saved when an editor crashed or was killed."},
         show_unsaved_work,
         [](Workspace& its) { return !its.unsaved_work.empty(); }},
        {{"window.palette", "Search actions", "Help", "Ctrl+P",
          "Finds any action by a few of its letters."},
         [](Workspace& its, const void*) { its.open(palette_dialog(its)); }},
        {{"window.shortcuts", "Shortcuts", "Help", "F1",
          "Lists the shortcuts, and lets you change them."},
         [](Workspace& its, const void*) { its.open(shortcut_dialog(its)); }},
        {{"window.set_shortcut", "Set shortcut", "", "",
          "Gives an action other keys. Empty text is none, and no text the default.", Asks::never},
         [](Workspace& its, const void* given) {
             const auto& binding = *static_cast<const BindingArguments*>(given);
             its.keys.set(binding.action, binding.keys);
         },
         nullptr,
         &xcore::type_of<BindingArguments>()},
    };
}

void add_window_action(Session& session, Workspace* workspace, const WindowAction& row,
                       bool needs_document) {
    Action action{row.info};
    action.has_side_effects = true;
    action.parameters = row.parameters;
    if (needs_document) {
        action.applies = [](Document* front) { return front != nullptr; };
    }
    action.enabled = [workspace, enabled = row.enabled](Document* /*front*/) {
        return workspace != nullptr && (enabled == nullptr || enabled(*workspace));
    };
    action.run = [workspace, run = row.run](Document* /*front*/, xcore::ConstAnyRef given) {
        run(*workspace, given.data);
        return xcore::Value();
    };
    session.replace_action(std::move(action));
}

}  // namespace

void add_window_actions(Session& session, Workspace* workspace) {
    for (const WindowAction& row : panel_actions()) {
        add_window_action(session, workspace, row, true);
    }
    for (const WindowAction& row : whole_window_actions()) {
        add_window_action(session, workspace, row, false);
    }
}

}  // namespace xeditor
