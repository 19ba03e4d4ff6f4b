#pragma once

#include "core/session.hpp"

namespace xeditor {

class Workspace;

/// A box over the window that takes all input. Escape closes it.
class Dialog {
public:
    virtual ~Dialog() = default;

    /// Shows it for one frame.
    void show(PanelContext& context);

    std::string title{};   ///< Without one it is a list near the top, which a click outside closes.
    float width = 30.0F;   ///< In ems.
    bool is_done = false;  ///< The window then drops it.
    /// The window performs this. If that fails, it sets `error`, and else it drops the dialog.
    std::optional<Request> submitted{};
    std::string error{};

protected:
    virtual void draw(PanelContext& context) = 0;

    /// Draws the error and a row of buttons at the right, and returns the number of the one that
    /// was clicked. The first is the main one, which Enter clicks if `takes_enter`, and the last
    /// closes the dialog.
    std::optional<std::size_t> draw_buttons(PanelContext& context,
                                            const std::vector<std::string>& labels,
                                            bool takes_enter = true);
    /// Returns that many ems, or less if the window is low.
    [[nodiscard]] static float list_height(float ems);

    bool is_new_ = true;       // This is its first frame.
    bool has_escape_ = false;  // It has a use of its own for Escape in this frame.
};

/// Tells whether either Enter key was pressed.
[[nodiscard]] bool is_enter_pressed(const PanelContext& context);

[[nodiscard]] std::unique_ptr<Dialog> question_dialog(const Question& question);
/// Asks for an action's parameters.
[[nodiscard]] std::unique_ptr<Dialog> parameter_dialog(Session& session, const Action& action);
/// Asks for an action's `path`. `given` may have its other parameters.
[[nodiscard]] std::unique_ptr<Dialog> file_dialog(Workspace& workspace, const Action& action,
                                                  const xcore::Value& given);
[[nodiscard]] std::unique_ptr<Dialog> palette_dialog(Workspace& workspace);
[[nodiscard]] std::unique_ptr<Dialog> shortcut_dialog(Workspace& workspace);
/// Shows what `fill` draws in a box of that height in ems, and a button that closes it.
[[nodiscard]] std::unique_ptr<Dialog> plain_dialog(std::string title, float height,
                                                   std::function<void(Dialog&)> fill);

/// Returns the parameters that a dialog starts with.
[[nodiscard]] xcore::Any suggested_arguments(Session& session, const Action& action);
/// Returns a request for the action with these parameters.
[[nodiscard]] Request request_for(Session& session, const std::string& action,
                                  xcore::ConstAnyRef arguments);

}  // namespace xeditor
