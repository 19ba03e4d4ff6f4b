#pragma once

// The one list of a material's numbers and maps. From it come their checks, their uniforms, the
// GLSL that declares those and their place in a cooked model, so a new one takes a member of
// `MaterialDesc`, a row here and its use. Cooked models store the names, which so may not change.

#include <xgfx/material.hpp>

#include <array>
#include <cfloat>
#include <string_view>

namespace xgfx::detail {

/// The values that a scalar field may have.
struct FieldRange {
    float lowest = -FLT_MAX;
    float highest = FLT_MAX;
};

/// A number or a vector of `MaterialDesc`. Shaders have it as `u_NAME`.
struct MaterialField {
    std::string_view name;
    glm::vec4 (*read)(const MaterialDesc&);
    void (*write)(MaterialDesc&, const glm::vec4&);  ///< The numbers must be finite.
    int packed_floats;  ///< How many of them shaders get, which may be none.
    FieldRange range;

    /// `Members` lead from a `MaterialDesc` to the field.
    template <auto... Members>
    [[nodiscard]] static constexpr MaterialField of(std::string_view name, FieldRange range = {}) {
        using Value = std::remove_cvref_t<decltype((std::declval<MaterialDesc&>().*....*Members))>;
        const auto read = [](const MaterialDesc& material) {
            const Value& value = (material.*....*Members);
            if constexpr (std::is_same_v<Value, glm::vec3>) {
                return glm::vec4(value, 0.0F);
            } else if constexpr (std::is_same_v<Value, int>) {
                return glm::vec4(static_cast<float>(value));
            } else {
                return glm::vec4(value);
            }
        };
        const auto write = [](MaterialDesc& material, const glm::vec4& numbers) {
            Value& value = (material.*....*Members);
            if constexpr (std::is_same_v<Value, int>) {
                value = static_cast<int>(glm::clamp(numbers.x, -1e9F, 1e9F));
            } else if constexpr (std::is_same_v<Value, float>) {
                value = numbers.x;
            } else {
                value = Value(numbers);
            }
        };
        // NOLINTNEXTLINE(bugprone-sizeof-expression): `Value` may be a float itself.
        return {name, read, write, sizeof(Value) / sizeof(float), range};
    }
    [[nodiscard]] constexpr MaterialField not_for_shaders() const {
        return {name, read, write, 0, range};
    }
};

inline constexpr std::array material_fields{
    MaterialField::of<&MaterialDesc::color>("color"),
    MaterialField::of<&MaterialDesc::emissive>("emissive"),
    MaterialField::of<&MaterialDesc::metallic>("metallic", {0, 1}),
    MaterialField::of<&MaterialDesc::roughness>("roughness", {0, 1}),
    MaterialField::of<&MaterialDesc::occlusion_strength>("occlusion_strength"),
    MaterialField::of<&MaterialDesc::normal_scale>("normal_scale"),
    MaterialField::of<&MaterialDesc::toon_bands>("toon_bands", {2}),
    MaterialField::of<&MaterialDesc::outline, &Outline::color>("outline_color"),
    MaterialField::of<&MaterialDesc::outline, &Outline::width>("outline_width", {0}),
    MaterialField::of<&MaterialDesc::alpha_cutoff>("alpha_cutoff").not_for_shaders(),
    MaterialField::of<&MaterialDesc::surface_function, &SurfaceFunction::vertex_reach>(
        "vertex_reach", {0})
        .not_for_shaders(),
    MaterialField::of<&MaterialDesc::sort_offset>("sort_offset").not_for_shaders(),
    MaterialField::of<&MaterialDesc::transmission>("transmission", {0, 1}),
    MaterialField::of<&MaterialDesc::ior>("ior", {0}),
    MaterialField::of<&MaterialDesc::thickness>("thickness", {0}),
    MaterialField::of<&MaterialDesc::clear_coat>("clear_coat", {0, 1}),
    MaterialField::of<&MaterialDesc::specular_color>("specular_color"),
    MaterialField::of<&MaterialDesc::specular>("specular", {0, 1}),
    MaterialField::of<&MaterialDesc::attenuation_color>("attenuation_color"),
    MaterialField::of<&MaterialDesc::attenuation_distance>("attenuation_distance", {1e-9F}),
    MaterialField::of<&MaterialDesc::clear_coat_roughness>("clear_coat_roughness", {0, 1}),
    MaterialField::of<&MaterialDesc::clear_coat_normal_scale>("clear_coat_normal_scale"),
};

/// What the texels of a map stand for.
enum class MapContent : std::uint8_t {
    color,
    color_and_coverage,  ///< In a cut-out, its smaller levels keep their coverage.
    data,                ///< It is read as plain numbers, even if the image is marked sRGB.
};

/// The part of the shading that reads a map. A map whose part is not drawn takes no sampler.
enum class MapReader : std::uint8_t { any, specular, clear_coat, refraction };

/// A `TextureSlot` of `MaterialDesc`. While it is filled, shaders have its texel as `XE_NAME_MAP`
/// and the place where that is read as `XE_NAME_UV`.
struct MaterialMap {
    std::string_view name;
    TextureSlot MaterialDesc::* slot;
    MapContent content;
    /// GLSL for the texel where the driver has no room for the map. If empty, it goes as unfilled.
    std::string_view fallback{};
    MapReader reader = MapReader::any;
};

/// Where a driver has no room for all, the earlier ones are kept.
inline constexpr std::array material_maps{
    MaterialMap{"color", &MaterialDesc::color_map, MapContent::color_and_coverage},
    MaterialMap{"emissive", &MaterialDesc::emissive_map, MapContent::color, "vec4(0.0)"},
    MaterialMap{"baked_light", &MaterialDesc::baked_light_map, MapContent::color},
    MaterialMap{"normal", &MaterialDesc::normal_map, MapContent::data},
    MaterialMap{"metallic_roughness", &MaterialDesc::metallic_roughness_map, MapContent::data,
                "vec4(1.0, 1.0, 0.0, 1.0)"},
    MaterialMap{"occlusion", &MaterialDesc::occlusion_map, MapContent::data},
    MaterialMap{"transmission", &MaterialDesc::transmission_map, MapContent::data, "",
                MapReader::refraction},
    MaterialMap{"clear_coat", &MaterialDesc::clear_coat_map, MapContent::data, "",
                MapReader::clear_coat},
    MaterialMap{"specular", &MaterialDesc::specular_map, MapContent::data, "", MapReader::specular},
    MaterialMap{"specular_color", &MaterialDesc::specular_color_map, MapContent::color, "",
                MapReader::specular},
    MaterialMap{"clear_coat_roughness", &MaterialDesc::clear_coat_roughness_map, MapContent::data,
                "", MapReader::clear_coat},
    MaterialMap{"clear_coat_normal", &MaterialDesc::clear_coat_normal_map, MapContent::data, "",
                MapReader::clear_coat},
    MaterialMap{"thickness", &MaterialDesc::thickness_map, MapContent::data, "",
                MapReader::refraction},
};

/// The first float of each field among the packed ones, and then their end. No field crosses from
/// one vec4 into the next.
inline constexpr auto packed_offsets = [] {
    std::array<int, material_fields.size() + 1> offsets{};
    for (std::size_t index = 0; index < material_fields.size(); ++index) {
        const int floats = material_fields.at(index).packed_floats;
        int& first = offsets.at(index);
        first += first % 4 + floats > 4 ? 4 - first % 4 : 0;
        offsets.at(index + 1) = first + floats;
    }
    return offsets;
}();

/// A material's numbers as shaders get them.
using PackedMaterial = std::array<glm::vec4, (packed_offsets.back() + 3) / 4>;

}  // namespace xgfx::detail
