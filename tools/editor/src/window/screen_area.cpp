#include "window/screen_area.hpp"

#include <xcore/log.hpp>

#include <imgui_internal.h>

namespace xeditor {

void fill_safely(const std::function<void()>& fill) {
    const ImGuiContext& context = *ImGui::GetCurrentContext();
    const int depth = context.CurrentWindowStack.Size;
    try {
        fill();
    } catch (const std::exception& error) {
        while (context.CurrentWindowStack.Size > depth) {
            ImGui::ErrorCheckEndWindowRecover(nullptr);
            if ((context.CurrentWindow->Flags & ImGuiWindowFlags_ChildWindow) != 0) {
                ImGui::EndChild();
            } else {
                ImGui::End();
            }
        }
        ImGui::ErrorCheckEndWindowRecover(nullptr);
        xcore::log(xcore::LogLevel::error, error.what());
    }
}

void show_area(const std::string& id, const mingl::Rect& rect, const AreaOptions& options,
               const std::function<void()>& fill) {
    if (rect.size.x <= 0 || rect.size.y <= 0) {
        return;
    }
    const ImVec2 first = to_imgui(rect.position);
    const ImVec2 last = to_imgui(rect.position + rect.size);
    ImGui::GetBackgroundDrawList()->AddRectFilled(first, last, options.color, em(0.3F),
                                                  options.corners);
    ImGui::SetNextWindowPos(first);
    ImGui::SetNextWindowSize(to_imgui(rect.size));
    // Pushed variables would count as the window's own when it is put in order.
    ImGuiStyle& style = ImGui::GetStyle();
    const ImGuiStyle theme = style;
    style.WindowPadding = to_imgui(options.padding);
    style.WindowMinSize = {1.0F, 1.0F};
    style.WindowBorderSize = style.WindowRounding = 0.0F;
    const bool is_visible = ImGui::Begin(
        id.c_str(), nullptr,
        options.flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
            ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoNavFocus |
            ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoBringToFrontOnFocus);
    style = theme;
    if (is_visible) {
        fill_safely(fill);
    }
    ImGui::End();
}

int em_pixels(float count) {
    return static_cast<int>(std::lround(em(count)));
}

}  // namespace xeditor
