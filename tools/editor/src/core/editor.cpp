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

void Editor::add_action(CustomAction action) {
    if (action.name.empty() || !action.run) {
        xcore::reject("an action needs a name and a function to run");
    }
    if (session_->find_action(action.name) != nullptr) {
        xcore::reject("there is already an action called '", action.name, "'");
    }
    Action added{{.name = action.name,
                  .label = action.label.empty() ? label_from_action(action.name) : action.label,
                  .menu = action.menu,
                  .shortcut = action.shortcut}};
    added.enabled = [this, enabled = std::move(action.enabled)](Document* front) {
        return front != nullptr && front->is_editable() && (!enabled || enabled(*this));
    };
    added.run = [this, work = std::move(action.run), label = added.label](
                    Document* /*front*/, xcore::ConstAnyRef /*arguments*/) {
        session_->perform_as_one(label, [&] { work(*this); });
        return xcore::Value();
    };
    session_->add_action(std::move(added));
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
