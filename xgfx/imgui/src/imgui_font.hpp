#pragma once

// ImGui wants all its glyphs drawn beforehand, at one size. Here it is given only their widths, and
// in place of UVs a code for the character. When a frame is drawn, each quad with such a code is
// exchanged for a glyph of the overlay's atlas. So any script costs nothing until it is shown, and
// text is sharp at any scale.

#include <xgfx/imgui.hpp>

#include "overlay/glyph_atlas.hpp"

namespace xgfx::detail {

class ImGuiFont {
public:
    /// The height of a line as ImGui knows it. `ImGuiIO::FontGlobalScale` gives others.
    static constexpr float line_height = 16.0F;

    /// Becomes the only font of the current context.
    ImGuiFont(mingl::Device& device, Font font);

    [[nodiscard]] static bool is_coded(const ImDrawVert& vertex) { return vertex.uv.y < 0.0F; }
    /// Makes a coded quad show its glyph, with UVs in texels. Returns the glyph's page, or null if
    /// there is nothing to draw.
    [[nodiscard]] const mingl::Texture* decode(std::span<ImDrawVert, 4> quad);

    [[nodiscard]] GlyphAtlas& atlas() { return atlas_; }

private:
    [[nodiscard]] const Typeface* typeface_of(char32_t character) const;
    void add_glyph(char32_t character, float ems);

    Font font_;
    GlyphAtlas atlas_;
    ImFont* widths_;
};

}  // namespace xgfx::detail
