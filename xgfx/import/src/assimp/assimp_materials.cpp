#include "assimp/assimp_materials.hpp"

#include <algorithm>

namespace xgfx::importing::assimp {
namespace {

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

void read_finish(const aiMaterial& material, MaterialDesc& desc) {
    const auto number = [&material](const char* key, float fallback) {
        const float stated = property<float>(material, key).value_or(fallback);
        return std::isfinite(stated) ? stated : fallback;
    };
    const float roughness =
        has_highlight(material) ? roughness_of_shininess(number("$mat.shininess", 0.0F)) : 1.0F;
    desc.roughness = std::clamp(number("$mat.roughnessFactor", roughness), 0.0F, 1.0F);
    desc.metallic = std::clamp(number("$mat.metallicFactor", 0.0F), 0.0F, 1.0F);
}

MaterialDesc read_numbers(const aiMaterial& material) {
    MaterialDesc desc{.double_sided = property<int>(material, AI_MATKEY_TWOSIDED).value_or(0) != 0,
                      .name = material.GetName().C_Str()};
    if (aiColor3D color; material.Get(AI_MATKEY_BASE_COLOR, color) == AI_SUCCESS ||
                         material.Get(AI_MATKEY_COLOR_DIFFUSE, color) == AI_SUCCESS) {
        desc.color = {color.r, color.g, color.b, 1.0F};
    }
    if (aiColor3D color; material.Get(AI_MATKEY_COLOR_EMISSIVE, color) == AI_SUCCESS) {
        desc.emissive = {color.r, color.g, color.b};
    }
    set_opacity(desc, property<float>(material, AI_MATKEY_OPACITY).value_or(1.0F));
    if (property<int>(material, AI_MATKEY_BLEND_FUNC) == aiBlendMode_Additive) {
        desc.alpha_mode = AlphaMode::additive;
    }
    if (const float scale = property<float>(material, AI_MATKEY_BUMPSCALING).value_or(1.0F);
        std::isnormal(scale)) {
        desc.normal_scale = scale;
    }
    return desc;
}

StatedMaps read_maps(const aiMaterial& material, TextureReader& textures) {
    const auto color = [&](std::initializer_list<aiTextureType> types) {
        return textures.read(material, types, ImageUse::color);
    };
    const auto data = [&](std::initializer_list<aiTextureType> types) {
        return textures.read(material, types, ImageUse::data);
    };
    const bool ambient_is_light =
        property<int>(material, AI_MATKEY_UVWSRC(aiTextureType_AMBIENT, 0)) == 1;
    return {
        .color = color({aiTextureType_DIFFUSE, aiTextureType_BASE_COLOR}),
        .emissive = color({aiTextureType_EMISSIVE, aiTextureType_EMISSION_COLOR}),
        .opacity = color({aiTextureType_OPACITY}),
        .baked_light = color({ambient_is_light ? aiTextureType_AMBIENT : aiTextureType_LIGHTMAP}),
        .normal = data({aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA, aiTextureType_HEIGHT}),
        .roughness = data({aiTextureType_DIFFUSE_ROUGHNESS, aiTextureType_SHININESS}),
        .metallic = data({aiTextureType_METALNESS}),
        .roughness_is_gloss = texture_reference(material, aiTextureType_DIFFUSE_ROUGHNESS).empty()};
}

}  // namespace

std::vector<MaterialDesc> read_materials(const aiScene& scene, ImportJob& job) {
    TextureReader textures(scene, job);
    MaterialMaps maps(job);
    std::vector<MaterialDesc> materials;
    for (const aiMaterial* material : array_of(scene.mMaterials, scene.mNumMaterials)) {
        MaterialDesc& desc = materials.emplace_back(read_numbers(*material));
        read_finish(*material, desc);
        maps.apply(read_maps(*material, textures), desc);
        desc.occlusion_map =
            textures.read(*material, {aiTextureType_AMBIENT_OCCLUSION}, ImageUse::data);
    }
    return materials;
}

}  // namespace xgfx::importing::assimp
