#include "window/panel_layout.hpp"

#include <xcore/detail/name_index.hpp>
#include <xgfx/imgui.hpp>

#include "core/session.hpp"
#include "widgets/controls.hpp"
#include "window/screen_area.hpp"

#include <algorithm>

namespace xeditor {
namespace {

constexpr std::size_t most_panels = 32;

Icon icon_of_panel(std::string_view kind) {
    constexpr auto icons =
        std::to_array<std::pair<std::string_view, Icon>>({{"View", Icon::perspective},
                                                          {"Outliner", Icon::layers},
                                                          {"Inspector", Icon::settings},
                                                          {"Asset", Icon::folder},
                                                          {"Timeline", Icon::key},
                                                          {"Animux", Icon::curve},
                                                          {"Graph", Icon::branch},
                                                          {"History", Icon::history},
                                                          {"Log", Icon::info},
                                                          {"Terrain", Icon::terrain},
                                                          {"Material", Icon::material},
                                                          {"Find", Icon::warning},
                                                          {"Clip", Icon::clip},
                                                          {"Tool", Icon::brush}});
    const auto found = std::ranges::find_if(
        icons, [kind](const auto& entry) { return kind.starts_with(entry.first); });
    return found != icons.end() ? found->second : Icon::grid;
}

}  // namespace

PanelLayout::PanelLayout(std::shared_ptr<Document> document, std::vector<PanelKind> kinds,
                         std::span<const Settings::Place> stored)
    : document_(std::move(document)), kinds_(document_->panel_kinds()) {
    kinds_.insert(kinds_.end(), kinds.begin(), kinds.end());
    bool suits = !stored.empty() && stored.size() <= most_panels;
    for (std::size_t index = 0; index < stored.size(); ++index) {
        suits &= std::ranges::count(kinds_, stored[index].kind, &PanelKind::name) > 0 &&
                 (index == 0 || stored[index].beside < index);
    }
    if (suits) {
        build(stored);
    } else {
        reset();
    }
    is_changed_ = false;
}

const PanelKind& PanelLayout::kind_called(std::string_view name) const {
    if (const auto found = std::ranges::find(kinds_, name, &PanelKind::name);
        found != kinds_.end()) {
        return *found;
    }
    xcore::detail::NameIndex names;
    for (const PanelKind& kind : kinds_) {
        names.push_back(kind.name);
    }
    return kinds_[names.at(name, "panel")];
}

const PanelLayout::Slot* PanelLayout::find(std::string_view kind) const {
    const auto found = std::ranges::find(slots_, kind, &Slot::kind);
    return found != slots_.end() ? &*found : nullptr;
}

std::vector<Settings::Place> PanelLayout::places() const {
    const std::vector<xgfx::PanelSplit> splits = panels_.splits();
    std::vector<Settings::Place> result;
    for (const xgfx::PanelSplit& split : splits) {
        const auto beside = std::ranges::find(splits, split.beside, &xgfx::PanelSplit::panel);
        result.push_back({std::ranges::find(slots_, split.panel, &Slot::place)->kind,
                          split.beside ? static_cast<std::uint32_t>(beside - splits.begin()) : 0,
                          split.side, std::round(split.share * 1e4F) / 1e4F,
                          panels_.collapsed(split.panel)});
    }
    return result;
}

// Makes the tree anew, and returns its panels in the order of the places.
std::vector<xgfx::Panel> PanelLayout::arrange(std::span<const Settings::Place> places) {
    panels_ = xgfx::Panels(
        {.gap = title_height_ / 5, .min_size = 3 * title_height_, .collapsed_size = title_height_});
    std::vector<xgfx::Panel> made;
    for (const Settings::Place& place : places) {
        made.push_back(made.empty()
                           ? panels_.all().front()
                           : panels_.split(made.at(place.beside), place.side, place.share));
        panels_.set_collapsed(made.back(), place.collapsed);
    }
    return made;
}

// Panels of the kinds that are wanted are kept, and with them their cameras.
void PanelLayout::build(std::span<const Settings::Place> places) {
    std::vector<Slot> old = std::exchange(slots_, {});
    const std::vector<xgfx::Panel> made = arrange(places);
    for (std::size_t index = 0; index < places.size(); ++index) {
        add_slot(made[index], places[index].kind);
        if (const auto same = std::ranges::find(old, places[index].kind, &Slot::kind);
            same != old.end()) {
            slots_.back().panel = std::move(same->panel);
            old.erase(same);
        }
    }
    active_ = 0;
}

void PanelLayout::add_slot(xgfx::Panel place, std::string_view kind) {
    static int serial = 0;
    slots_.push_back({place, std::string(kind), xcore::concat("panel ", ++serial)});
    active_ = slots_.size() - 1;
}

void PanelLayout::reset() {
    std::vector<Settings::Place> wanted;
    for (const PanelPlace& place : document_->default_layout()) {
        wanted.push_back({kind_called(place.kind).name, static_cast<std::uint32_t>(place.beside),
                          place.side, place.share});
    }
    if (wanted.empty()) {
        wanted.push_back({kinds_.front().name});
    }
    build(wanted);
    is_changed_ = is_default_ = true;
}

std::optional<std::vector<Settings::Place>> PanelLayout::take_change() {
    const bool is_default = std::exchange(is_default_, false);
    if (!std::exchange(is_changed_, false)) {
        return std::nullopt;
    }
    return is_default ? std::vector<Settings::Place>() : places();
}

void PanelLayout::activate(std::string_view kind) {
    const Slot* slot = find(kind_called(kind).name);
    if (slot == nullptr) {
        xcore::reject("no panel shows '", kind, "'");
    }
    active_ = static_cast<std::size_t>(slot - slots_.data());
}

void PanelLayout::set_kind(std::string_view kind) {
    Slot& slot = slots_[active_];
    if (kind_called(kind).name != slot.kind) {
        slot.kind = kind;
        slot.panel = nullptr;
        is_changed_ = true;
    }
}

void PanelLayout::split(xgfx::Side side) {
    if (slots_.size() == most_panels) {
        xcore::reject("a layout has at most ", most_panels, " panels");
    }
    panels_.set_maximized({});
    panels_.set_collapsed(slots_[active_].place, false);
    add_slot(panels_.split(slots_[active_].place, side), slots_[active_].kind);
    is_changed_ = true;
}

void PanelLayout::toggle_collapsed() {
    panels_.set_maximized({});
    panels_.set_collapsed(slots_[active_].place, !panels_.collapsed(slots_[active_].place));
    is_changed_ = true;
}

void PanelLayout::toggle_maximized() {
    panels_.set_maximized(panels_.maximized() ? xgfx::Panel() : slots_[active_].place);
}

void PanelLayout::close() {
    panels_.remove(slots_[active_].place);
    slots_.erase(slots_.begin() + static_cast<std::ptrdiff_t>(active_));
    active_ = 0;
    if (slots_.size() == 1) {
        panels_.set_collapsed(slots_[0].place, false);
    }
    is_changed_ = true;
}

// A new one goes below the tallest panel that is not a view of the work.
void PanelLayout::open(std::string_view kind) {
    const std::string& name = kind_called(kind).name;
    if (find(name) == nullptr) {
        panels_.set_maximized({});
        const auto host = std::ranges::max_element(slots_, {}, [this](const Slot& slot) {
            return std::pair(&slot != slots_.data(), panels_.rect(slot.place).size.y);
        });
        active_ = static_cast<std::size_t>(host - slots_.begin());
        split(xgfx::Side::bottom);
        set_kind(name);
        panels_.set_share(slots_[active_].place, 0.4F);
    }
    activate(name);
    if (panels_.maximized() != slots_[active_].place) {
        panels_.set_maximized({});
    }
    panels_.set_collapsed(slots_[active_].place, false);
}

void PanelLayout::fit_to_font() {
    const int height = em_pixels(1.6F);
    if (std::exchange(title_height_, height) == height) {
        return;
    }
    const std::vector<xgfx::PanelSplit> splits = panels_.splits();
    const xgfx::Panel maximized = panels_.maximized();
    const std::vector<xgfx::Panel> made = arrange(places());
    for (Slot& slot : slots_) {
        const auto split = std::ranges::find(splits, slot.place, &xgfx::PanelSplit::panel);
        slot.place = made[static_cast<std::size_t>(split - splits.begin())];
        if (split->panel == maximized) {
            panels_.set_maximized(slot.place);
        }
    }
}

// Only the gap takes a drag, since a click beside it is the panel's.
void PanelLayout::drag_dividers(PanelContext& context) {
    const mingl::Input& input = context.window.input();
    std::optional<int> axis = dragged_axis_;
    if (!axis && !panels_.panel_at(input.cursor()) && !input.cursor_captured() &&
        !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup) &&
        !ImGui::IsWindowHovered(ImGuiHoveredFlags_AnyWindow) &&
        (!ImGui::IsAnyMouseDown() || input.pressed(mingl::MouseButton::left))) {
        axis = panels_.divider_axis_at(input.cursor());
    }
    if (axis) {
        ImGui::SetMouseCursor(*axis == 0 ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
        const bool is_held = panels_.drag(input);
        is_changed_ |= dragged_axis_ && !is_held;
        dragged_axis_ = is_held ? axis : std::nullopt;
    }
}

void PanelLayout::draw(PanelContext& context, const mingl::Rect& area) {
    fit_to_font();
    panels_.set_area({area.position, glm::max(area.size, 0)});
    drag_dividers(context);
    const bool picks = !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup) &&
                       (ImGui::IsMouseClicked(0) || ImGui::IsMouseClicked(1) ||
                        ImGui::IsMouseClicked(2) || !context.gui.pressed_keys().empty());
    const xgfx::Panel pointed = panels_.panel_at(to_glm(ImGui::GetMousePos()));
    for (std::size_t index = 0; index < slots_.size(); ++index) {
        Slot& slot = slots_[index];
        active_ = picks && slot.place == pointed ? index : active_;
        const mingl::Rect rect = panels_.rect(slot.place);
        if (panels_.collapsed(slot.place) && panels_.maximized() != slot.place) {
            draw_title(index, rect);
            continue;
        }
        const glm::ivec2 title(0, std::min(title_height_, rect.size.y));
        draw_title(index, {rect.position, {rect.size.x, title.y}});
        const PanelKind& kind = kind_called(slot.kind);
        AreaOptions options{.corners = ImDrawFlags_RoundCornersBottom};
        if (!kind.is_canvas) {
            options.padding = to_glm(ImGui::GetStyle().WindowPadding);
            options.flags = 0;
        }
        show_area(slot.id, {rect.position + title, rect.size - title}, options, [&] {
            mark("panel/" + slot.kind, rect.position + title, rect.position + rect.size);
            if (!slot.panel) {
                slot.panel = kind.make();
            }
            slot.panel->draw(context);
        });
    }
}

void PanelLayout::draw_title(std::size_t index, const mingl::Rect& rect) {
    const Slot& slot = slots_[index];
    Session& session = document_->session;
    const bool is_maximized = panels_.maximized() == slot.place;
    const bool is_collapsed = panels_.collapsed(slot.place) && !is_maximized;
    const AreaOptions options{
        .color = colors::header,
        .corners = is_collapsed ? ImDrawFlags_RoundCornersAll : ImDrawFlags_RoundCornersTop};
    show_area(slot.id + " title", rect, options, [&] {
        const auto side = static_cast<float>(title_height_);
        const glm::vec2 corner(rect.position);
        const glm::vec2 size(rect.size);
        const ImU32 color = index == active_ ? colors::text : colors::dim_text;
        ImDrawList& list = *ImGui::GetWindowDrawList();
        const float buttons = is_collapsed || size.x < 4.0F * side ? 0.0F : 2.0F * side;
        ImGui::InvisibleButton("title", {size.x - buttons, size.y});
        mark("title/" + slot.kind);
        draw_icon(list, icon_of_panel(slot.kind), corner + side / 2.0F, em(), color);
        draw_fitted(list, corner + glm::vec2(side, std::floor((side - em()) / 2.0F)),
                    size.x - buttons - side, size.x > 2.0F * side ? slot.kind : "", color);
        if (is_collapsed) {
            tooltip(slot.kind, "Click to open this panel again.");
        }
        if (is_collapsed && ImGui::IsItemDeactivated() && ImGui::IsItemHovered()) {
            session.request("panel.collapse");
        } else if (!is_collapsed && slots_.size() > 1 && ImGui::IsItemHovered() &&
                   ImGui::IsMouseDoubleClicked(0)) {
            session.request("panel.maximise");
        }
        ImGui::OpenPopupOnItemClick("menu");
        if (buttons > 0.0F) {
            draw_title_buttons(slot);
        }
        draw_menu();
    });
}

void PanelLayout::draw_title_buttons(const Slot& slot) const {
    const auto small_button = [&](const char* name, Icon icon) {
        const auto side = static_cast<float>(title_height_);
        ImGui::SameLine(0.0F, 0.0F);
        const bool is_clicked = ImGui::InvisibleButton(name, {side, side});
        mark(xcore::concat(name, "/", slot.kind));
        draw_icon(*ImGui::GetWindowDrawList(), icon, to_glm(ImGui::GetItemRectMin()) + side / 2.0F,
                  em(0.85F), ImGui::IsItemHovered() ? colors::text : faded(colors::dim_text, 0.8F));
        return is_clicked;
    };
    Session& session = document_->session;
    const bool is_maximized = panels_.maximized() == slot.place;
    if (small_button("maximise", is_maximized ? Icon::restore : Icon::maximise) &&
        slots_.size() > 1) {
        session.request("panel.maximise");
    }
    tooltip(is_maximized ? "Restore" : "Maximise", {}, session.action("panel.maximise").shortcut);
    if (small_button("panel menu", Icon::menu)) {
        ImGui::OpenPopup("menu");
    }
    tooltip("Change, split or close this panel");
}

// The click that opened it has made its panel the active one.
void PanelLayout::draw_menu() {
    if (!ImGui::BeginPopup("menu")) {
        return;
    }
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, to_imgui({em_pixels(0.55F), em_pixels(0.45F)}));
    Session& session = document_->session;
    for (const PanelKind& kind : kinds_) {
        if (list_row(kind.name, {.icon = icon_of_panel(kind.name),
                                 .is_selected = kind.name == slots_[active_].kind})) {
            session.request("panel.change", xcore::Value::Map{{"kind", kind.name}});
        }
        mark("show/" + kind.name);
    }
    ImGui::Separator();
    for (const char* action : {"panel.split_right", "panel.split_down", "panel.collapse",
                               "panel.maximise", "panel.close"}) {
        action_menu_item(session, action);
    }
    ImGui::PopStyleVar();
    ImGui::EndPopup();
}

}  // namespace xeditor
