#include "assimp/assimp_materials.hpp"

namespace xgfx::importing::assimp {
namespace {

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

std::vector<MaterialDesc> read_materials(const aiScene& scene, const Origin& origin,
                                         ImportJob& job) {
    TextureReader textures(scene, job);
    MaterialMaps maps(job);
    std::vector<MaterialDesc> materials;
    for (const aiMaterial* material : array_of(scene.mMaterials, scene.mNumMaterials)) {
        MaterialDesc& desc = materials.emplace_back(read_numbers(*material));
        read_finish(*material, origin, desc);
        StatedMaps stated = read_maps(*material, textures);
        // Blender puts its roughness map in the shininess slot as it is.
        stated.roughness_is_gloss &= !origin.from_blender;
        maps.apply(stated, desc);
        desc.occlusion_map =
            textures.read(*material, {aiTextureType_AMBIENT_OCCLUSION}, ImageUse::data);
    }
    return materials;
}

}  // namespace xgfx::importing::assimp
