#pragma once

#include <mingl/pass.hpp>

#include "render/gpu_terrains.hpp"
#include "render/gpu_textures.hpp"
#include "render/view.hpp"

namespace xgfx::detail {

/// The seam between the tiers: all above it is the same on every driver.
class DrawPath {
public:
    struct Abilities {
        bool cascades = false;
        bool order_independence = false;
    };

    DrawPath() = default;
    DrawPath(const DrawPath&) = delete;
    DrawPath& operator=(const DrawPath&) = delete;
    virtual ~DrawPath() = default;

    [[nodiscard]] virtual Abilities abilities() const = 0;
    /// Frees the GPU's copies of assets that have gone.
    virtual void drop_expired() = 0;

    /// Sends what all the draws of a picture share.
    virtual void begin_picture(const View& view) = 0;
    /// A colour as the surfaces of this path would show it.
    [[nodiscard]] virtual glm::vec3 exposed(const Environment& environment,
                                            glm::vec3 color) const = 0;
    virtual void draw_sky(const View& view, const Sky& sky, mingl::Pass& pass) = 0;
    virtual void draw(const View& view, const Surface& surface, mingl::Pass& pass) = 0;

    /// Draws `Steps::unordered` over `pass`, whose viewport is `area`. Only for a path that has
    /// `order_independence`.
    virtual void blend_in_any_order(const View& /*view*/, mingl::Device& /*device*/,
                                    const mingl::Rect& /*area*/, mingl::Pass& /*pass*/) {}

    GpuTerrains terrains;
};

/// Nodes and palettes in float textures, and one draw call for any number of instances.
[[nodiscard]] std::unique_ptr<DrawPath> make_gl3_path(mingl::Device& device, GpuTextures& textures);
/// The same shading, with matrices in attributes and palettes in uniforms.
[[nodiscard]] std::unique_ptr<DrawPath> make_gl2_path(mingl::Device& device, GpuTextures& textures);
/// No shaders: deformed on the CPU, and lit at the vertices in gamma space.
[[nodiscard]] std::unique_ptr<DrawPath> make_fixed_path(mingl::Device& device,
                                                        GpuTextures& textures);

}  // namespace xgfx::detail
