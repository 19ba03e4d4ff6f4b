#pragma once

#include <mingl/pass.hpp>

#include "render/gpu/gpu_terrains.hpp"
#include "render/gpu/gpu_textures.hpp"
#include "render/tiers/particle_tiles.hpp"

namespace xgfx::detail {

/// Draws buckets, and knows nothing of their order. It is the seam between the tiers.
class DrawPath {
public:
    DrawPath() = default;
    DrawPath(const DrawPath&) = delete;
    DrawPath& operator=(const DrawPath&) = delete;
    virtual ~DrawPath() = default;

    /// Frees the GPU's copies of assets that have gone, and sends what all draws of a view share.
    void begin_view(const View& view);
    /// A solid surface is followed by its outline, and one that needs it follows its own depth.
    void draw(const View& view, const Bucket& bucket, mingl::Pass& pass);

    /// What the view's buckets have drawn only to darken shadows, where that takes further draws.
    [[nodiscard]] virtual RenderStats shadowing_draws() const { return {}; }

protected:
    GpuTerrains terrains;

private:
    void draw_run(const View& view, const Bucket& bucket, std::span<const Draw> run,
                  mingl::Pass& pass);
    virtual void prepare(const View& view) = 0;
    virtual void draw_surface(const View& view, const Surface& surface, mingl::Pass& pass) = 0;

    ParticleTiles particles_;
};

/// Nodes and palettes in float textures, and one draw call for any number of instances.
[[nodiscard]] std::unique_ptr<DrawPath> make_gl3_path(mingl::Device& device, GpuTextures& textures);
/// The same shading, with matrices in attributes and palettes in uniforms.
[[nodiscard]] std::unique_ptr<DrawPath> make_gl2_path(mingl::Device& device, GpuTextures& textures);
/// No shaders: deformed on the CPU, and lit at the vertices in gamma space.
[[nodiscard]] std::unique_ptr<DrawPath> make_fixed_path(mingl::Device& device,
                                                        GpuTextures& textures);
/// The one for the device's tier.
[[nodiscard]] std::unique_ptr<DrawPath> make_draw_path(mingl::Device& device,
                                                       GpuTextures& textures);

}  // namespace xgfx::detail
