#include "imgui_font.hpp"

#include <algorithm>

namespace xgfx::detail {
namespace {

constexpr float em = 14.0F;
constexpr float baseline = 13.0F;
constexpr char32_t unknown_character = 0xFFFD;

// The codes are a grid of 256 by 256 squares above the texture. A character has the middle half of
// its square, so a quad that ImGui has cut short still tells what has been cut off.
glm::vec2 code_of(char32_t character, float part) {
    const glm::vec2 square(character % 256, character / 256);
    return (square + 0.25F + part / 2.0F) / 256.0F - glm::vec2(0.0F, 1.0F);
}

glm::vec2 place_in_grid(const ImDrawVert& vertex) {
    return glm::vec2(vertex.uv.x, vertex.uv.y + 1.0F) * 256.0F;
}

glm::vec2 part_of_cell(const ImDrawVert& vertex) {
    return glm::fract(place_in_grid(vertex)) * 2.0F - 0.5F;
}

}  // namespace

ImGuiFont::ImGuiFont(mingl::Device& device, Font font)
    : font_(std::move(font)), atlas_(device), widths_(ImGui::GetIO().Fonts->AddFontDefault()) {
    ImFontAtlas& fonts = *ImGui::GetIO().Fonts;
    fonts.Flags |= ImFontAtlasFlags_NoBakedLines | ImFontAtlasFlags_NoMouseCursors;
    fonts.Build();
    fonts.TexUvWhitePixel = {0.0F, 0.0F};

    widths_->Glyphs.clear();
    widths_->FontSize = line_height;
    widths_->Ascent = baseline;
    widths_->Descent = baseline - line_height;
    for (char32_t character = ' '; character < unknown_character; ++character) {
        if (const Typeface* typeface = typeface_of(character)) {
            add_glyph(character, typeface->advance(typeface->glyph_of(character)));
        }
    }
    add_glyph(unknown_character, built_in_typeface()->advance(0));
    widths_->FallbackChar = unknown_character;
    widths_->EllipsisChar = static_cast<ImWchar>(-1);
    widths_->BuildLookupTable();
}

const Typeface* ImGuiFont::typeface_of(char32_t character) const {
    for (const auto& typeface : FontAccess::typefaces(font_)) {
        if (typeface->has(character)) {
            return typeface.get();
        }
    }
    return built_in_typeface()->has(character) ? built_in_typeface().get() : nullptr;
}

void ImGuiFont::add_glyph(char32_t character, float ems) {
    const glm::vec2 first = code_of(character, 0.0F);
    const glm::vec2 last = code_of(character, 1.0F);
    widths_->AddGlyph(nullptr, static_cast<ImWchar>(character), 0.0F, 0.0F,
                      std::max(ems * em, 1.0F), line_height, first.x, first.y, last.x, last.y,
                      ems * em);
}

const mingl::Texture* ImGuiFont::decode(std::span<ImDrawVert, 4> quad) {
    const glm::uvec2 square(glm::clamp(place_in_grid(quad[0]), 0.0F, 255.0F));
    const auto character = static_cast<ImWchar>(square.y * 256 + square.x);
    const glm::vec2 cell(widths_->FindGlyph(character)->X1, line_height);
    const glm::vec2 from(quad[0].pos.x, quad[0].pos.y);
    const glm::vec2 to(quad[2].pos.x, quad[2].pos.y);
    const glm::vec2 from_part = part_of_cell(quad[0]);
    const glm::vec2 to_part = part_of_cell(quad[2]);
    const float scale = (to.y - from.y) / ((to_part.y - from_part.y) * cell.y);
    if (!std::isfinite(scale) || scale * em < 1.0F || !xcore::is_finite(from)) {
        return nullptr;
    }

    // Sizes and baselines that lie half way must not round now this way and now that.
    const float size = std::floor(scale * em + 0.52F);
    const float drawn_size = std::min(size, 128.0F);
    const glm::vec2 corner = from - from_part * cell * scale;
    const float phases = std::round(corner.x * glyph_phases) / glyph_phases;
    const glm::vec2 pen(std::floor(phases), std::floor(corner.y + baseline * scale + 0.38F));
    const Typeface* typeface = typeface_of(character);
    const AtlasGlyph& glyph = atlas_.glyph(typeface != nullptr ? *typeface : *built_in_typeface(),
                                           typeface != nullptr ? typeface->glyph_of(character) : 0,
                                           static_cast<int>(drawn_size),
                                           static_cast<int>((phases - pen.x) * glyph_phases));

    // A glyph may reach out of its cell, except where ImGui has cut that.
    const glm::vec2 first = pen + glyph.offset * size / drawn_size;
    const glm::vec2 last = first + glyph.size * size / drawn_size;
    const glm::vec2 lower =
        glm::mix(first, glm::max(first, from), glm::greaterThan(from_part, glm::vec2(0.001F)));
    const glm::vec2 upper =
        glm::mix(last, glm::min(last, to), glm::lessThan(to_part, glm::vec2(0.999F)));
    if (lower.x >= upper.x || lower.y >= upper.y) {
        return nullptr;
    }
    const std::array<glm::vec2, 4> corners{lower, {upper.x, lower.y}, upper, {lower.x, upper.y}};
    for (std::size_t index = 0; index < 4; ++index) {
        const glm::vec2 at = corners[index];
        const glm::vec2 texel =
            glm::mix(glyph.first_texel, glyph.end_texel, (at - first) / (last - first));
        quad[index].pos = {at.x, at.y};
        quad[index].uv = {texel.x, texel.y};
    }
    return glyph.texture;
}

}  // namespace xgfx::detail
