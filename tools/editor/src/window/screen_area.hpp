#pragma once

// The window is tiled with ImGui windows that neither move nor overlap.

#include <mingl/rect.hpp>

#include "widgets/theme.hpp"

#include <functional>
#include <string>

namespace xeditor {

struct AreaOptions {
    ImU32 color = colors::panel;
    ImDrawFlags corners = ImDrawFlags_RoundCornersNone;
    glm::vec2 padding{0.0F};
    ImGuiWindowFlags flags = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;
};

/// Shows an ImGui window at that place. If `fill` throws, ImGui is put in order and the error is
/// logged, so that the rest of the editor goes on and the work can be saved.
void show_area(const std::string& id, const mingl::Rect& rect, const AreaOptions& options,
               const std::function<void()>& fill);

/// Runs what fills the current ImGui window, with the same care.
void fill_safely(const std::function<void()>& fill);

/// Returns `em(count)` in whole pixels.
[[nodiscard]] int em_pixels(float count);

}  // namespace xeditor
