// Every FBX material has Lambert's or Phong's properties. Maya's Standard Surface, OpenPBR and
// Stingray materials, and 3ds Max's Physical and PBR materials, add their own under a prefix, and
// those come first. Blender keeps roughness and metallic in Phong's properties.

#include <xcore/text.hpp>

#include "fbx/fbx.hpp"
#include "fbx/fbx_textures.hpp"
#include "material_maps.hpp"

namespace xgfx::importing::fbx {
namespace {

using Names = std::initializer_list<std::string_view>;

constexpr float default_grey = 0.8F;

std::optional<float> first_stated(const Object& material, Names properties) {
    for (const std::string_view property : properties) {
        if (const auto number = material.find_number(property)) {
            return static_cast<float>(*number);
        }
    }
    return std::nullopt;
}

glm::vec3 first_color(const Object& material, Names properties, float fallback) {
    for (const std::string_view property : properties) {
        if (material.find_number(property)) {
            return material.vector(property, glm::dvec3(fallback));
        }
    }
    return glm::vec3(fallback);
}

float mean_of(const glm::vec3& color) {
    return (color.r + color.g + color.b) / 3.0F;
}

glm::vec3 read_base_color(const Object& material) {
    const Names physical{"Maya|baseColor", "Maya|base_color", "3dsMax|Parameters|base_color",
                         "3dsMax|main|basecolor", "3dsMax|main|baseColor"};
    if (first_stated(material, physical)) {
        return first_color(material, physical, 1.0F) *
               first_stated(material,
                            {"Maya|base", "Maya|baseWeight", "3dsMax|Parameters|base_weight"})
                   .value_or(1.0F);
    }
    return first_color(material, {"DiffuseColor", "Diffuse"}, default_grey) *
           first_stated(material, {"DiffuseFactor"}).value_or(1.0F);
}

/// A glow, as the colour that a map replaces and the strength that multiplies either.
struct Emission {
    glm::vec3 color;
    float strength;
};

Emission read_emission(const Object& material) {
    const Names physical{"Maya|emissionColor", "Maya|emissive", "3dsMax|Parameters|emit_color",
                         "3dsMax|main|emit_color", "3dsMax|main|emissionColor"};
    if (!first_stated(material, physical)) {
        return {first_color(material, {"EmissiveColor", "Emissive"}, 0.0F),
                first_stated(material, {"EmissiveFactor"}).value_or(1.0F)};
    }
    // OpenPBR counts in nits, of which 1,000 are white.
    const float nits =
        first_stated(material, {"Maya|emissionLuminance", "3dsMax|Parameters|emission_luminance"})
            .value_or(1000.0F);
    return {first_color(material, physical, 0.0F),
            first_stated(material,
                         {"Maya|emission", "Maya|emissive_intensity", "3dsMax|Parameters|emission"})
                .value_or(nits / 1000.0F)};
}

float read_opacity(const Object& material) {
    const float physical =
        mean_of(first_color(material, {"Maya|opacity", "Maya|geometryOpacity"}, 1.0F));
    // A template's opacity is always 1, so it must not hide the material's own transparency.
    const float classic =
        material.states("Opacity")
            ? first_stated(material, {"Opacity"}).value_or(1.0F)
            : 1.0F - mean_of(first_color(material, {"TransparentColor"}, 0.0F)) *
                         first_stated(material, {"TransparencyFactor"}).value_or(1.0F);
    return physical < 1.0F ? physical : classic;
}

// Whether the material's roughness and its map stand for gloss, which is 1 minus roughness.
bool states_gloss(const Object& material) {
    return material.number("3dsMax|Parameters|roughness_inv", 0.0) != 0.0 ||
           material.number("3dsMax|main|useGlossiness", 0.0) == 1.0;
}

class MaterialReader {
public:
    explicit MaterialReader(const Document& document)
        : document_(&document),
          has_principled_(document.blender_version() >= 280),
          textures_(document),
          maps_(document.job()) {}

    MaterialDesc read(const UsedMaterial& used) {
        const Object& material = *used.object;
        const Emission emission = read_emission(material);
        MaterialDesc desc{.color = {read_base_color(material), 1.0F},
                          .emissive = emission.color,
                          .double_sided = material.number("3dsMax|main|DoubleSided", 0.0) != 0.0,
                          .name = material.name,
                          .metallic = std::clamp(read_metallic(material), 0.0F, 1.0F),
                          .roughness = std::clamp(read_roughness(material), 0.0F, 1.0F)};
        const StatedMaps maps = read_maps(used);
        if (!maps.opacity.image || document_->job().is_placeholder(maps.opacity.image)) {
            set_opacity(desc, read_opacity(material));
        }
        maps_.apply(maps, desc);
        desc.occlusion_map = read_map(
            used, {"Maya|TEX_ao_map", "3dsMax|main|ao_map", "3dsMax|main|ambientOcclusionMap"},
            ImageUse::data);
        // With a map, exporters write a strength of 0 where they have no number to give.
        desc.emissive *=
            maps.emissive.image && emission.strength <= 0.0F ? 1.0F : emission.strength;
        if (const float bump =
                first_stated(material, {"3dsMax|main|bump_map_amt", "BumpFactor"}).value_or(0.0F);
            desc.normal_map.image && bump != 0.0F) {
            desc.normal_scale = bump;
        }
        return desc;
    }

private:
    [[nodiscard]] float read_roughness(const Object& material) const {
        if (const auto stated = first_stated(
                material, {"Maya|specularRoughness", "Maya|roughness",
                           "3dsMax|Parameters|roughness", "3dsMax|Parameters|specular_roughness",
                           "3dsMax|main|roughness", "3dsMax|main|glossiness"})) {
            return states_gloss(material) ? 1.0F - *stated : *stated;
        }
        // A template has values that nobody chose, so a material that states nothing is matt.
        const std::string shading = xcore::to_lower(material.record->child("ShadingModel").text());
        const bool reflects = mean_of(first_color(material, {"SpecularColor"}, 0.0F)) *
                                      material.number("SpecularFactor", 1.0) >
                                  0.0 ||
                              connected_texture(material, {"SpecularColor"}) != nullptr;
        if (material.properties().empty() || (shading != "phong" && shading != "blinn") ||
            (!reflects && !has_principled_)) {
            return 1.0F;
        }
        const float shininess = std::max(
            first_stated(material, {"ShininessExponent", "Shininess"}).value_or(0.0F), 0.0F);
        return document_->is_from_blender() ? 1.0F - std::sqrt(shininess) / 10.0F
                                            : roughness_of_shininess(shininess);
    }

    [[nodiscard]] float read_metallic(const Object& material) const {
        if (const auto stated = first_stated(
                material, {"Maya|metalness", "Maya|baseMetalness", "Maya|metallic",
                           "3dsMax|Parameters|metalness", "3dsMax|Parameters|base_metalness",
                           "3dsMax|main|metalness"})) {
            return *stated;
        }
        // Blender leaves out what equals its template, whose reflection is 1. Since 2.80 that means
        // a full metal. Before, it meant a material of which the exporter wrote nothing.
        const bool is_chosen = material.states("ReflectionFactor") ||
                               (has_principled_ && !material.properties().empty());
        return document_->is_from_blender() && is_chosen
                   ? first_stated(material, {"ReflectionFactor"}).value_or(0.0F)
                   : 0.0F;
    }

    // Stingray's "TEX_color_map" has the switch "use_color_map", and 3ds Max's maps have "..._on".
    static bool is_switched_on(const Object& material, std::string_view property) {
        constexpr std::string_view stingray = "Maya|TEX_";
        const std::string name = property.starts_with(stingray)
                                     ? xcore::concat("Maya|use_", property.substr(stingray.size()))
                                     : xcore::concat(property, "_on");
        return material.number(name, 1.0) != 0.0;
    }

    static const Object* connected_texture(const Object& material, Names properties) {
        for (const std::string_view property : properties) {
            for (const Link& link : material.sources) {
                if (link.property == property && link.object->kind().ends_with("Texture") &&
                    is_switched_on(material, property)) {
                    return link.object;
                }
            }
        }
        return nullptr;
    }

    TextureSlot read_map(const UsedMaterial& used, Names properties, ImageUse use) {
        const Object* connected = connected_texture(*used.object, properties);
        const Object* texture =
            connected != nullptr ? find_file_texture(*connected, document_->job()) : nullptr;
        if (texture == nullptr) {
            return {};
        }
        TextureSlot slot = textures_.read(*texture, use);
        const std::size_t set = used.uv_set_of(*texture);
        slot.uv_set = set == 1 ? 1 : 0;
        if (set > 1) {
            document_->job().warn(xcore::concat("only two UV sets are kept, so the texture '",
                                                texture->name, "' is put on the first"));
        }
        return slot;
    }

    StatedMaps read_maps(const UsedMaterial& used) {
        const Object& material = *used.object;
        const auto color_map = [&](Names names) { return read_map(used, names, ImageUse::color); };
        const auto data_map = [&](Names names) { return read_map(used, names, ImageUse::data); };
        StatedMaps maps{
            .color = color_map({"Maya|baseColor", "Maya|TEX_color_map",
                                "3dsMax|Parameters|base_color_map", "3dsMax|main|base_color_map",
                                "3dsMax|main|baseColorMap", "DiffuseColor"}),
            .emissive = color_map({"Maya|emissionColor", "Maya|TEX_emissive_map",
                                   "3dsMax|Parameters|emit_color_map", "3dsMax|main|emit_color_map",
                                   "EmissiveColor", "EmissiveFactor"}),
            .opacity =
                color_map({"Maya|opacity", "Maya|geometryOpacity", "3dsMax|Parameters|cutout_map",
                           "3dsMax|main|opacity_map", "TransparentColor", "TransparencyFactor"}),
            .normal = data_map({"Maya|normalCamera", "Maya|TEX_normal_map", "3dsMax|main|norm_map",
                                "3dsMax|main|normalMap", "NormalMap", "3dsMax|Parameters|bump_map",
                                "Bump"}),
            .roughness = data_map({"Maya|specularRoughness", "Maya|TEX_roughness_map",
                                   "3dsMax|Parameters|roughness_map", "3dsMax|main|roughness_map",
                                   "3dsMax|main|roughnessMap", "3dsMax|main|glossiness_map"}),
            .metallic = data_map({"Maya|metalness", "Maya|baseMetalness", "Maya|TEX_metallic_map",
                                  "3dsMax|Parameters|metalness_map", "3dsMax|main|metalness_map",
                                  "3dsMax|main|metalnessMap"}),
            .roughness_is_gloss = states_gloss(material)};
        if (material.number("Maya|use_opacity_map", 0.0) != 0.0) {
            maps.opacity = maps.color;
        }
        // The shininess slot holds gloss, but Blender puts its roughness map there as it is.
        if (!maps.roughness.image) {
            maps.roughness = data_map({"ShininessExponent", "Shininess"});
            maps.roughness_is_gloss = !document_->is_from_blender();
        }
        if (!maps.metallic.image && document_->is_from_blender()) {
            maps.metallic = data_map({"ReflectionFactor"});
        }
        // On the second UV set, an ambient map is baked light.
        if (const Object* ambient = connected_texture(material, {"AmbientColor"});
            ambient != nullptr && used.uv_set_of(*ambient) == 1) {
            maps.baked_light = color_map({"AmbientColor"});
        }
        return maps;
    }

    const Document* document_;
    bool has_principled_;  // Whether the materials come from Blender's Principled BSDF.
    TextureReader textures_;
    MaterialMaps maps_;
};

}  // namespace

std::size_t UsedMaterial::uv_set_of(const Object& texture) const {
    const std::size_t set = std::ranges::find(uv_sets, texture.text("UVSet")) - uv_sets.begin();
    return set < uv_sets.size() ? set : 0;
}

std::vector<MaterialDesc> read_materials(const Document& document,
                                         std::span<const UsedMaterial> materials) {
    MaterialReader reader(document);
    std::vector<MaterialDesc> descs;
    descs.reserve(materials.size());
    for (const UsedMaterial& used : materials) {
        descs.push_back(used.object != nullptr
                            ? reader.read(used)
                            : MaterialDesc{.color = {glm::vec3(default_grey), 1.0F}});
    }
    return descs;
}

}  // namespace xgfx::importing::fbx
