#include "assimp/assimp_materials.hpp"

#include <algorithm>

namespace xgfx::importing::assimp {
namespace {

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
bool has_highlight(const aiMaterial& material) {
    const int shading =
        property<int>(material, AI_MATKEY_SHADING_MODEL).value_or(aiShadingMode_Gouraud);
    const bool is_glossy_kind = shading == aiShadingMode_Phong || shading == aiShadingMode_Blinn;
    const aiColor3D color =
        property<aiColor3D>(material, AI_MATKEY_COLOR_SPECULAR).value_or(aiColor3D());
    const float strength = property<float>(material, AI_MATKEY_SHININESS_STRENGTH).value_or(1.0F);
    const bool reflects = std::max({color.r, color.g, color.b}) * strength > 0.0F ||
                          !texture_reference(material, aiTextureType_SPECULAR).empty();
    return is_glossy_kind && reflects;
}

// Blender writes (1 - roughness) squared, times 100.
float blender_roughness(float shininess) {
    return 1.0F - std::sqrt(shininess / 100.0F);
}

float read_roughness(const aiMaterial& material, const Origin& origin) {
    const float shininess =
        std::max(first_number(material, {"$mat.shininess"}).value_or(0.0F), 0.0F);
    const auto stated =
        first_number(material, {"$raw.Maya|specularRoughness", "$raw.3dsMax|Parameters|roughness",
                                "$mat.roughnessFactor"});
    // Assimp makes one up for FBX by Blender's rule, whatever wrote the file.
    if (stated && (origin.format != Format::fbx || shininess == 0.0F ||
                   std::abs(*stated - blender_roughness(shininess)) > 1e-5F)) {
        return *stated;
    }
    if (!has_highlight(material)) {
        return 1.0F;
    }
    return origin.from_blender && origin.format == Format::fbx ? blender_roughness(shininess)
                                                               : roughness_of_shininess(shininess);
}

float read_metallic(const aiMaterial& material, const Origin& origin) {
    if (const auto stated = first_number(
            material,
            {"$raw.Maya|metalness", "$raw.3dsMax|Parameters|metalness", "$mat.metallicFactor"})) {
        return *stated;
    }
    // Blender puts it in FBX's reflection.
    if (origin.from_blender && origin.format == Format::fbx) {
        return first_number(material, {"$mat.reflectivity"}).value_or(0.0F);
    }
    return 0.0F;
}

}  // namespace

void read_finish(const aiMaterial& material, const Origin& origin, MaterialDesc& desc) {
    desc.roughness = std::clamp(read_roughness(material, origin), 0.0F, 1.0F);
    desc.metallic = std::clamp(read_metallic(material, origin), 0.0F, 1.0F);
}

}  // namespace xgfx::importing::assimp
