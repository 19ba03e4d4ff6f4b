// Turns specular-glossiness into metallic-roughness by the method that Khronos gives with the
// extension. A surface that reflects more than a non-metal's 4% is in part metal. How much follows
// from a quadratic, since both kinds of material must give the same diffuse and specular light.

#include "assets/texel_maps.hpp"
#include "gltf/gltf.hpp"

namespace xgfx::importing::gltf {
namespace {

constexpr float plain_reflectance = 0.04F;

float perceived(const glm::vec3& color) {
    return std::sqrt(glm::dot(color * color, glm::vec3(0.299F, 0.587F, 0.114F)));
}

struct Converted {
    glm::vec4 color;
    float metallic;
};

Converted as_metallic(const glm::vec4& diffuse, const glm::vec3& specular) {
    const float reflected = perceived(specular);
    const float absorbed = 1.0F - std::max({specular.r, specular.g, specular.b});
    const glm::vec3 scattered =
        glm::vec3(diffuse) * std::min(absorbed / (1.0F - plain_reflectance), 1.0F);
    if (reflected <= plain_reflectance * 1.001F) {
        return {{scattered, diffuse.a}, 0.0F};
    }
    const float linear = perceived(scattered) + reflected - 2.0F * plain_reflectance;
    const float root =
        std::sqrt(linear * linear + 4.0F * plain_reflectance * (reflected - plain_reflectance));
    const float metallic = std::clamp((root - linear) / (2.0F * plain_reflectance), 1e-6F, 1.0F);
    const glm::vec3 by_diffuse = scattered / std::max(1.0F - metallic, 1e-6F);
    const glm::vec3 by_specular = (specular - plain_reflectance * (1.0F - metallic)) / metallic;
    const glm::vec3 color = glm::mix(by_diffuse, by_specular, metallic * metallic);
    return {{glm::clamp(color, 0.0F, 1.0F), diffuse.a}, metallic};
}

// The values of both maps, times their factors, at the texels of one layout.
class GlossyTexels {
public:
    GlossyTexels(const Glossy& glossy, const detail::MapLayout& layout)
        : glossy_(&glossy),
          diffuse_(glossy.diffuse_map, layout, true),
          specular_(glossy.specular_glossiness_map, layout, true) {}

    [[nodiscard]] Converted converted(std::size_t texel) const {
        return as_metallic(glossy_->diffuse * diffuse_[texel],
                           glossy_->specular * glm::vec3(specular_[texel]));
    }
    [[nodiscard]] float roughness(std::size_t texel) const {
        return 1.0F - glossy_->glossiness * specular_[texel].a;
    }

private:
    const Glossy* glossy_;
    detail::MapTexels diffuse_;
    detail::MapTexels specular_;
};

}  // namespace

void convert_glossy(const Glossy& glossy, MaterialDesc& material) {
    const Converted plain = as_metallic(glossy.diffuse, glossy.specular);
    material.color = plain.color;
    material.color_map = glossy.diffuse_map;
    material.metallic = plain.metallic;
    material.roughness = 1.0F - glossy.glossiness;

    // Where nothing can be metal, the diffuse map is the colour map as it stands.
    const bool has_maps = glossy.diffuse_map.image || glossy.specular_glossiness_map.image;
    const bool has_metal = has_maps && plain.metallic > 0.0F;
    if (has_metal) {
        const detail::MapLayout layout({&glossy.diffuse_map, &glossy.specular_glossiness_map});
        const GlossyTexels texels(glossy, layout);
        material.color = glm::vec4(1.0F);
        material.color_map = detail::bake_map(
            layout, true, [&](std::size_t texel) { return texels.converted(texel).color; });
    }
    if (has_metal || glossy.specular_glossiness_map.image) {
        const detail::MapLayout layout({&glossy.specular_glossiness_map, &glossy.diffuse_map});
        const GlossyTexels texels(glossy, layout);
        material.metallic = has_metal ? 1.0F : 0.0F;
        material.roughness = 1.0F;
        material.metallic_roughness_map = detail::bake_map(layout, false, [&](std::size_t texel) {
            return glm::vec4(1.0F, texels.roughness(texel), texels.converted(texel).metallic, 1.0F);
        });
    }
}

}  // namespace xgfx::importing::gltf
