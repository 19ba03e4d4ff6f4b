#pragma once

#include "render/gpu/cpu_vertices.hpp"
#include "render/gpu/gpu_textures.hpp"
#include "render/tiers/fixed_lights.hpp"
#include "render/tiers/fixed_skinning.hpp"

namespace xgfx::detail {

/// Copies of some triangles that have the same lights.
struct FixedJob {
    const View& view;
    const Surface& surface;
    mingl::Pass& pass;
    Geometry geometry;
    std::span<const Row> rows;
    const NearLights& lights;
    /// As on the screen. With these, the geometry reads `FixedPasses::color_stream`, and all rows
    /// have one tint.
    std::span<const glm::vec4> vertex_colors{};
    /// Unless this is empty, a vertex program skins the geometry by it.
    std::span<const glm::vec4> palette{};
};

/// A material without shaders. There are only two textures to a pass, so after the one for colour
/// come those for a terrain's layers, baked light or the sun's shadow, and emission.
class FixedPasses {
public:
    FixedPasses(mingl::Device& device, GpuTextures& textures)
        : textures_(&textures),
          skinning_(device),
          instances_(device, mingl::Attribute::color),
          color_stream_(device, {{mingl::Attribute::color, 4}}) {}

    void begin_view(const View& view);
    void draw(const FixedJob& job);

    [[nodiscard]] const mingl::VertexStream& color_stream() const { return color_stream_.get(); }
    /// The most bones that a job's palette can have.
    [[nodiscard]] std::size_t max_bones() const { return skinning_.max_bones(); }
    /// What has been drawn in this view only to darken shadows.
    [[nodiscard]] const RenderStats& shadowing_draws() const { return shadowing_draws_; }

private:
    /// Which channels of the vertex colours a pass uses.
    enum class Channels : std::uint8_t { neither, color, alpha, both };

    void draw_flat(const FixedJob& job);
    void draw_color(const FixedJob& job);
    void draw_layers(const FixedJob& job);
    void multiply(const FixedJob& job, mingl::FixedFunction shading, bool doubled = false);
    void add_emission(const FixedJob& job);

    [[nodiscard]] mingl::FixedFunction shadowed(const FixedJob& job) const;
    [[nodiscard]] mingl::FixedProjector lightmap(const View& view, LightmapForm form);
    /// `color_for` turns a tint into the colour on the screen.
    template <typename ColorOf>
    void submit(const FixedJob& job, mingl::FixedFunction shading, const mingl::RenderState& state,
                Channels channels, const ColorOf& color_for);
    void load_colors(std::span<const glm::vec4> colors, Channels channels, const glm::vec4& factor);

    GpuTextures* textures_;
    FixedSkinning skinning_;
    InstanceRecords instances_;
    FittedLights lights_;
    xcore::CArray<glm::vec4> colors_;
    Stream color_stream_;
    RenderStats shadowing_draws_;
};

}  // namespace xgfx::detail
