#include "assimp/assimp_materials.hpp"

#include <charconv>

namespace xgfx::importing::assimp {
namespace {

mingl::Wrap wrap_for(aiTextureMapMode mode) {
    if (mode == aiTextureMapMode_Clamp || mode == aiTextureMapMode_Decal) {
        return mingl::Wrap::clamp;
    }
    return mode == aiTextureMapMode_Mirror ? mingl::Wrap::mirror : mingl::Wrap::repeat;
}

}  // namespace

std::string texture_reference(const aiMaterial& material, aiTextureType type) {
    return property<aiString>(material, AI_MATKEY_TEXTURE(type, 0)).value_or(aiString()).C_Str();
}

TextureReader::TextureReader(const aiScene& scene, ImportJob& job)
    : embedded_(array_of(scene.mTextures, scene.mNumTextures)), job_(&job) {}

TextureSlot TextureReader::read(const aiMaterial& material,
                                std::initializer_list<aiTextureType> types, ImageUse use) {
    for (const aiTextureType type : types) {
        aiString reference;
        unsigned uv_set = 0;
        std::array<aiTextureMapMode, 3> modes{};
        if (material.GetTexture(type, 0, &reference, nullptr, &uv_set, nullptr, nullptr,
                                modes.data()) != AI_SUCCESS ||
            reference.length == 0) {
            continue;
        }
        TextureSlot slot{.image = image(reference.C_Str(), use), .uv_set = uv_set == 1 ? 1 : 0};
        slot.sampler.wrap_u = wrap_for(modes[0]);
        slot.sampler.wrap_v = wrap_for(modes[1]);
        if (aiUVTransform transform;
            material.Get(AI_MATKEY_UVTRANSFORM(type, 0), transform) == AI_SUCCESS) {
            slot.uv_transform = flipped_uv_transform(
                {transform.mScaling.x, transform.mScaling.y},
                {transform.mTranslation.x, transform.mTranslation.y}, transform.mRotation);
        }
        return slot;
    }
    return {};
}

// An embedded image goes by "*" and its number, or by the name that its file had.
const aiTexture* TextureReader::find_embedded(std::string_view reference) const {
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

mingl::Image TextureReader::image(std::string_view reference, ImageUse use) {
    const aiTexture* texture = find_embedded(reference);
    if (texture == nullptr) {
        return job_->image_from_file(reference, use);
    }
    const auto [entry, is_new] = decoded_.try_emplace({texture, use});
    if (is_new) {
        entry->second = decode(*texture, reference, use);
    }
    return entry->second;
}

// With a height of zero, the width counts the bytes of an image file.
mingl::Image TextureReader::decode(const aiTexture& texture, std::string_view name, ImageUse use) {
    if (texture.mHeight == 0) {
        return job_->image_from_bytes(
            {reinterpret_cast<const std::byte*>(texture.pcData), texture.mWidth}, name, use);
    }
    xcore::Bytes pixels;
    for (const aiTexel& texel : array_of(texture.pcData, texture.mWidth * texture.mHeight)) {
        pixels.insert(pixels.end(), {std::byte{texel.r}, std::byte{texel.g}, std::byte{texel.b},
                                     std::byte{texel.a}});
    }
    return {glm::ivec2(texture.mWidth, texture.mHeight),
            use == ImageUse::color ? mingl::PixelFormat::srgba8 : mingl::PixelFormat::rgba8,
            std::move(pixels)};
}

}  // namespace xgfx::importing::assimp
