#include "assimp/assimp_materials.hpp"

#include <algorithm>

namespace xgfx::importing::assimp {
namespace {

constexpr const char* obj_illumination = "$mat.illum";

std::optional<float> first_number(const aiMaterial& material,
                                  std::initializer_list<const char*> keys) {
    for (const char* key : keys) {
        if (const auto number = property<float>(material, key); number && std::isfinite(*number)) {
            return number;
        }
    }
    return std::nullopt;
}

// Assimp gives a diffuse material the specular fields too, with values that nobody chose.
bool has_highlight(const aiMaterial& material, const Origin& origin) {
    const int shading =
        property<int>(material, AI_MATKEY_SHADING_MODEL).value_or(aiShadingMode_Gouraud);
    const bool is_glossy_kind = shading == aiShadingMode_Phong || shading == aiShadingMode_Blinn ||
                                (origin.format == Format::obj &&
                                 property<int>(material, obj_illumination).value_or(0) >= 2);
    const aiColor3D color =
        property<aiColor3D>(material, AI_MATKEY_COLOR_SPECULAR).value_or(aiColor3D());
    const float strength = property<float>(material, AI_MATKEY_SHININESS_STRENGTH).value_or(1.0F);
    const bool reflects = std::max({color.r, color.g, color.b}) * strength > 0.0F ||
                          !texture_reference(material, aiTextureType_SPECULAR).empty();
    return is_glossy_kind && reflects;
}

// Blender writes (1 - roughness) squared, times a number that depends on the format.
float blender_roughness(float shininess, Format format) {
    return 1.0F - std::sqrt(shininess / (format == Format::fbx ? 100.0F : 1000.0F));
}

float read_roughness(const aiMaterial& material, const Origin& origin) {
    const float shininess =
        std::max(first_number(material, {"$mat.shininess"}).value_or(0.0F), 0.0F);
    const auto stated =
        first_number(material, {"$raw.Maya|specularRoughness", "$raw.3dsMax|Parameters|roughness",
                                "$mat.roughnessFactor"});
    // Assimp makes one up for FBX by Blender's rule, whatever wrote the file.
    if (stated && (origin.format != Format::fbx || shininess == 0.0F ||
                   std::abs(*stated - blender_roughness(shininess, Format::fbx)) > 1e-5F)) {
        return *stated;
    }
    if (!has_highlight(material, origin)) {
        return 1.0F;
    }
    if (origin.from_blender && (origin.format == Format::fbx || origin.format == Format::obj)) {
        return blender_roughness(shininess, origin.format);
    }
    // The roughness at which the renderer's highlight has this exponent.
    return std::pow(2.0F / (shininess + 2.0F), 0.25F);
}

float read_metallic(const aiMaterial& material, const Origin& origin) {
    if (const auto stated = first_number(
            material,
            {"$raw.Maya|metalness", "$raw.3dsMax|Parameters|metalness", "$mat.metallicFactor"})) {
        return *stated;
    }
    // Blender has found other fields for it: FBX's reflection, and a reflective OBJ's ambient.
    if (origin.from_blender && origin.format == Format::fbx) {
        return first_number(material, {"$mat.reflectivity"}).value_or(0.0F);
    }
    const bool is_reflective = property<int>(material, obj_illumination) == 3;
    return origin.from_blender && is_reflective
               ? first_number(material, {"$clr.ambient"}).value_or(0.0F)
               : 0.0F;
}

}  // namespace

void read_finish(const aiMaterial& material, const Origin& origin, TextureReader& textures,
                 MaterialDesc& desc) {
    // The shininess slot holds gloss, but Blender puts its roughness map there as it is.
    const bool is_gloss = !origin.from_blender &&
                          texture_reference(material, aiTextureType_DIFFUSE_ROUGHNESS).empty();
    const TextureSlot rough = textures.read(
        material, {aiTextureType_DIFFUSE_ROUGHNESS, aiTextureType_SHININESS}, ImageUse::data);
    const TextureSlot metal = textures.read(material, {aiTextureType_METALNESS}, ImageUse::data);

    // A map takes the number's place.
    desc.roughness = rough.image ? 1.0F : std::clamp(read_roughness(material, origin), 0.0F, 1.0F);
    desc.metallic = metal.image ? 1.0F : std::clamp(read_metallic(material, origin), 0.0F, 1.0F);
    if (rough.image || metal.image) {
        desc.metallic_roughness_map = rough.image ? rough : metal;
        desc.metallic_roughness_map.image = textures.packed(rough.image, is_gloss, metal.image);
    }
}

}  // namespace xgfx::importing::assimp
