#include "assets/materials.hpp"

#include <xcore/error.hpp>

#include <algorithm>
#include <numbers>

namespace xgfx::detail {
namespace {

bool is_share(float value) {
    return value >= 0.0F && value <= 1.0F;
}

bool is_finite(const MaterialDesc& material) {
    bool finite = xcore::is_finite(material.color) && xcore::is_finite(material.emissive) &&
                  xcore::is_finite(glm::vec4(material.outline.color, material.outline.width)) &&
                  xcore::is_finite(glm::vec4(material.alpha_cutoff, material.occlusion_strength,
                                             material.normal_scale, material.sort_offset)) &&
                  std::ranges::all_of(material.surface_function.parameters, xcore::is_finite<4>);
    for_each_slot(material, [&finite](const TextureSlot& slot) {
        finite = finite && std::isfinite(slot.sampler.anisotropy) &&
                 xcore::is_finite(slot.uv_transform * glm::vec3(1.0F));
    });
    return finite;
}

}  // namespace

void check_material(const MaterialDesc& material) {
    const auto refuse = [&material](const auto&... cause) {
        xcore::reject("material '", material.name, "' ", cause...);
    };
    for_each_slot(material, [&refuse](const TextureSlot& slot) {
        if (slot.uv_set != 0 && slot.uv_set != 1) {
            refuse("uses UV set ", slot.uv_set, ", not 0 or 1");
        }
        if (slot.image.is_cube()) {
            refuse("has a cube map where a flat image belongs");
        }
    });
    if (!is_finite(material)) {
        refuse("has a number that is not finite");
    }
    if (!is_share(material.metallic) || !is_share(material.roughness)) {
        refuse("has the metallic ", material.metallic, " and the roughness ", material.roughness,
               "; both must be from 0 to 1");
    }
    if (material.toon_bands < 2 || material.outline.width < 0.0F) {
        refuse("needs at least two toon bands, and an outline that is not negative");
    }
    if (!std::ranges::all_of(material.surface_function.maps, is_filled)) {
        refuse("has a surface function with an empty map");
    }
    if (material.surface_function.parameters.size() > max_surface_parameters ||
        material.surface_function.maps.size() > max_surface_maps) {
        refuse("has a surface function with more than ", max_surface_parameters, " parameters or ",
               max_surface_maps, " maps");
    }
}

void check_light(const LightDesc& light) {
    if (!xcore::is_finite(light.color * light.intensity)) {
        xcore::reject("the light's colour or intensity is not finite");
    }
    if (light.kind != LightKind::directional && !(light.range > 0.0F && light.range < 1e18F)) {
        xcore::reject("the light's range is ", light.range);
    }
    const bool has_cone = light.inner_angle >= 0.0F && light.inner_angle <= light.outer_angle &&
                          light.outer_angle <= std::numbers::pi_v<float> / 2.0F + 1e-6F;
    if (light.kind == LightKind::spot && !has_cone) {
        xcore::reject("the spot light's angles are ", light.inner_angle, " and ", light.outer_angle,
                      "; they must rise from 0 to at most pi / 2");
    }
}

}  // namespace xgfx::detail
