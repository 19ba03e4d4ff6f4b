#pragma once

#include "assets/material_table.hpp"

#include <optional>

namespace xgfx::detail {

inline constexpr std::size_t max_surface_parameters = 16;
inline constexpr std::size_t max_surface_maps = 12;

[[nodiscard]] inline bool is_filled(const TextureSlot& slot) {
    return slot.image || slot.dynamic_image || slot.view_target;
}

/// Calls `visit(slot)` for the material's own slots, and for the surface function's.
template <typename Visit>
void for_each_slot(const MaterialDesc& material, const Visit& visit) {
    for (const MaterialMap& map : material_maps) {
        visit(material.*map.slot);
    }
    for (const TextureSlot& slot : material.surface_function.maps) {
        visit(slot);
    }
}

/// Throws if a number is not finite or is out of its range.
void check_material(const MaterialDesc& material);

[[nodiscard]] PackedMaterial pack_material(const MaterialDesc& material);

[[nodiscard]] inline bool is_transparent(const MaterialDesc& material) {
    return material.alpha_mode == AlphaMode::blended || material.alpha_mode == AlphaMode::additive;
}

/// The alpha in a cut-out's colour map at which it is cut, if that is anywhere.
[[nodiscard]] inline std::optional<float> texture_cutoff(const MaterialDesc& material) {
    const bool cuts = material.alpha_mode == AlphaMode::cutout && material.alpha_cutoff > 0.0F &&
                      material.alpha_cutoff <= material.color.a;
    return cuts ? std::optional(material.alpha_cutoff / material.color.a) : std::nullopt;
}

}  // namespace xgfx::detail
