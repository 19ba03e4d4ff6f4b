#pragma once

#include <functional>

namespace mingl {
struct WindowOptions;
}

namespace xeditor {

class Editor;
struct EditorOptions;

/// Opens the window and runs it until the user quits. `start` does what the command line asks. Its
/// error is shown in the window, or is thrown if that is headless.
void run_window(mingl::WindowOptions window_options, EditorOptions options,
                const std::function<void(Editor& editor)>& start);

}  // namespace xeditor
