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

const std::byte* address_of(const mingl::Image& image) {
    return image ? image.pixels().data() : nullptr;
}

// Copies the red of `grey`, if there is one, into a channel of `pixels`.
void copy_channel(const mingl::Image& grey, glm::ivec2 size, bool invert, std::size_t channel,
                  xcore::Bytes& pixels) {
    if (!grey) {
        return;
    }
    const mingl::Image plain = mingl::convert(grey, mingl::PixelFormat::rgba8);
    const mingl::Image fitted = plain.size() == size ? plain : mingl::resized(plain, size);
    const xcore::ByteView source = fitted.pixels();
    for (std::size_t first = 0; first < source.size(); first += 4) {
        pixels[first + channel] = invert ? ~source[first] : source[first];
    }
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
            slot.uv_transform = uv_transform(transform);
        }
        return slot;
    }
    return {};
}

mingl::Image TextureReader::packed(const mingl::Image& roughness, bool is_gloss,
                                   const mingl::Image& metallic) {
    // One image for both is packed already.
    if (address_of(roughness) == address_of(metallic) && !is_gloss) {
        return roughness;
    }
    mingl::Image& result = packed_[{address_of(roughness), is_gloss, address_of(metallic)}];
    if (!result) {
        const glm::ivec2 size = glm::max(roughness ? roughness.size() : glm::ivec2(1),
                                         metallic ? metallic.size() : glm::ivec2(1));
        xcore::Bytes pixels(mingl::byte_size(mingl::PixelFormat::rgba8, size), std::byte{255});
        copy_channel(roughness, size, is_gloss, 1, pixels);
        copy_channel(metallic, size, false, 2, pixels);
        result = {size, mingl::PixelFormat::rgba8, std::move(pixels)};
    }
    return result;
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
