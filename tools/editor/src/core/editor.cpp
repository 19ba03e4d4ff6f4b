#include <xeditor/editor.hpp>

#include "core/scripting.hpp"
#include "core/session.hpp"

namespace xeditor {

Editor::Editor(EditorOptions options) : session_(std::make_unique<Session>(std::move(options))) {
    if (session_->options.set_up) {
        session_->options.set_up(*this);
    }
}

Editor::~Editor() = default;

xcore::Value Editor::perform(std::string_view action, const xcore::Value& arguments) {
    return session_->perform(action, arguments);
}

bool Editor::is_enabled(std::string_view action) {
    return session_->is_enabled(session_->action(action));
}

void Editor::add_action(CustomAction custom) {
    if (custom.name.empty() || !custom.run) {
        xcore::reject("an action needs a name and a function to run");
    }
    if (session_->find_action(custom.name) != nullptr) {
        xcore::reject("there is already an action called '", custom.name, "'");
    }
    Action action{{.name = custom.name,
                   .label = custom.label.empty() ? label_from_action(custom.name) : custom.label,
                   .menu = custom.menu,
                   .shortcut = custom.shortcut}};
    action.enabled = [this, enabled = std::move(custom.enabled)](Document* front) {
        return front != nullptr && front->is_editable() && (!enabled || enabled(*this));
    };
    action.run = [this, work = std::move(custom.run), label = action.label](
                     Document* /*front*/, xcore::ConstAnyRef /*arguments*/) {
        session_->perform_as_one(label, [&] { work(*this); });
        return xcore::Value();
    };
    session_->add_action(std::move(action));
}

void Editor::run_script(const std::filesystem::path& file) {
    session_->scripting().run(file);
}

xworld::World& Editor::world() {
    if (session_->document() == nullptr) {
        xcore::reject("no file is open in the editor");
    }
    return session_->document()->world;
}

std::span<const xgame::Object> Editor::selection() {
    const Document* front = session_->document();
    return front != nullptr ? front->selection() : std::span<const xgame::Object>();
}

}  // namespace xeditor
