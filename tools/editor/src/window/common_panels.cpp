// The panels that every document has.

#include "widgets/controls.hpp"
#include "window/bars.hpp"

namespace xeditor {
namespace {

// Lists the steps, oldest first. A click undoes or redoes up to one.
class HistoryPanel final : public Panel {
public:
    explicit HistoryPanel(Document& document) : document_(document) {}

    void draw(PanelContext& /*context*/) override {
        const History& history = document_.history();
        ImGuiListClipper clipper;
        clipper.Begin(static_cast<int>(history.steps().size()) + 1);
        while (clipper.Step()) {
            for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
                draw_row(static_cast<std::size_t>(row));
            }
            if (clipper.ItemsHeight > 0.0F && shown_position_ != history.position()) {
                shown_position_ = history.position();
                const float top = clipper.ItemsHeight * static_cast<float>(shown_position_);
                const float room = ImGui::GetWindowHeight() - 2.0F * clipper.ItemsHeight;
                ImGui::SetScrollY(std::min(std::max(ImGui::GetScrollY(), top - room), top));
            }
        }
    }

private:
    void draw_row(std::size_t step) {
        const History& history = document_.history();
        ImGui::PushID(static_cast<int>(step));
        if (list_row(step == 0 ? "The start" : history.steps()[step - 1].label,
                     {.icon = step > history.position() ? Icon::redo : Icon::check,
                      .detail = step > history.position() ? "undone" : "",
                      .is_selected = step == history.position()}) &&
            document_.is_editable()) {
            document_.session.request("edit.go_to_step", xcore::Value::Map{{"step", step}});
        }
        mark(xcore::concat("history/", step));
        ImGui::PopID();
    }

    Document& document_;
    std::size_t shown_position_ = 0;
};

class LogPanel final : public Panel {
public:
    explicit LogPanel(Messages& messages) : messages_(messages) {}

    void draw(PanelContext& /*context*/) override { messages_.draw_log(); }

private:
    Messages& messages_;
};

}  // namespace

std::vector<PanelKind> common_panels(Workspace& workspace, Document& document) {
    return {{"History", [&document] { return std::make_unique<HistoryPanel>(document); }},
            {"Log", [&workspace] { return std::make_unique<LogPanel>(workspace.messages); }}};
}

}  // namespace xeditor
