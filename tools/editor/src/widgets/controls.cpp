#include "widgets/controls.hpp"

#include <xcore/text.hpp>

#include "core/session.hpp"

#include <algorithm>
#include <cmath>

namespace xeditor {
namespace {

float width_of_text(std::string_view text) {
    return text.empty() ? 0 : ImGui::CalcTextSize(text.data(), text.data() + text.size()).x;
}

void push_text_id(std::string_view text) {
    ImGui::PushID(static_cast<int>(std::hash<std::string_view>()(text)));
}

// Draws an icon and a text in the last item, from `left` on.
void draw_item_contents(Icon icon, ImU32 icon_color, std::string_view text, float left,
                        float right) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float middle = (ImGui::GetItemRectMin().y + ImGui::GetItemRectMax().y) / 2;
    if (icon != Icon::none) {
        draw_icon(list, icon, {left + em(0.5F), middle}, em(), icon_color);
        left += em(1.35F);
    }
    draw_fitted(list, {left, middle - em(0.5F)}, right - left, text);
}

int resize_edited_text(ImGuiInputTextCallbackData* data) {
    auto& text = *static_cast<std::string*>(data->UserData);
    text.resize(static_cast<std::size_t>(data->BufTextLen));
    data->Buf = text.data();
    return 0;
}

const Action* applying_action(const Session& session, std::string_view name) {
    const Action* action = session.find_action(name);
    return action != nullptr && session.applies(*action) ? action : nullptr;
}

}  // namespace

void show_text(std::string_view text, ImU32 color) {
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    const char* first = text.empty() ? "" : text.data();
    ImGui::TextUnformatted(first, first + text.size());
    ImGui::PopStyleColor();
}

void show_wrapped(std::string_view text, ImU32 color) {
    ImGui::PushTextWrapPos(0);
    show_text(text, color);
    ImGui::PopTextWrapPos();
}

void show_placeholder(Icon icon, std::string_view text) {
    const glm::vec2 room = to_glm(ImGui::GetContentRegionAvail());
    const glm::vec2 top = to_glm(ImGui::GetCursorScreenPos()) +
                          glm::vec2(room.x / 2, std::clamp(room.y * 0.3F, em(1.5F), em(6)));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    draw_icon(list, icon, top, em(2.2F), colors::hovered);
    float y = top.y + em(1.8F);
    while (!text.empty()) {
        std::size_t end = text.size();
        while (width_of_text(text.substr(0, end)) > std::min(room.x, em(20)) && end > 0 &&
               text.rfind(' ', end - 1) != std::string_view::npos) {
            end = text.rfind(' ', end - 1);
        }
        const std::string_view line = text.substr(0, end);
        draw_fitted(list, {top.x - width_of_text(line) / 2, y}, room.x, line, colors::dim_text);
        y += em(1.2F);
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    ImGui::Dummy({1, y - ImGui::GetCursorScreenPos().y + em(0.5F)});
}

void draw_fitted(ImDrawList& list, glm::vec2 at, float width, std::string_view text, ImU32 color) {
    text = text.substr(0, text.find('\n'));
    if (text.empty() || width <= 0) {
        return;
    }
    color = ImGui::GetColorU32(color);
    at = glm::floor(at);
    const char* end = text.data() + text.size();
    if (width_of_text(text) > width + 1) {
        const float room = std::max(width - width_of_text("..."), 1.0F);
        const float used = ImGui::GetFont()->CalcTextSizeA(em(), room, 0, text.data(), end, &end).x;
        list.AddText({at.x + used, at.y}, color, "...");
    }
    list.AddText(to_imgui(at), color, text.data(), end);
}

void tooltip(std::string_view title, std::string_view detail, std::string_view shortcut) {
    if (title.empty() || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) ||
        ImGui::IsAnyMouseDown()) {
        return;
    }
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1.0F);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.6F), em(0.4F)});
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(em(22));
    show_text(title);
    if (!shortcut.empty()) {
        ImGui::SameLine(0, em());
        show_text(shortcut, colors::accent);
    }
    if (!detail.empty()) {
        show_text(detail, colors::dim_text);
    }
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
    ImGui::PopStyleVar(2);
}

bool button(const ButtonOptions& options) {
    const bool has_icon = options.icon != Icon::none;
    const float icon_width = options.label.empty() ? em() : em(1.35F);
    const float contents = width_of_text(options.label) + (has_icon ? icon_width : 0);
    const float height = ImGui::GetFrameHeight();
    float width = options.label.empty() ? height : contents + em(1.2F);
    if (options.width != 0) {
        width = options.width < 0 ? ImGui::GetContentRegionAvail().x : options.width;
    }
    const bool is_lit = options.is_checked || options.is_primary;
    const ImU32 resting = options.is_flat ? 0 : colors::button;

    const std::string_view name = options.label.empty() ? options.tip : options.label;
    push_text_id(name);
    ImGui::BeginDisabled(!options.is_enabled);
    ImGui::PushStyleColor(ImGuiCol_Button, is_lit ? colors::accent_fill : resting);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, is_lit ? rgb(0x3867aa) : colors::hovered);
    const bool is_clicked = ImGui::Button("##button", {std::max(width, 1.0F), height});
    ImGui::PopStyleColor(2);
    const float margin = std::max((width - contents) / 2, options.label.empty() ? 0 : em(0.3F));
    draw_item_contents(options.icon, colors::text, options.label,
                       ImGui::GetItemRectMin().x + margin, ImGui::GetItemRectMax().x - margin);
    ImGui::EndDisabled();
    ImGui::PopID();
    mark(name);
    tooltip(options.tip);
    return is_clicked;
}

bool icon_button(Icon icon, std::string_view tip, bool is_checked) {
    return button({.icon = icon, .tip = tip, .is_checked = is_checked, .is_flat = true});
}

bool action_button(Session& session, std::string_view action, const ActionButtonOptions& options) {
    const Action* found = applying_action(session, action);
    if (found == nullptr) {
        return false;
    }
    const bool takes_label = options.label.empty() && options.icon == Icon::none;
    push_text_id(action);
    const bool is_clicked = button(
        {.icon = options.icon,
         .label = takes_label ? std::string_view(found->label) : options.label,
         .is_checked = options.is_checked || (found->checked && found->checked(session.document())),
         .is_enabled = session.is_enabled(*found),
         .is_primary = options.is_primary,
         .is_flat = options.icon != Icon::none && options.width == 0,
         .width = options.width});
    ImGui::PopID();
    mark(action);
    tooltip(found->label, found->summary, found->shortcut);
    if (is_clicked) {
        session.request(found->name, options.arguments);
    }
    return is_clicked;
}

bool action_menu_item(Session& session, std::string_view action, const xcore::Value& arguments) {
    const Action* found = applying_action(session, action);
    if (found == nullptr) {
        return false;
    }
    push_text_id(action);
    // The dots promise a dialog, and the blanks keep the shortcuts apart from the labels.
    const bool asks = found->asks != Asks::nothing && arguments.is_null();
    const std::string label = found->label + (asks ? "...     " : "     ");
    const bool is_clicked = ImGui::MenuItem(label.c_str(), found->shortcut.c_str(),
                                            found->checked && found->checked(session.document()),
                                            session.is_enabled(*found));
    ImGui::PopID();
    mark(action);
    if (is_clicked) {
        session.request(found->name, arguments);
    }
    return is_clicked;
}

bool tool_button(Session& session, std::string_view action, Icon icon, std::string_view label) {
    if (applying_action(session, action) == nullptr) {
        return false;
    }
    const bool is_clicked = action_button(session, action, {.icon = icon, .label = label});
    ImGui::SameLine(0, em(0.15F));
    return is_clicked;
}

void toolbar_separator() {
    ImGui::Dummy({em(0.7F), ImGui::GetFrameHeight()});
    const float x = std::floor(ImGui::GetItemRectMin().x + em(0.35F));
    ImGui::GetWindowDrawList()->AddRectFilled({x, ImGui::GetItemRectMin().y + em(0.2F)},
                                              {x + 1, ImGui::GetItemRectMax().y - em(0.2F)},
                                              colors::hovered);
    ImGui::SameLine(0, em(0.15F));
}

bool list_row(std::string_view text, const RowOptions& options) {
    push_text_id(text);
    const float left = ImGui::GetCursorScreenPos().x;
    float right = left + ImGui::GetContentRegionAvail().x;
    const bool is_clicked = ImGui::Selectable("##row", options.is_selected, 0, {0, em(1.1F)});
    ImGui::PopID();
    if (!options.detail.empty()) {
        const float spare = right - left - width_of_text(text) - em(2);
        const float width =
            std::min(width_of_text(options.detail), std::max(spare, (right - left) / 4));
        const float middle = (ImGui::GetItemRectMin().y + ImGui::GetItemRectMax().y) / 2;
        draw_fitted(*ImGui::GetWindowDrawList(), {right - width, middle - em(0.5F)}, width,
                    options.detail, colors::dim_text);
        right -= width + em(0.5F);
    }
    draw_item_contents(options.icon, options.icon_color, text, left, right);
    mark(text);
    return is_clicked;
}

bool input_text(const char* id, std::string& text, ImGuiInputTextFlags flags, const char* hint) {
    return ImGui::InputTextWithHint(id, hint, text.data(), text.capacity() + 1,
                                    flags | ImGuiInputTextFlags_CallbackResize, resize_edited_text,
                                    &text);
}

bool search_box(std::string& filter, const char* hint) {
    const bool is_changed = input_text("##search", filter, ImGuiInputTextFlags_AutoSelectAll, hint);
    mark(hint);
    if (filter.empty()) {
        const glm::vec2 center = to_glm(ImGui::GetItemRectMax()) - ImGui::GetFrameHeight() / 2;
        draw_icon(*ImGui::GetWindowDrawList(), Icon::search, center, em(0.85F), colors::dim_text);
    }
    return is_changed;
}

bool matches_filter(std::string_view text, std::string_view filter) {
    const std::string lowered = xcore::to_lower(text);
    while (!filter.empty()) {
        const std::size_t end = std::min(filter.find(' '), filter.size());
        if (lowered.find(xcore::to_lower(filter.substr(0, end))) == std::string::npos) {
            return false;
        }
        filter.remove_prefix(std::min(end + 1, filter.size()));
    }
    return true;
}

bool section(std::string_view title, Icon icon) {
    push_text_id(title);
    const ImGuiID id = ImGui::GetID("##open");
    bool is_open = ImGui::GetStateStorage()->GetBool(id, true);
    const float height = ImGui::GetFrameHeight();
    const glm::vec2 min = to_glm(ImGui::GetCursorScreenPos());
    const glm::vec2 size(std::max(ImGui::GetContentRegionAvail().x, 2 * height), height);
    // The right end takes no clicks, so a button may follow on the same line.
    if (ImGui::InvisibleButton("##fold", {size.x - height, height})) {
        is_open = !is_open;
        ImGui::GetStateStorage()->SetBool(id, is_open);
    }
    ImGui::PopID();
    mark(title);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(to_imgui(min), to_imgui(min + size),
                       ImGui::IsItemHovered() ? colors::button : colors::header,
                       ImGui::GetStyle().FrameRounding);
    draw_icon(list, is_open ? Icon::down : Icon::right, min + height / 2, em(0.85F),
              colors::dim_text);
    draw_item_contents(icon, colors::accent, title, min.x + height, min.x + size.x - height);
    return is_open;
}

void property_label(std::string_view label) {
    // The column is measured from the window's edge, so that indented rows line up.
    const glm::vec2 at = to_glm(ImGui::GetCursorScreenPos());
    const float right = at.x + ImGui::GetContentRegionAvail().x;
    const float left = ImGui::GetWindowPos().x;
    const float column = std::floor(left + std::min((right - left) * 0.38F, em(10)));
    const float width = std::max(column - at.x, em(2));
    ImGui::Dummy({width, ImGui::GetFrameHeight()});
    draw_fitted(*ImGui::GetWindowDrawList(), {at.x, at.y + ImGui::GetStyle().FramePadding.y},
                width - em(0.2F), label, rgb(0xb4bbc7));
    if (width_of_text(label) > width - em(0.2F)) {
        tooltip(label);
    }
    ImGui::SameLine(0, 0);
    ImGui::SetNextItemWidth(-FLT_MIN);
}

std::string label_from_name(std::string_view name) {
    std::string label(name);
    std::ranges::replace(label, '_', ' ');
    if (!label.empty() && label[0] >= 'a' && label[0] <= 'z') {
        label[0] = static_cast<char>(label[0] - 'a' + 'A');
    }
    return label;
}

}  // namespace xeditor
