#pragma once

#include <xgfx/scene_types.hpp>

#include <mingl/image.hpp>

namespace xgfx {

/// A picture that is projected onto the meshes and terrain in a box round its node, such as a
/// stain or a scorch mark. It is projected down the node's -Y, with its top towards -Z, and changes
/// the surface before that is lit. Skinned meshes take none, and nor do the tiers below `gl3`.
struct DecalDesc {
    /// The box in metres, before the node's scale. Y is how deep it reaches.
    glm::vec3 size{1.0F, 0.5F, 1.0F};
    glm::vec4 color{1.0F};      ///< Linear. It multiplies the image, and its alpha is the opacity.
    mingl::Image image{};       ///< Without one, the decal is a rectangle of its colour.
    mingl::Image normal_map{};  ///< It tilts the surface's normal, as a material's would.
    glm::vec3 emissive{0.0F};   ///< The light that it gives off, which multiplies the image.
    std::optional<float> roughness{};  ///< From 0 to 1. By default the surface keeps its own.
    /// The decal fades out on surfaces that are turned this many radians from its node's Y.
    float max_angle = 1.4F;
    Layers layers = all_layers;  ///< Only nodes in one of these layers take the decal.
};

}  // namespace xgfx
