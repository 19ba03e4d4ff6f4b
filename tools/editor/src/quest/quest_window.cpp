// What a quest shows in the window besides its graph and its form.

#include <xgfx/panels.hpp>

#include "core/session.hpp"
#include "quest/quest_document.hpp"
#include "widgets/controls.hpp"

namespace xeditor {
namespace {

class FindingsPanel final : public Panel {
public:
    explicit FindingsPanel(QuestDocument& quest) : quest_(quest) {}

    void draw(PanelContext& /*context*/) override {
        for (const xgame::QuestFinding& finding : quest_.findings()) {
            const Object card = quest_.card_of(finding);
            ImGui::PushID(&finding);
            const std::string text = quest_.name_of(card) + ": " + finding.message;
            if (list_row(text, {.icon = Icon::warning,
                                .is_selected = quest_.is_selected(card),
                                .icon_color = colors::warning})) {
                quest_.select(card);
            }
            tooltip(text);
            ImGui::PopID();
        }
        if (quest_.findings().empty()) {
            icon_item(Icon::check, colors::success);
            ImGui::SameLine();
            show_text("The check finds nothing wrong.");
        }
        if (quest_.surroundings().level.empty()) {
            show_wrapped(
                "Choose a level to pick objectives from it, and to have their names checked.",
                colors::dim_text);
        }
    }

private:
    QuestDocument& quest_;
};

}  // namespace

void QuestDocument::update(PanelContext& /*context*/) {
    // Its level may have been edited while another tab was in front.
    if (std::exchange(last_frame_, ImGui::GetFrameCount()) < ImGui::GetFrameCount() - 1) {
        look_around();
    }
}

void QuestDocument::draw_toolbar(PanelContext& /*context*/) {
    tool_button(session, "quest.add_stage", Icon::flag, "Stage");
    tool_button(session, "quest.add_line", Icon::dialogue, "Line");
    toolbar_separator();
    tool_button(session, "quest.arrange", Icon::grid, "Arrange");
    tool_button(session, "view.frame", Icon::frame);
    toolbar_separator();
    tool_button(session, "quest.use_level", Icon::level,
                surroundings_.level.empty() ? "Choose level" : surroundings_.level);
    tool_button(session, "quest.export_mod", Icon::package, "Export as mod");
}

std::string QuestDocument::hint() {
    return "Drag a card's dot onto another card to connect them, or into the open to add one. "
           "Right drag pans, and the wheel zooms.";
}

std::vector<PanelKind> QuestDocument::panel_kinds() {
    return {{"Graph", [this] { return make_quest_graph(*this); }, true},
            {"Details", [this] { return make_quest_form(*this); }},
            {"Findings", [this] { return std::make_unique<FindingsPanel>(*this); }}};
}

std::vector<PanelPlace> QuestDocument::default_layout() {
    return {{"Graph"},
            {"Details", 0, xgfx::Side::right, 0.27F},
            {"Findings", 0, xgfx::Side::bottom, 0.17F}};
}

}  // namespace xeditor
