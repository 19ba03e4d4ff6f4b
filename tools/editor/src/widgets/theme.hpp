#pragma once

// The editor's look: greys that stay behind the work, and one accent.

#include <imgui.h>
#include <glm/vec2.hpp>

#include <array>
#include <cstdint>

namespace xeditor {

/// Makes a colour for ImGui from 0xRRGGBB in sRGB.
constexpr ImU32 rgb(std::uint32_t hex, std::uint32_t alpha = 255) {
    return IM_COL32(hex >> 16U, (hex >> 8U) & 255U, hex & 255U, alpha);
}

/// Returns the colour with its alpha multiplied by `opacity`.
[[nodiscard]] ImU32 faded(ImU32 color, float opacity);

namespace colors {

inline constexpr ImU32 backdrop = rgb(0x131519);  ///< Between panels, and behind the menus.
inline constexpr ImU32 canvas = rgb(0x1b1d23);    ///< Behind a graph or a timeline.
inline constexpr ImU32 panel = rgb(0x23262d);
inline constexpr ImU32 header = rgb(0x2c3038);  ///< Title bars and the heads of sections.
inline constexpr ImU32 field = rgb(0x181a1f);
inline constexpr ImU32 button = rgb(0x363b45);
inline constexpr ImU32 hovered = rgb(0x434955);
inline constexpr ImU32 line = rgb(0x3a3f49);
inline constexpr ImU32 text = rgb(0xdde1e8);
inline constexpr ImU32 dim_text = rgb(0x929aa8);
inline constexpr ImU32 accent = rgb(0x4c94f0);
inline constexpr ImU32 accent_fill = rgb(0x2c5187);  ///< Behind the text of what is chosen.
inline constexpr ImU32 selection = rgb(0xffa53d);    ///< What is selected in a view or a timeline.
inline constexpr ImU32 success = rgb(0x62c482);
inline constexpr ImU32 warning = rgb(0xe8bd55);
inline constexpr ImU32 error = rgb(0xf06f6a);
inline constexpr std::array<ImU32, 3> axes{rgb(0xe8585e), rgb(0x82c653), rgb(0x4f8ff0)};

}  // namespace colors

/// Sets the style of the current ImGui context, for a font of that height in pixels.
void apply_theme(float font_size);

/// Returns that many times the height of the current font, in pixels.
[[nodiscard]] inline float em(float count = 1.0F) {
    return ImGui::GetFontSize() * count;
}

[[nodiscard]] inline ImVec2 to_imgui(glm::vec2 point) {
    return {point.x, point.y};
}

[[nodiscard]] inline glm::vec2 to_glm(ImVec2 point) {
    return {point.x, point.y};
}

}  // namespace xeditor
