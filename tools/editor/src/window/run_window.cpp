#include "window/run_window.hpp"

#include <mingl/window.hpp>

#include "core/scripting.hpp"
#include "window/workspace.hpp"

namespace xeditor {

void run_window(mingl::WindowOptions window_options, EditorOptions options,
                const std::function<void(Editor& editor)>& start) {
    window_options.title = "xengine editor";
    window_options.closes_itself = false;
    window_options.paced_input = true;
    mingl::Window window(window_options);
    const bool has_user = !window.headless();
    const bool keeps_settings = has_user || !options.user_folder.empty();
    Editor editor(std::move(options));
    Session& session = editor.session();
    Workspace workspace(session, window, {.keeps_settings = keeps_settings});
    if (has_user) {
        session.files().keep_journals();
        session.scripting().run_user_scripts();
        workspace.attempt([&] { start(editor); });
    } else {
        start(editor);
    }
    workspace.keys.apply();
    if (session.document() != nullptr && !workspace.unsaved_work.empty()) {
        session.request("window.unsaved_work");
    }

    while (const auto frame = window.next_frame()) {
        workspace.run_frame(*frame);
        // Without a display nobody could close it. ImGui has settled by then.
        const bool is_endless = !has_user && window_options.frames == 0;
        if (session.is_quitting || (is_endless && frame->index == 4)) {
            window.close();
        }
        window.rest(window_options.frames == 0 ? workspace.seconds_to_rest() : 0.0F);
    }
}

}  // namespace xeditor
