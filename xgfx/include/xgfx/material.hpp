#pragma once

#include <mingl/image.hpp>
#include <mingl/sampler.hpp>

#include <string>

namespace xgfx {

/// An image on a surface. Without one the slot reads as white.
struct TextureSlot {
    mingl::Image image{};
    mingl::Sampler sampler{.anisotropy = 4.0F};
    int uv_set = 0;                ///< 0 or 1.
    glm::mat3 uv_transform{1.0F};  ///< Applied to (u, v, 1).
};

enum class AlphaMode {
    opaque,   ///< Alpha is ignored.
    cutout,   ///< Pixels below `alpha_cutoff` are not drawn.
    blended,  ///< Drawn after the others, from back to front.
};

enum class Shading { lit, unlit };

/// What a surface looks like. Colours are linear, and each multiplies its map.
struct MaterialDesc {
    glm::vec4 color{1.0F};
    TextureSlot color_map{};
    glm::vec3 emissive{0.0F};
    TextureSlot emissive_map{};
    Shading shading = Shading::lit;
    AlphaMode alpha_mode = AlphaMode::opaque;
    float alpha_cutoff = 0.5F;
    bool double_sided = false;
    std::string name{};
};

}  // namespace xgfx
