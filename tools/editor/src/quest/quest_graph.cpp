// Draws a quest's cards and wires, and lets the mouse move and connect them. The window's font is
// scaled by the zoom, so that one `em` is one unit of the graph.

#include "core/session.hpp"
#include "quest/quest_cards.hpp"
#include "widgets/controls.hpp"

#include <algorithm>
#include <cmath>

namespace xeditor {
namespace {

class QuestGraph final : public Panel {
public:
    explicit QuestGraph(QuestDocument& quest) : quest_(quest) {}

    void draw(PanelContext& context) override {
        if (revision_ != quest_.revision()) {
            revision_ = quest_.revision();
            views_ = view_cards(quest_);
        }
        corner_ = to_glm(ImGui::GetCursorScreenPos());
        size_ = glm::max(to_glm(ImGui::GetContentRegionAvail()), 1.0F);
        ImGui::InvisibleButton("##graph", to_imgui(size_), ImGuiButtonFlags_MouseButtonMask_);
        mark("graph");
        font_ = em();
        follow_requests();
        navigate();
        take_mouse();
        context.takes_keys |= drag_ != Drag::none;

        ImGui::SetWindowFontScale(zoom_);
        draw_grid();
        for (const CardView& view : views_) {
            for (const CardRow& row : view.rows) {
                if (row.to && (drag_ != Drag::wire || &row != row_of(wire_))) {
                    draw_wire(port_of(view, row), inlet_of(row.to),
                              quest_.is_selected(view.object) || quest_.is_selected(row.to));
                }
            }
        }
        std::vector<Object> troubled;
        for (const xgame::QuestFinding& finding : quest_.findings()) {
            troubled.push_back(quest_.card_of(finding));
        }
        for (const CardView& view : views_) {
            draw_card(view, std::ranges::count(troubled, view.object) > 0);
        }
        draw_drag();
        ImGui::SetWindowFontScale(1);
        draw_menu();
        selection_revision_ = quest_.selection_revision();
    }

private:
    enum class Drag { none, cards, wire, box };

    [[nodiscard]] glm::vec2 on_screen(glm::vec2 at) const {
        return glm::round(corner_ + (at - origin_) * font_ * zoom_);
    }
    [[nodiscard]] glm::vec2 mouse() const {
        return origin_ + (to_glm(ImGui::GetMousePos()) - corner_) / (font_ * zoom_);
    }
    [[nodiscard]] glm::vec2 inlet_of(Object object) const {
        return quest_.card(object).at + glm::vec2(0, card_head / 2);
    }
    [[nodiscard]] glm::vec2 port_of(const CardView& view, const CardRow& row) const {
        const auto index = static_cast<float>(&row - view.rows.data());
        return quest_.card(view.object).at +
               glm::vec2(card_width, card_head + 0.25F + (index + 0.5F) * card_row);
    }
    [[nodiscard]] bool overlaps(const CardView& view, glm::vec2 min, glm::vec2 max) const {
        const glm::vec2 at = quest_.card(view.object).at;
        return glm::all(glm::lessThanEqual(at, max)) &&
               glm::all(glm::lessThanEqual(min, at + view.size()));
    }

    [[nodiscard]] const CardRow* row_of(const Outlet& outlet) const {
        for (const CardView& view : views_) {
            for (const CardRow& row : view.rows) {
                if (row.outlet == outlet) {
                    return &row;
                }
            }
        }
        return nullptr;
    }

    [[nodiscard]] Object card_at(glm::vec2 at) const {
        Object found;
        for (const CardView& view : views_) {
            found = overlaps(view, at - glm::vec2(0.4F, 0), at + glm::vec2(0.4F, 0)) ? view.object
                                                                                     : found;
        }
        return found;
    }

    // Frames when that is asked for, and else scrolls just enough to show a card that was selected
    // elsewhere.
    void follow_requests() {
        const bool is_first = frames_ < 0;
        const bool frames = std::exchange(frames_, quest_.frame_requests) != quest_.frame_requests;
        if (!frames && (selection_revision_ == quest_.selection_revision() ||
                        quest_.selection().size() != 1)) {
            return;
        }
        glm::vec2 min(FLT_MAX);
        glm::vec2 max(-FLT_MAX);
        for (const CardView& view : views_) {
            if (is_first || quest_.selection().empty() || quest_.is_selected(view.object)) {
                min = glm::min(min, quest_.card(view.object).at - 1.5F);
                max = glm::max(max, quest_.card(view.object).at + view.size() + 1.5F);
            }
        }
        if (frames) {
            const glm::vec2 fit = size_ / font_ / (max - min);
            zoom_ = std::clamp(std::min(fit.x, fit.y), is_first ? 0.75F : 0.25F, 1.0F);
            origin_ = (min + max - size_ / (font_ * zoom_)) / 2.0F;
        }
        origin_ = glm::min(glm::max(origin_, max - size_ / (font_ * zoom_)), min);
    }

    void navigate() {
        const ImGuiIO& io = ImGui::GetIO();
        if (ImGui::IsItemHovered() && io.MouseWheel != 0) {
            const glm::vec2 before = mouse();
            zoom_ = std::clamp(zoom_ * std::pow(1.15F, io.MouseWheel), 0.25F, 2.0F);
            origin_ += before - mouse();
        }
        if (ImGui::IsItemActive() && !ImGui::IsItemActivated() && drag_ == Drag::none &&
            (!ImGui::IsMouseDown(ImGuiMouseButton_Left) || io.KeyAlt)) {
            origin_ -= to_glm(io.MouseDelta) / (font_ * zoom_);
        }
    }

    void take_mouse() {
        const ImGuiIO& io = ImGui::GetIO();
        if (ImGui::IsItemHovered() && ImGui::IsMouseClicked(ImGuiMouseButton_Left) && !io.KeyAlt) {
            press();
        }
        has_moved_ |= ImGui::IsMouseDragging(ImGuiMouseButton_Left);
        if (drag_ != Drag::none && ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Escape))) {
            quest_.cancel();
            drag_ = Drag::none;
        } else if (drag_ != Drag::none && !ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
            release(std::exchange(drag_, Drag::none));
        } else if (drag_ == Drag::cards && has_moved_) {
            quest_.edit("Move");
            const glm::vec2 by = on_graph(mouse() - pressed_at_);
            pressed_at_ += by;
            move_cards(quest_, by);
        }
    }

    void press() {
        const ImGuiIO& io = ImGui::GetIO();
        pressed_at_ = mouse();
        has_moved_ = false;
        const Object card = card_at(pressed_at_);
        drag_ = card ? Drag::cards : Drag::box;
        for (const CardView& view : views_) {
            for (const CardRow& row : view.rows) {
                const glm::vec2 away = glm::abs(port_of(view, row) - mouse());
                if (row.outlet.from && away.x < 0.9F && away.y <= card_row / 2) {
                    drag_ = Drag::wire;
                    wire_ = row.outlet;
                    pressed_at_ = port_of(view, row);
                    return;
                }
            }
        }
        if (io.KeyCtrl || (io.KeyShift && !quest_.is_selected(card))) {
            quest_.toggle_selected(card);
        } else if (!io.KeyShift && !quest_.is_selected(card)) {
            quest_.select(card);
        }
    }

    void release(Drag drag) {
        const ImGuiIO& io = ImGui::GetIO();
        if (drag == Drag::cards && !has_moved_ && !io.KeyCtrl && !io.KeyShift) {
            quest_.select(card_at(pressed_at_));
        } else if (drag == Drag::box && has_moved_) {
            for (const CardView& view : views_) {
                if (overlaps(view, glm::min(pressed_at_, mouse()),
                             glm::max(pressed_at_, mouse())) &&
                    !quest_.is_selected(view.object)) {
                    quest_.toggle_selected(view.object);
                }
            }
        } else if (drag == Drag::wire && has_moved_ && row_of(wire_) != nullptr) {
            drop_wire();
        }
    }

    // Over nothing, a wire that led somewhere is removed, and a new one makes a card.
    void drop_wire() {
        const Object target = card_at(mouse());
        xcore::Value arguments = xcore::Value::Map{{"from", result_of(quest_, wire_.from)},
                                                   {"choice", wire_.choice},
                                                   {"branch", wire_.branch}};
        if (target && target != wire_.from && can_connect(quest_, wire_.from, target)) {
            arguments["to"] = result_of(quest_, target);
            quest_.session.request("quest.connect", arguments);
        } else if (!target && row_of(wire_)->to && wire_.from != quest_.root()) {
            quest_.session.request("quest.connect", arguments);
        } else if (!target) {
            arguments["at"] = xcore::Value::List{mouse().x, mouse().y - card_head / 2};
            const bool is_line = quest_.card(wire_.from).kind == CardKind::line;
            quest_.session.request(is_line ? "quest.add_line" : "quest.add_stage", arguments);
        }
    }

    void draw_grid() const {
        ImDrawList& list = *ImGui::GetWindowDrawList();
        list.AddRectFilled(to_imgui(corner_), to_imgui(corner_ + size_), colors::canvas);
        const glm::vec2 first = glm::ceil(origin_ / 4.0F) * 4.0F;
        const auto lines = static_cast<int>(std::max(size_.x, size_.y) / em(4)) + 1;
        for (int line = 0; line < lines; ++line) {
            const glm::vec2 at = on_screen(first + 4.0F * static_cast<float>(line));
            list.AddRectFilled({at.x, corner_.y}, {at.x + 1, corner_.y + size_.y}, rgb(0x202329));
            list.AddRectFilled({corner_.x, at.y}, {corner_.x + size_.x, at.y + 1}, rgb(0x202329));
        }
    }

    void draw_wire(glm::vec2 from, glm::vec2 to, bool is_lit) const {
        const glm::vec2 reach(std::clamp(std::abs(to.x - from.x) / 2, 2.0F, 8.0F), 0);
        if (!ImGui::IsRectVisible(to_imgui(on_screen(glm::min(from, to) - reach - 1.0F)),
                                  to_imgui(on_screen(glm::max(from, to) + reach + 1.0F)))) {
            return;
        }
        const ImU32 color = is_lit ? colors::selection : rgb(0x7a8394);
        const glm::vec2 end = on_screen(to);
        ImDrawList& list = *ImGui::GetWindowDrawList();
        list.AddBezierCubic(to_imgui(on_screen(from)), to_imgui(on_screen(from + reach)),
                            to_imgui(on_screen(to - reach)), {end.x - em(0.4F), end.y}, color,
                            std::max(em(0.12F), 1.0F), 24);
        draw_icon(list, Icon::play, {end.x - em(0.3F), end.y}, em(0.9F), color);
    }

    void draw_card(const CardView& view, bool is_troubled) const {
        const glm::vec2 min = on_screen(quest_.card(view.object).at);
        const glm::vec2 max = on_screen(quest_.card(view.object).at + view.size());
        if (!ImGui::IsRectVisible(to_imgui(min), to_imgui(max + em()))) {
            return;
        }
        const std::string& name = quest_.name_of(view.object);
        const auto kind = static_cast<std::size_t>(quest_.card(view.object).kind);
        const bool is_failure = view.rows.empty() && name == xgame::quest_failure;
        static constexpr std::array heads{rgb(0x574a86), rgb(0x2f6b48), colors::accent_fill,
                                          rgb(0x2b6268)};
        static constexpr std::array icons{Icon::quest, Icon::check, Icon::flag, Icon::dialogue};
        const bool is_target = drag_ == Drag::wire && view.object != wire_.from &&
                               card_at(mouse()) == view.object &&
                               can_connect(quest_, wire_.from, view.object);
        const bool is_lit = is_target || quest_.is_selected(view.object);

        ImDrawList& list = *ImGui::GetWindowDrawList();
        const float round = em(0.4F);
        list.AddRectFilled(to_imgui(min), to_imgui(max), colors::header, round);
        list.AddRectFilled(to_imgui(min), {max.x, min.y + std::round(em(card_head))},
                           is_failure ? rgb(0x7d3b3d) : heads[kind], round,
                           view.rows.empty() ? 0 : ImDrawFlags_RoundCornersTop);
        list.AddRect(to_imgui(min - 1.0F), to_imgui(max + 1.0F),
                     is_lit ? colors::selection : colors::backdrop, round, 0, is_lit ? 2.0F : 1.0F);
        draw_icon(list, is_failure ? Icon::close : icons[kind], min + em(card_head / 2), em());
        const auto* quest = quest_.objects.find<const xgame::Quest>(view.object);
        draw_fitted(list, min + glm::vec2(em(1.7F), em(card_head - 1) / 2),
                    max.x - min.x - em(view.rows.empty() ? 2.0F : 3.3F),
                    quest != nullptr && !quest->title.empty() ? quest->title : name);
        if (is_troubled) {
            draw_icon(list, Icon::warning, {max.x - em(card_head / 2), min.y + em(card_head / 2)},
                      em(), colors::warning);
        }
        mark("card/" + name, min, {max.x, min.y + em(card_head)});
        for (const CardRow& row : view.rows) {
            const glm::vec2 port = on_screen(port_of(view, row));
            const float left = min.x + em(row.icon == Icon::none ? 0.55F : 1.7F);
            draw_icon(list, row.icon, {min.x + em(0.95F), port.y}, em(0.85F), row.color);
            draw_fitted(list, {left, port.y - em(0.5F)}, max.x - em(0.5F) - left, row.text,
                        row.color);
            if (row.outlet.from) {
                list.AddCircleFilled(to_imgui(port), em(0.34F), rgb(0xaab2c0), 16);
                list.AddCircleFilled(to_imgui(port), em(row.to ? 0 : 0.22F), colors::canvas, 16);
                mark("port/" + name + "/" + row.text, port - em(0.3F), port + em(0.3F));
            }
        }
    }

    void draw_drag() const {
        if (drag_ == Drag::wire) {
            draw_wire(pressed_at_, mouse(), true);
        } else if (drag_ == Drag::box && has_moved_) {
            const ImVec2 min = to_imgui(on_screen(glm::min(pressed_at_, mouse())));
            const ImVec2 max = to_imgui(on_screen(glm::max(pressed_at_, mouse())));
            ImGui::GetWindowDrawList()->AddRectFilled(min, max, faded(colors::accent, 0.15F));
            ImGui::GetWindowDrawList()->AddRect(min, max, colors::accent);
        }
    }

    void draw_menu() {
        const ImGuiIO& io = ImGui::GetIO();
        if (ImGui::IsItemHovered() && ImGui::IsMouseReleased(ImGuiMouseButton_Right) &&
            io.MouseDragMaxDistanceSqr[ImGuiMouseButton_Right] <
                io.MouseDragThreshold * io.MouseDragThreshold) {
            pressed_at_ = mouse();
            if (!quest_.is_selected(card_at(pressed_at_))) {
                quest_.select(card_at(pressed_at_));
            }
            ImGui::OpenPopup("##menu");
        }
        ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.55F), em(0.5F)});
        if (ImGui::BeginPopup("##menu")) {
            const xcore::Value here =
                xcore::Value::Map{{"at", xcore::Value::List{pressed_at_.x, pressed_at_.y}}};
            for (const char* action : {"quest.add_stage", "quest.add_line"}) {
                action_menu_item(quest_.session, action,
                                 quest_.selection().empty() ? here : xcore::Value());
            }
            ImGui::Separator();
            for (const char* action :
                 {"edit.rename", "edit.duplicate", "edit.delete", "quest.put_first"}) {
                action_menu_item(quest_.session, action);
            }
            ImGui::EndPopup();
        }
        ImGui::PopStyleVar();
    }

    QuestDocument& quest_;
    std::vector<CardView> views_;
    std::uint64_t revision_ = UINT64_MAX;
    std::uint64_t selection_revision_ = 0;
    int frames_ = -1;
    glm::vec2 corner_{0.0F};  // This and the next two are in pixels.
    glm::vec2 size_{1.0F};
    float font_ = 1.0F;
    glm::vec2 origin_{0.0F};  // The point of the graph that is at the corner.
    float zoom_ = 1.0F;
    Drag drag_ = Drag::none;
    glm::vec2 pressed_at_{0.0F};
    bool has_moved_ = false;
    Outlet wire_;
};

}  // namespace

std::unique_ptr<Panel> make_quest_graph(QuestDocument& document) {
    return std::make_unique<QuestGraph>(document);
}

}  // namespace xeditor
