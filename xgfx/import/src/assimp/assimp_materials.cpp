#include "assimp/assimp.hpp"

#include <assimp/material.h>

#include <charconv>

namespace xgfx::importing::assimp {
namespace {

mingl::Wrap wrap_for(aiTextureMapMode mode) {
    if (mode == aiTextureMapMode_Clamp || mode == aiTextureMapMode_Decal) {
        return mingl::Wrap::clamp;
    }
    return mode == aiTextureMapMode_Mirror ? mingl::Wrap::mirror : mingl::Wrap::repeat;
}

// Assimp's transform is for UVs that count from the bottom, and turns about the image's centre.
glm::mat3 uv_transform(const aiUVTransform& stated) {
    const glm::mat3 flip({1, 0, 0}, {0, -1, 0}, {0, 1, 1});
    const glm::mat3 place({stated.mScaling.x, 0, 0}, {0, stated.mScaling.y, 0},
                          {stated.mTranslation.x, stated.mTranslation.y, 1});
    const glm::vec2 right(std::cos(stated.mRotation), std::sin(stated.mRotation));
    const glm::vec2 up(-right.y, right.x);
    const glm::mat3 turn({right, 0}, {up, 0}, {0.5F - (right + up) / 2.0F, 1});
    return flip * place * turn * flip;
}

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

class MaterialReader {
public:
    MaterialReader(const aiScene& scene, ImportJob& job)
        : embedded_(array_of(scene.mTextures, scene.mNumTextures)), job_(&job) {}

    MaterialDesc read(const aiMaterial& material) {
        MaterialDesc desc{.color_map = read_slot(material, aiTextureType_DIFFUSE),
                          .name = material.GetName().C_Str()};
        if (!desc.color_map.image) {
            desc.color_map = read_slot(material, aiTextureType_BASE_COLOR);
        }
        // In the programs that write these formats, a map takes the colour's place.
        if (aiColor3D color;
            !desc.color_map.image && material.Get(AI_MATKEY_COLOR_DIFFUSE, color) == AI_SUCCESS) {
            desc.color = {color.r, color.g, color.b, 1.0F};
        }
        if (TextureSlot map = read_slot(material, aiTextureType_EMISSIVE); map.image) {
            desc.emissive = glm::vec3(1.0F);
            job_->set_emissive_map(desc, std::move(map));
        } else if (aiColor3D color; material.Get(AI_MATKEY_COLOR_EMISSIVE, color) == AI_SUCCESS) {
            desc.emissive = {color.r, color.g, color.b};
        }

        // Exporters disagree on whether 0 is clear or solid, and nobody exports what cannot be
        // seen.
        if (float opacity = 1.0F; material.Get(AI_MATKEY_OPACITY, opacity) == AI_SUCCESS &&
                                  opacity > 0.0F && opacity < 1.0F) {
            desc.color.a = opacity;
            desc.alpha_mode = AlphaMode::blended;
        }
        if (TextureSlot mask = read_slot(material, aiTextureType_OPACITY);
            mask.image && !job_->is_placeholder(mask.image)) {
            desc.alpha_mode = std::max(desc.alpha_mode, AlphaMode::cutout);
            mask.image = with_opacity(desc.color_map.image, mask.image);
            desc.color_map = desc.color_map.image ? desc.color_map : mask;
            desc.color_map.image = mask.image;
        }
        int two_sided = 0;
        material.Get(AI_MATKEY_TWOSIDED, two_sided);
        desc.double_sided = two_sided != 0;
        return desc;
    }

private:
    TextureSlot read_slot(const aiMaterial& material, aiTextureType type) {
        aiString reference;
        unsigned uv_set = 0;
        std::array<aiTextureMapMode, 3> modes{};
        if (material.GetTexture(type, 0, &reference, nullptr, &uv_set, nullptr, nullptr,
                                modes.data()) != AI_SUCCESS ||
            reference.length == 0) {
            return {};
        }
        TextureSlot slot{.image = image(reference.C_Str()), .uv_set = uv_set == 1 ? 1 : 0};
        slot.sampler.wrap_u = wrap_for(modes[0]);
        slot.sampler.wrap_v = wrap_for(modes[1]);
        if (aiUVTransform transform;
            material.Get(AI_MATKEY_UVTRANSFORM(type, 0), transform) == AI_SUCCESS) {
            slot.uv_transform = uv_transform(transform);
        }
        return slot;
    }

    // An embedded image goes by "*" and its number, or by the name that its file had.
    [[nodiscard]] const aiTexture* find_embedded(std::string_view reference) const {
        if (reference.starts_with('*')) {
            std::size_t index = embedded_.size();
            std::from_chars(reference.data() + 1, reference.data() + reference.size(), index);
            return index < embedded_.size() ? embedded_[index] : nullptr;
        }
        const aiTexture* same_name = nullptr;
        for (const aiTexture* texture : embedded_) {
            if (texture->mFilename.C_Str() == reference) {
                return texture;
            }
            if (xcore::to_lower(file_name_of(texture->mFilename.C_Str())) ==
                xcore::to_lower(file_name_of(reference))) {
                same_name = texture;
            }
        }
        return same_name;
    }

    mingl::Image image(std::string_view reference) {
        const aiTexture* texture = find_embedded(reference);
        if (texture == nullptr) {
            return job_->image_from_file(reference);
        }
        mingl::Image& decoded = decoded_[texture];
        if (!decoded) {
            decoded = decode(*texture, reference);
        }
        return decoded;
    }

    // With a height of zero, the width counts the bytes of an image file.
    mingl::Image decode(const aiTexture& texture, std::string_view name) {
        if (texture.mHeight == 0) {
            return job_->image_from_bytes(
                {reinterpret_cast<const std::byte*>(texture.pcData), texture.mWidth}, name);
        }
        xcore::Bytes pixels;
        for (const aiTexel& texel : array_of(texture.pcData, texture.mWidth * texture.mHeight)) {
            pixels.insert(pixels.end(), {std::byte{texel.r}, std::byte{texel.g}, std::byte{texel.b},
                                         std::byte{texel.a}});
        }
        return {glm::ivec2(texture.mWidth, texture.mHeight), mingl::PixelFormat::srgba8,
                std::move(pixels)};
    }

    std::span<aiTexture* const> embedded_;
    ImportJob* job_;
    std::map<const aiTexture*, mingl::Image> decoded_;
};

}  // namespace

std::vector<MaterialDesc> read_materials(const aiScene& scene, ImportJob& job) {
    MaterialReader reader(scene, job);
    std::vector<MaterialDesc> materials;
    for (const aiMaterial* material : array_of(scene.mMaterials, scene.mNumMaterials)) {
        materials.push_back(reader.read(*material));
    }
    return materials;
}

}  // namespace xgfx::importing::assimp
