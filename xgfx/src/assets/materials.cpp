#include "assets/materials.hpp"

#include <xcore/error.hpp>

#include <algorithm>

namespace xgfx::detail {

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
        if (!std::isfinite(slot.sampler.anisotropy) ||
            !xcore::is_finite(slot.uv_transform * glm::vec3(1.0F))) {
            refuse("has a map with a number that is not finite");
        }
    });
    for (const MaterialField& field : material_fields) {
        const glm::vec4 value = field.read(material);
        if (!xcore::is_finite(value)) {
            refuse("has a number in `", field.name, "` that is not finite");
        }
        if (value.x < field.range.lowest || value.x > field.range.highest) {
            refuse("has `", field.name, "` at ", value.x, ", but it must be ",
                   field.range.highest < FLT_MAX
                       ? xcore::concat("from ", field.range.lowest, " to ", field.range.highest)
                       : xcore::concat("at least ", field.range.lowest));
        }
    }
    if (!std::ranges::all_of(material.surface_function.parameters, xcore::is_finite<4>)) {
        refuse("has a surface function with a parameter that is not finite");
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

PackedMaterial pack_material(const MaterialDesc& material) {
    PackedMaterial packed{};
    for (std::size_t index = 0; index < material_fields.size(); ++index) {
        const glm::vec4 value = material_fields.at(index).read(material);
        const int first = packed_offsets.at(index);
        for (int part = 0; part < material_fields.at(index).packed_floats; ++part) {
            packed.at(first / 4)[first % 4 + part] = value[part];
        }
    }
    return packed;
}

}  // namespace xgfx::detail
