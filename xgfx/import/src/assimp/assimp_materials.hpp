#pragma once

// The pieces of the reader of Assimp's materials.

#include "assimp/assimp.hpp"
#include "material_maps.hpp"

#include <assimp/material.h>

namespace xgfx::importing::assimp {

/// A material's number or colour. `key` is one of the AI_MATKEY macros, which are three arguments.
template <typename T>
[[nodiscard]] std::optional<T> property(const aiMaterial& material, const char* key,
                                        unsigned type = 0, unsigned index = 0) {
    T value{};
    aiReturn result = AI_FAILURE;
    if constexpr (std::is_arithmetic_v<T>) {
        unsigned room = 1;  // Without it, Assimp writes as many numbers as the file has.
        result = material.Get(key, type, index, &value, &room);
    } else {
        result = material.Get(key, type, index, value);
    }
    return result == AI_SUCCESS ? std::optional(value) : std::nullopt;
}

/// The name of the material's first image of that type, or nothing.
[[nodiscard]] std::string texture_reference(const aiMaterial& material, aiTextureType type);

/// Loads each of a scene's images once for each use.
class TextureReader {
public:
    TextureReader(const aiScene& scene, ImportJob& job);

    /// The first of `types` that the material has.
    [[nodiscard]] TextureSlot read(const aiMaterial& material,
                                   std::initializer_list<aiTextureType> types, ImageUse use);

private:
    [[nodiscard]] const aiTexture* find_embedded(std::string_view reference) const;
    mingl::Image image(std::string_view reference, ImageUse use);
    mingl::Image decode(const aiTexture& texture, std::string_view name, ImageUse use);

    std::span<aiTexture* const> embedded_;
    ImportJob* job_;
    std::map<std::pair<const aiTexture*, ImageUse>, mingl::Image> decoded_;
};

}  // namespace xgfx::importing::assimp
