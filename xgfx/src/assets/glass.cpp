// Stands in for refraction with alpha blending, where a view cannot read what is behind glass.
// In KHR_materials_transmission, light gets through
// the part of a surface that is no metal, and is tinted by its colour. Blending cannot tint what is
// behind, so the light that the colour would absorb becomes opacity.

#include "assets/glass.hpp"

#include "assets/texel_maps.hpp"

#include <algorithm>
#include <numeric>

namespace xgfx::detail {
namespace {

float glass_opacity(const MaterialDesc& material, const glm::vec4& color, float transmission,
                    float metallic) {
    // Blending dims highlights too, so even the clearest glass keeps some opacity to show them.
    constexpr float most_clarity = 0.8F;
    const glm::vec3 tint = glm::clamp(glm::vec3(color), 0.0F, 1.0F);
    const float passed =
        std::midpoint(std::max({tint.r, tint.g, tint.b}), (tint.r + tint.g + tint.b) / 3.0F);
    float coverage = material.alpha_mode == AlphaMode::blended ? color.a : 1.0F;
    if (material.alpha_mode == AlphaMode::cutout && color.a < material.alpha_cutoff) {
        coverage = 0.0F;
    }
    return coverage * (1.0F - most_clarity * transmission * (1.0F - metallic) * passed);
}

}  // namespace

std::optional<MaterialDesc> blended_glass(const MaterialDesc& material) {
    const bool is_metal = material.metallic == 1.0F && !material.metallic_roughness_map.image;
    if (material.transmission == 0.0F || is_metal || material.alpha_mode == AlphaMode::additive) {
        return std::nullopt;
    }
    MaterialDesc glass = material;
    glass.alpha_mode = AlphaMode::blended;
    const MapLayout layout(
        {&material.color_map, &material.transmission_map, &material.metallic_roughness_map});
    if (!layout.slot.image || material.color_map.dynamic_image || material.color_map.view_target) {
        glass.color.a =
            glass_opacity(material, material.color, material.transmission, material.metallic);
        return glass;
    }

    const MapTexels colors(material.color_map, layout, true);
    const MapTexels transmissions(material.transmission_map, layout, false);
    const MapTexels finishes(material.metallic_roughness_map, layout, false);
    glass.color.a = 1.0F;
    glass.color_map = bake_map(layout, true, [&](std::size_t texel) {
        const glm::vec4 color = colors[texel];
        return glm::vec4(glm::vec3(color),
                         glass_opacity(material, material.color * color,
                                       material.transmission * transmissions[texel].r,
                                       material.metallic * finishes[texel].b));
    });
    // Such a map leaves parts solid, and those must hide what is behind them.
    if (material.transmission_map.image && material.self_overlap == SelfOverlap::unsorted) {
        glass.self_overlap = SelfOverlap::nearest;
    }
    return glass;
}

}  // namespace xgfx::detail
