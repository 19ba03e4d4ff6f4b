#pragma once

#include <mingl/image.hpp>
#include <mingl/sampler.hpp>
#include <xcore/containers/handle.hpp>

#include <string>
#include <vector>

namespace xgfx {

/// An image in a scene whose pixels the game changes.
using DynamicImage = xcore::Handle<struct DynamicImageTag>;
/// An image in a scene that a renderer draws into.
using ViewTarget = xcore::Handle<struct ViewTargetTag>;

/// An image on a surface. Without one the slot has no effect.
struct TextureSlot {
    mingl::Image image{};
    mingl::Sampler sampler{.anisotropy = 4.0F};
    int uv_set = 0;                ///< 0 or 1.
    glm::mat3 uv_transform{1.0F};  ///< Applied to (u, v, 1).
    DynamicImage dynamic_image{};  ///< Takes the place of `image`.
    ViewTarget view_target{};      ///< Takes the place of both.
};

enum class AlphaMode {
    opaque,    ///< Alpha is ignored.
    cutout,    ///< Pixels below `alpha_cutoff` are not drawn.
    blended,   ///< Drawn after the others, from back to front.
    additive,  ///< Adds its colour times its alpha to what is behind, as fire does.
};

enum class Shading {
    lit,    ///< The physical model of glTF. Below the `gl3` tier it is drawn as `blinn_phong`.
    unlit,  ///< The colour as it is.
    toon,   ///< Light in flat bands.
    /// A cheaper model that reads only `metallic` and `roughness`, and is wholly matt by default.
    blinn_phong,
};

/// How a blended mesh is drawn where it covers itself. Any but the first takes a draw for each
/// node.
enum class SelfOverlap {
    unsorted,  ///< In the order of its triangles, which is right for a convex mesh.
    nearest,   ///< Only the nearest surface shows: a depth pass comes before the colour pass.
    sorted,    ///< Its triangles are sorted for each picture.
};

/// A line round the silhouette. It has gaps where a mesh has hard edges.
struct Outline {
    float width = 0.0F;  ///< Metres. At 0 there is none.
    glm::vec3 color{0.01F};
};

/// GLSL that changes what a material's fields and maps give before it is lit, and GLSL that moves
/// its vertices. The `fixed` tier goes without. docs/materials.md has their inputs and outputs.
struct SurfaceFunction {
    /// Defines `void edit_surface(Fragment fragment, inout Surface surface)`, or is empty.
    std::string source{};
    std::vector<glm::vec4> parameters{};  ///< `u_parameters[0]` and on; at most 16.
    std::vector<TextureSlot> maps{};  ///< `u_map0` and on; at most 12. Their UV fields are unused.
    /// Defines `void move_vertex(inout Vertex vertex)`, or is empty. Shadows move too.
    std::string vertex_source{};
    /// The most metres that `move_vertex` moves a vertex. Culling leaves that much room.
    float vertex_reach = 1.0F;
};

/// What a surface looks like. Colours are linear, and each factor multiplies its map.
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

    float metallic = 0.0F;                 ///< From 0 to 1.
    float roughness = 1.0F;                ///< From 0, a mirror, to 1, wholly matt.
    TextureSlot metallic_roughness_map{};  ///< Roughness in green and metallic in blue.
    TextureSlot occlusion_map{};           ///< Red dims the ambient light.
    float occlusion_strength = 1.0F;
    /// In tangent space with green up, as in glTF: RGB, `dxt5nm`, `bc5` or `rg8`.
    TextureSlot normal_map{};
    float normal_scale = 1.0F;
    /// Light that a tool has worked out, which takes the place of the ambient light.
    /// It is usually on UV set 1.
    TextureSlot baked_light_map{};

    int toon_bands = 2;  ///< Levels of direct light, with darkness; 2 or more.
    Outline outline{};
    SelfOverlap self_overlap = SelfOverlap::unsorted;
    float sort_offset = 0.0F;  ///< When blended, it is sorted as if this many metres nearer.
    SurfaceFunction surface_function{};

    /// The share of light that goes through the surface, as through glass, from 0 to 1. Metal lets
    /// nothing through. Where a device cannot refract, the surface is blended instead.
    float transmission = 0.0F;
    TextureSlot transmission_map{};  ///< Red multiplies `transmission`.

    // The rest is as glTF defines it, and is drawn by `Shading::lit` on the `gl3` tier.

    float ior = 1.5F;            ///< The index of refraction. As in glTF, 0 stands for infinity.
    float specular = 1.0F;       ///< The strength of a non-metal's reflection, from 0 to 1.
    TextureSlot specular_map{};  ///< Alpha multiplies `specular`.
    glm::vec3 specular_color{1.0F};  ///< Tints a non-metal's reflection where it is seen head on.
    TextureSlot specular_color_map{};
    float clear_coat = 0.0F;                 ///< The strength of a layer of varnish, from 0 to 1.
    TextureSlot clear_coat_map{};            ///< Red multiplies `clear_coat`.
    float clear_coat_roughness = 0.0F;       ///< From 0 to 1.
    TextureSlot clear_coat_roughness_map{};  ///< Green multiplies `clear_coat_roughness`.
    TextureSlot clear_coat_normal_map{};
    float clear_coat_normal_scale = 1.0F;
    /// How far light travels inside glass, in metres before the node's scale. At 0 the glass is a
    /// thin sheet, which does not bend light.
    float thickness = 0.0F;
    TextureSlot thickness_map{};  ///< Green multiplies `thickness`.
    /// What white light turns into over `attenuation_distance` metres inside glass.
    glm::vec3 attenuation_color{1.0F};
    float attenuation_distance = 1.0F;
};

}  // namespace xgfx
