#include "widgets/theme.hpp"

#include <algorithm>
#include <cmath>
#include <initializer_list>

namespace xeditor {
namespace {

void set_theme_colors(ImGuiStyle& style) {
    using namespace colors;
    const auto paint = [&](ImU32 color, std::initializer_list<ImGuiCol> uses) {
        for (const ImGuiCol use : uses) {
            style.Colors[use] = ImGui::ColorConvertU32ToFloat4(color);
        }
    };
    paint(text, {ImGuiCol_Text});
    paint(dim_text, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabActive});
    paint(panel, {ImGuiCol_WindowBg});
    paint(backdrop, {ImGuiCol_MenuBarBg, ImGuiCol_Tab, ImGuiCol_TabUnfocused});
    paint(0, {ImGuiCol_ChildBg, ImGuiCol_BorderShadow, ImGuiCol_ScrollbarBg, ImGuiCol_ResizeGrip,
              ImGuiCol_TableRowBg});
    paint(rgb(0x292d35), {ImGuiCol_PopupBg});
    paint(header, {ImGuiCol_TableHeaderBg, ImGuiCol_TabActive, ImGuiCol_TabUnfocusedActive});
    paint(colors::button, {ImGuiCol_Button, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive,
                           ImGuiCol_TitleBgCollapsed, ImGuiCol_TabHovered});
    paint(field, {ImGuiCol_FrameBg});
    paint(rgb(0x111216), {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive});
    paint(line, {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_TableBorderStrong,
                 ImGuiCol_TableBorderLight});
    paint(hovered, {ImGuiCol_ButtonHovered, ImGuiCol_ScrollbarGrab});
    paint(rgb(0x5a6170), {ImGuiCol_ScrollbarGrabHovered});
    paint(accent_fill, {ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_ButtonActive,
                        ImGuiCol_SliderGrab, ImGuiCol_TextSelectedBg});
    paint(faded(accent, 0.22F), {ImGuiCol_HeaderHovered});
    paint(accent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive, ImGuiCol_SeparatorHovered,
                   ImGuiCol_SeparatorActive, ImGuiCol_ResizeGripHovered, ImGuiCol_ResizeGripActive,
                   ImGuiCol_DragDropTarget, ImGuiCol_NavHighlight, ImGuiCol_PlotHistogram});
    paint(rgb(0xffffff, 6), {ImGuiCol_TableRowBgAlt});
    paint(rgb(0x000000, 120), {ImGuiCol_ModalWindowDimBg});
}

}  // namespace

ImU32 faded(ImU32 color, float opacity) {
    const auto alpha =
        static_cast<float>(color >> IM_COL32_A_SHIFT) * std::clamp(opacity, 0.F, 1.F);
    return (color & ~IM_COL32_A_MASK) | (static_cast<ImU32>(alpha) << IM_COL32_A_SHIFT);
}

void apply_theme(float font_size) {
    const auto size = [&](float ems) { return std::round(ems * font_size); };
    ImGuiStyle& style = ImGui::GetStyle();
    set_theme_colors(style);
    style.WindowPadding = {size(0.55F), size(0.5F)};
    style.FramePadding = {size(0.45F), size(0.22F)};
    style.ItemSpacing = {size(0.4F), size(0.28F)};
    style.ItemInnerSpacing = {size(0.2F), size(0.2F)};
    style.CellPadding = {size(0.4F), size(0.2F)};
    style.IndentSpacing = size(0.8F);
    style.ScrollbarSize = size(0.7F);
    style.GrabMinSize = size(0.7F);
    style.WindowRounding = style.PopupRounding = style.ScrollbarRounding = size(0.35F);
    style.FrameRounding = style.GrabRounding = style.TabRounding = size(0.25F);
    style.WindowMenuButtonPosition = ImGuiDir_None;
    style.DisabledAlpha = 0.4F;
    ImGui::GetIO().ConfigDragClickToInputText = true;
}

}  // namespace xeditor
