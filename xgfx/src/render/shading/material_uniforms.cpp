#include "render/shading/material_uniforms.hpp"

#include <xcore/text.hpp>

namespace xgfx::detail {
namespace {

using xcore::concat;

std::string sampler_name(const MaterialMap& map) {
    return concat("u_", map.name, "_map");
}

std::string transform_name(const MaterialMap& map) {
    return concat("u_", map.name, "_uv");
}

std::string declare_map(const MaterialMap& map, SurfaceVariant::MapUse use) {
    using enum SurfaceVariant::MapUse;
    std::string macro = concat("XE_", map.name);
    for (char& letter : macro) {
        letter = letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
    }
    if (use == unfilled || (use == left_out && map.fallback.empty())) {
        return "";
    }
    if (use == left_out) {
        return concat("#define ", macro, "_MAP ", map.fallback, "\n");
    }
    return concat("uniform sampler2D ", sampler_name(map), ";\nuniform mat3 ", transform_name(map),
                  ";\n#define ", macro, "_UV (", transform_name(map), " * vec3(v_uvs.",
                  use == first_uvs ? "xy" : "zw", ", 1.0)).xy\n#define ", macro, "_MAP texture(",
                  sampler_name(map), ", ", macro, "_UV)\n");
}

// Declares the vectors v_material0 and on. From a table, the vertex shader reads them and hands
// them on, and the linker drops those that the fragment shader has no use for.
std::string declare_numbers(bool from_table) {
    constexpr std::size_t count = PackedMaterial().size();
    std::string text =
        from_table ? "vec4 v_material0;\n" : concat("uniform vec4 u_material[", count, "];\n");
    std::string reading = "#define XE_READ_MATERIAL";
    for (std::size_t index = 0; index < count; ++index) {
        if (!from_table) {
            text += concat("#define v_material", index, " u_material[", index, "]\n");
            continue;
        }
        text += index > 0 ? concat("flat XE_VARYING vec4 v_material", index, ";\n") : "";
        reading +=
            concat(" v_material", index, " = xe_material_texel(", index, "u, ", count, "u);");
    }
    return text + reading + "\n";
}

}  // namespace

std::string material_declarations(const SurfaceVariant& variant) {
    std::string text = declare_numbers(variant.material_table);
    for (std::size_t index = 0; index < material_fields.size(); ++index) {
        const MaterialField& field = material_fields.at(index);
        const int first = packed_offsets.at(index);
        if (field.packed_floats > 0) {
            text += concat("#define u_", field.name, " v_material", first / 4, ".",
                           std::string_view("xyzw").substr(first % 4, field.packed_floats), "\n");
        }
    }
    for (std::size_t index = 0; index < material_maps.size(); ++index) {
        text += declare_map(material_maps.at(index), variant.maps.at(index));
    }
    if (variant.function_hash != 0 || variant.vertex_function_hash != 0) {
        text += concat("uniform vec4 u_parameters[", max_surface_parameters, "];\n");
        for (int map = 0; map < variant.function_maps; ++map) {
            text += concat("uniform sampler2D u_map", map, ";\n");
        }
    }
    return text;
}

MaterialUniforms::MaterialUniforms() {
    std::ranges::transform(material_maps, map_names_.begin(), sampler_name);
    std::ranges::transform(material_maps, transform_names_.begin(), transform_name);
    for (std::size_t map = 0; map < max_surface_maps; ++map) {
        function_map_names_.at(map) = concat("u_map", map);
    }
}

void MaterialUniforms::add(const View& view, const Surface& surface, const SurfaceVariant& variant,
                           GpuTextures& textures, std::vector<mingl::Uniform>& uniforms) {
    const MaterialDesc& material = surface.material;
    const float fading = surface.draw.faded ? 1.0F : surface.appearance.dissolved ? 2.0F : 0.0F;
    uniforms.insert(uniforms.end(), {{"u_material", surface.entry.packed},
                                     {"u_alpha_cutoff", surface.alpha_cutoff().value_or(-FLT_MAX)},
                                     {"u_fading", fading},
                                     {"u_flat_color", surface.flat_color()}});
    for (std::size_t index = 0; index < material_maps.size(); ++index) {
        const MaterialMap& map = material_maps.at(index);
        const TextureSlot& slot = material.*map.slot;
        if (variant.maps.at(index) == SurfaceVariant::MapUse::unfilled) {
            continue;
        }
        const mingl::Sampled texture =
            map.content == MapContent::color_and_coverage ? textures.color_map(view, material)
            : map.content == MapContent::data             ? textures.data_map(view, slot)
                                                          : textures.map(view, slot);
        uniforms.insert(uniforms.end(), {{map_names_.at(index), texture},
                                         {transform_names_.at(index), slot.uv_transform}});
    }

    const SurfaceFunction& function = material.surface_function;
    if (!function.source.empty() || !function.vertex_source.empty()) {
        std::fill(std::ranges::copy(function.parameters, parameters_.begin()).out,
                  parameters_.end(), glm::vec4(0.0F));
        uniforms.push_back({"u_parameters", parameters_});
        for (std::size_t map = 0; map < function.maps.size(); ++map) {
            uniforms.push_back(
                {function_map_names_.at(map), textures.map(view, function.maps[map])});
        }
    }
}

}  // namespace xgfx::detail
