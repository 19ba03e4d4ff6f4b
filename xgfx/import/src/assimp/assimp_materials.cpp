#include "assimp/assimp_materials.hpp"

namespace xgfx::importing::assimp {
namespace {

// `color`, or white if there is none, with a mask for its alpha. A mask that has no alpha of its
// own is a grey picture, unless it is the colour map itself.
mingl::Image with_opacity(const mingl::Image& color, const mingl::Image& mask) {
    if (color.pixels().data() == mask.pixels().data()) {
        return color;
    }
    const mingl::Image base = mingl::convert(color ? color : mask, mingl::PixelFormat::srgba8);
    const mingl::Image fitted =
        mingl::resized(mingl::convert(mask, mingl::PixelFormat::rgba8), base.size());
    const xcore::ByteView opacity = fitted.pixels();
    bool has_alpha = false;
    for (std::size_t first = 0; first < opacity.size(); first += 4) {
        has_alpha |= opacity[first + 3] != std::byte{255};
    }
    xcore::Bytes pixels = color ? xcore::Bytes(base.pixels().begin(), base.pixels().end())
                                : xcore::Bytes(opacity.size(), std::byte{255});
    for (std::size_t first = 0; first < opacity.size(); first += 4) {
        pixels[first + 3] = opacity[has_alpha ? first + 3 : first];
    }
    return {base.size(), mingl::PixelFormat::srgba8, std::move(pixels)};
}

// Exporters put both heights and normals in the bump slot. Heights are grey, or in red alone.
bool holds_heights(const mingl::Image& image) {
    constexpr int samples = 8;
    constexpr float jpeg_noise = 0.05F;
    for (int index = 0; index < samples * samples; ++index) {
        const glm::ivec2 cell(index % samples, index / samples);
        const glm::vec4 texel = image.pixel((2 * cell + 1) * image.size() / (2 * samples));
        const bool is_grey =
            std::abs(texel.r - texel.g) < jpeg_noise && std::abs(texel.b - texel.g) < jpeg_noise;
        if (!is_grey && texel.g + texel.b > 0.0F) {
            return false;
        }
    }
    return true;
}

class MaterialReader {
public:
    MaterialReader(const aiScene& scene, const Origin& origin, ImportJob& job)
        : textures_(scene, job), origin_(origin), job_(&job) {}

    MaterialDesc read(const aiMaterial& material) {
        MaterialDesc desc{
            .double_sided = property<int>(material, AI_MATKEY_TWOSIDED).value_or(0) != 0,
            .name = material.GetName().C_Str()};
        read_colors(material, desc);
        read_opacity(material, desc);
        read_finish(material, origin_, textures_, desc);
        read_normal_map(material, desc);
        read_baked_light(material, desc);
        desc.occlusion_map =
            textures_.read(material, {aiTextureType_AMBIENT_OCCLUSION}, ImageUse::data);
        return desc;
    }

private:
    // In the programs that write these formats, a map takes the colour's place.
    void read_colors(const aiMaterial& material, MaterialDesc& desc) {
        desc.color_map = textures_.read(material, {aiTextureType_DIFFUSE, aiTextureType_BASE_COLOR},
                                        ImageUse::color);
        if (aiColor3D color;
            !desc.color_map.image && (material.Get(AI_MATKEY_BASE_COLOR, color) == AI_SUCCESS ||
                                      material.Get(AI_MATKEY_COLOR_DIFFUSE, color) == AI_SUCCESS)) {
            desc.color = {color.r, color.g, color.b, 1.0F};
        }
        if (TextureSlot map = textures_.read(
                material, {aiTextureType_EMISSIVE, aiTextureType_EMISSION_COLOR}, ImageUse::color);
            map.image) {
            desc.emissive = glm::vec3(1.0F);
            job_->set_emissive_map(desc, std::move(map));
        } else if (aiColor3D color; material.Get(AI_MATKEY_COLOR_EMISSIVE, color) == AI_SUCCESS) {
            desc.emissive = {color.r, color.g, color.b};
        }
    }

    void read_opacity(const aiMaterial& material, MaterialDesc& desc) {
        // Exporters disagree on whether 0 is clear or solid, and nobody exports what cannot be
        // seen.
        if (float opacity = 1.0F; material.Get(AI_MATKEY_OPACITY, opacity) == AI_SUCCESS &&
                                  opacity > 0.0F && opacity < 1.0F) {
            desc.color.a = opacity;
            desc.alpha_mode = AlphaMode::blended;
        }
        if (TextureSlot mask = textures_.read(material, {aiTextureType_OPACITY}, ImageUse::color);
            mask.image && !job_->is_placeholder(mask.image)) {
            desc.alpha_mode = std::max(desc.alpha_mode, AlphaMode::cutout);
            mingl::Image& masked =
                masked_[{desc.color_map.image.pixels().data(), mask.image.pixels().data()}];
            if (!masked) {
                masked = with_opacity(desc.color_map.image, mask.image);
            }
            desc.color_map = desc.color_map.image ? desc.color_map : mask;
            desc.color_map.image = masked;
        }
        if (property<int>(material, AI_MATKEY_BLEND_FUNC) == aiBlendMode_Additive) {
            desc.alpha_mode = AlphaMode::additive;
        }
    }

    void read_normal_map(const aiMaterial& material, MaterialDesc& desc) {
        TextureSlot map = textures_.read(
            material, {aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA, aiTextureType_HEIGHT},
            ImageUse::data);
        if (!map.image) {
            return;
        }
        if (holds_heights(map.image)) {
            job_->warn("bump maps that hold heights are left out; bake them into normal maps");
            return;
        }
        desc.normal_map = std::move(map);
        if (const float scale = property<float>(material, AI_MATKEY_BUMPSCALING).value_or(1.0F);
            std::isfinite(scale) && scale != 0.0F) {
            desc.normal_scale = scale;
        }
    }

    // Light travels in the ambient slot, but many exporters just repeat the colour map there.
    void read_baked_light(const aiMaterial& material, MaterialDesc& desc) {
        const bool on_second_uvs =
            property<int>(material, AI_MATKEY_UVWSRC(aiTextureType_AMBIENT, 0)) == 1;
        const aiTextureType type = on_second_uvs ? aiTextureType_AMBIENT : aiTextureType_LIGHTMAP;
        if (texture_reference(material, type) ==
            texture_reference(material, aiTextureType_DIFFUSE)) {
            return;
        }
        if (TextureSlot map = textures_.read(material, {type}, ImageUse::color);
            map.image && !job_->is_placeholder(map.image)) {
            desc.baked_light_map = std::move(map);
        }
    }

    TextureReader textures_;
    Origin origin_;
    ImportJob* job_;
    std::map<std::pair<const std::byte*, const std::byte*>, mingl::Image> masked_;
};

}  // namespace

std::vector<MaterialDesc> read_materials(const aiScene& scene, const Origin& origin,
                                         ImportJob& job) {
    MaterialReader reader(scene, origin, job);
    std::vector<MaterialDesc> materials;
    for (const aiMaterial* material : array_of(scene.mMaterials, scene.mNumMaterials)) {
        materials.push_back(reader.read(*material));
    }
    return materials;
}

}  // namespace xgfx::importing::assimp
