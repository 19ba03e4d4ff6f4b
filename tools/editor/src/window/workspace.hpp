#pragma once

#include "core/files.hpp"
#include "window/dialog.hpp"
#include "window/key_bindings.hpp"
#include "window/messages.hpp"
#include "window/panel_layout.hpp"

namespace mingl {
struct Frame;
}

namespace xeditor {

struct WorkspaceOptions {
    bool keeps_settings = true;  ///< In the user's folder, where it also looks for unsaved work.
    /// Takes what the built-in font lacks from the system's fonts, which differ between machines.
    bool uses_system_fonts = true;
};

/// Shows a session in a window. In each frame it draws the bars and the panels, then looks at the
/// shortcuts, and last performs what has been requested, so that nothing changes under a panel.
class Workspace {
public:
    /// Both must outlive it.
    Workspace(Session& its_session, mingl::Window& window, const WorkspaceOptions& options = {});
    Workspace(const Workspace&) = delete;
    Workspace& operator=(const Workspace&) = delete;
    ~Workspace();

    /// Runs one frame. If it is not shown, it takes input as ever but draws nothing. Returns
    /// whether it has performed an action or closed a dialog.
    bool run_frame(const mingl::Frame& frame, bool is_shown = true);
    /// Returns for how long the window may rest, if nothing happens to it.
    [[nodiscard]] float seconds_to_rest() const;

    /// Runs `work`, and shows the error or the question that it throws. Returns false for an error.
    bool attempt(const std::function<void()>& work);

    /// Shows a dialog over any that is open.
    void open(std::unique_ptr<Dialog> dialog) { dialogs_.push_back(std::move(dialog)); }
    /// Returns the dialog that is shown, or null.
    [[nodiscard]] Dialog* dialog() const {
        return dialogs_.empty() ? nullptr : dialogs_.back().get();
    }
    /// Returns the panels of the document in front. There must be one.
    [[nodiscard]] PanelLayout& layout();

    Session& session;
    Messages messages;
    SettingsFile settings;
    KeyBindings keys{session, settings};
    std::vector<UnsavedWork> unsaved_work;
    std::vector<std::string> recent_actions;  ///< Those chosen in the palette, newest first.

private:
    void begin_frame(const mingl::Frame& frame);
    void draw(PanelContext& context, glm::ivec2 size);
    void take_shortcuts();
    void take_shortcuts_from_field();
    void follow_edit(unsigned field, bool is_escaped);
    void commit_edit();
    bool perform_requests();
    void perform(const Request& request);
    void submit(Dialog& dialog, const Request& request);
    void find_unsaved_work();
    void catch_up();

    mingl::Window& window_;
    bool finds_unsaved_work_;
    std::unique_ptr<xgfx::Renderer> renderer_;
    std::unique_ptr<xgfx::ImGuiLayer> gui_;
    std::vector<std::unique_ptr<PanelLayout>> layouts_;
    std::vector<std::unique_ptr<Dialog>> dialogs_;
    const Dialog* shown_dialog_ = nullptr;
    std::filesystem::path front_file_;
    std::string title_;
    float themed_size_ = 0.0F;
    unsigned typed_field_ = 0;  // ImGui's id of the field that is being typed in.
    int quiet_frames_ = 0;
    float quiet_seconds_ = 0.0F;
};

}  // namespace xeditor
