#include "widgets/picker.hpp"

#include "widgets/controls.hpp"

#include <algorithm>

namespace xeditor {
namespace {

constexpr std::size_t rows_without_search = 10;

// Only one picker is open at a time.
struct OpenPicker {
    std::vector<PickerEntry> entries{};
    std::vector<std::size_t> matches{};
    std::string filter{};

    void find_matches() {
        matches.clear();
        for (std::size_t index = 0; index < entries.size(); ++index) {
            if (matches_filter(entries[index].text + " " + entries[index].detail, filter)) {
                matches.push_back(index);
            }
        }
    }

    std::optional<PickerEntry> search() {
        if (ImGui::IsWindowAppearing()) {
            ImGui::SetKeyboardFocusHere();
        }
        ImGui::SetNextItemWidth(-FLT_MIN);
        if (search_box(filter, "Type to search")) {
            find_matches();
        }
        if (!matches.empty() && ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Enter), false)) {
            return entries[matches.front()];
        }
        return std::nullopt;
    }

    std::optional<PickerEntry> rows() {
        std::optional<PickerEntry> picked;
        ImGuiListClipper clipper;
        clipper.Begin(static_cast<int>(matches.size()));
        while (clipper.Step()) {
            for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
                const PickerEntry& entry = entries[matches[static_cast<std::size_t>(row)]];
                ImGui::PushID(row);
                if (list_row(entry.text, {.icon = entry.icon,
                                          .detail = entry.detail,
                                          .is_selected = row == 0 && !filter.empty()})) {
                    picked = entry;
                }
                ImGui::PopID();
                mark("pick/" + entry.text);
            }
        }
        if (matches.empty()) {
            show_text("Nothing was found.", colors::dim_text);
        }
        return picked;
    }
};

}  // namespace

std::optional<PickerEntry> picker(bool opens,
                                  const std::function<std::vector<PickerEntry>()>& list) {
    static OpenPicker open;
    if (opens) {
        open = {.entries = list()};
        open.find_matches();
        ImGui::OpenPopup("##picker");
    }
    if (!ImGui::IsPopupOpen("##picker")) {
        return std::nullopt;
    }
    const bool is_long = open.entries.size() > rows_without_search;
    const ImGuiStyle& style = ImGui::GetStyle();
    const float rows = is_long ? 14 : std::max(static_cast<float>(open.entries.size()), 1.0F);
    const bool is_plain = !is_long && (open.entries.empty() || open.entries[0].icon == Icon::none);
    const glm::vec2 size(
        std::max(ImGui::GetItemRectSize().x, em(is_plain ? 11 : 18)),
        rows * (em(1.1F) + style.ItemSpacing.y) + 2 * style.WindowPadding.y - style.ItemSpacing.y);
    const glm::vec2 last = to_glm(ImGui::GetIO().DisplaySize) - size - em(0.5F);
    glm::vec2 at(std::min(ImGui::GetItemRectMin().x, last.x), ImGui::GetItemRectMax().y + 2);
    if (at.y > last.y) {
        at.y = std::max(ImGui::GetItemRectMin().y - size.y - 2, 0.0F);
    }
    ImGui::SetNextWindowPos(to_imgui(at));
    ImGui::SetNextWindowSize(to_imgui(size));
    std::optional<PickerEntry> picked;
    if (ImGui::BeginPopup("##picker", ImGuiWindowFlags_NoScrollbar)) {
        picked = is_long ? open.search() : std::nullopt;
        if (is_long) {
            ImGui::BeginChild("##entries");
        }
        if (auto clicked = open.rows()) {
            picked = std::move(clicked);
        }
        if (is_long) {
            ImGui::EndChild();
        }
        if (picked || ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Escape), false)) {
            ImGui::CloseCurrentPopup();
        }
        ImGui::EndPopup();
    }
    return picked;
}

bool picker_field(Icon icon, std::string_view text, float width, ImU32 color) {
    const float height = ImGui::GetFrameHeight();
    ImGui::PushStyleColor(ImGuiCol_Button, colors::field);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, ImGui::GetColorU32(ImGuiCol_FrameBgHovered));
    const bool is_clicked = ImGui::Button("##picked", {std::max(width, height), height});
    ImGui::PopStyleColor(2);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    glm::vec2 at = to_glm(ImGui::GetItemRectMin()) + to_glm(ImGui::GetStyle().FramePadding);
    const glm::vec2 arrow = to_glm(ImGui::GetItemRectMax()) - height / 2;
    if (icon != Icon::none) {
        draw_icon(list, icon, at + em(0.5F), em(0.9F), colors::dim_text);
        at.x += em(1.3F);
    }
    draw_fitted(list, at, arrow.x - em(0.4F) - at.x, text, color);
    draw_icon(list, Icon::down, arrow, em(0.8F), colors::dim_text);
    return is_clicked;
}

}  // namespace xeditor
