#pragma once

#include "render/cpu_vertices.hpp"
#include "render/fixed_lights.hpp"
#include "render/gpu_textures.hpp"

namespace xgfx::detail {

/// Copies of some triangles that have the same lights.
struct FixedJob {
    const View& view;
    const Surface& surface;
    mingl::Pass& pass;
    Geometry geometry;
    std::span<const Row> rows;
    const NearLights& lights;
};

/// A material without shaders. There are only two textures to a pass, so after the one for colour
/// come those for a terrain's layers, baked light or the sun's shadow, and emission.
class FixedPasses {
public:
    FixedPasses(mingl::Device& device, GpuTextures& textures)
        : textures_(&textures), instances_(device, mingl::Attribute::color) {}

    void begin_picture(const View& view) { lights_ = FittedLights(view.scene->environment); }
    void draw(const FixedJob& job);

    /// Of an instance with that tint, as on the screen.
    [[nodiscard]] static glm::vec4 color_of(const View& view, const Surface& surface,
                                            const glm::vec4& tint);

private:
    void draw_flat(const FixedJob& job);
    void draw_color(const FixedJob& job);
    void draw_layers(const FixedJob& job);
    void multiply(const FixedJob& job, mingl::FixedFunction shading, bool doubled = false);
    void add_emission(const FixedJob& job);

    [[nodiscard]] mingl::FixedFunction shadowed(const FixedJob& job) const;
    [[nodiscard]] mingl::FixedProjector lightmap(const View& view, LightmapForm form);
    template <typename ColorOf>
    void submit(const FixedJob& job, const mingl::FixedFunction& shading,
                const mingl::RenderState& state, const ColorOf& color_for) {
        job.pass.draw(
            shading, *job.geometry.mesh,
            job.geometry.options({}, state, instances_.load(job.view, job.rows, color_for)));
    }

    GpuTextures* textures_;
    InstanceRecords instances_;
    FittedLights lights_;
};

}  // namespace xgfx::detail
