#include "window/run_window.hpp"

#include <mingl/window.hpp>
#include <xcore/files/files.hpp>

#include "core/scripting.hpp"
#include "window/workspace.hpp"

namespace xeditor {
namespace {

// ImGui takes a few frames to open a dialog and give its field the keys. Those run at once and
// unseen, so that nothing that is typed meanwhile is lost, however slowly the window draws.
void run_frame_in_window(Workspace& workspace, mingl::Window& window, const mingl::Frame& frame) {
    for (const std::filesystem::path& file : window.dropped_files()) {
        if (workspace.dialog() == nullptr) {
            workspace.session.request("file.open",
                                      xcore::Value::Map{{"path", xcore::to_utf8(file)}});
        }
    }
    int unseen = workspace.run_frame(frame) ? 4 : 0;
    for (int count = 0; count < std::min(unseen, 12); ++count) {
        window.input().begin_frame();
        if (workspace.run_frame({0.0F, frame.index, frame.size, frame.display_scale}, false)) {
            unseen = count + 5;
        }
    }
}

}  // namespace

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
        workspace.attempt([&session] {
            session.files().keep_journals();
            session.scripting().run_user_scripts();
        });
        workspace.attempt([&] { start(editor); });
    } else {
        start(editor);
    }
    workspace.keys.apply();
    if (session.document() != nullptr && !workspace.unsaved_work.empty()) {
        session.request("window.unsaved_work");
    }

    while (const auto frame = window.next_frame()) {
        run_frame_in_window(workspace, window, *frame);
        // Without a display nobody could close it. ImGui has settled by then.
        const bool is_endless = !has_user && window_options.frames == 0;
        if (session.is_quitting || (is_endless && frame->index == 4)) {
            window.close();
        }
        window.rest(window_options.frames == 0 ? workspace.seconds_to_rest() : 0.0F);
    }
}

}  // namespace xeditor
