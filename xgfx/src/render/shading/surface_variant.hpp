#pragma once

#include "render/plan/surface.hpp"

namespace xgfx::detail {

/// Where vertices come from. Each has its own vertex shader.
enum class VertexSource : std::uint8_t { mesh, particles, sprites, terrain, displaced_terrain };

/// What the vertex shader does to a tile, of all that the CPU might do instead.
struct GpuWork {
    bool morph = false;
    bool skin = false;
    bool billboard = false;
    VertexSource source = VertexSource::mesh;
    std::uint8_t terrain_layers = 0;  ///< Of displaced terrain.

    friend auto operator<=>(const GpuWork&, const GpuWork&) = default;
};

/// All that the text of the surface program depends on.
struct SurfaceVariant {
    enum class MapUse : std::uint8_t { unfilled, first_uvs, second_uvs, left_out };
    enum class NormalMap : std::uint8_t { rgb, red_green, alpha_green };
    enum class Reflection : std::uint8_t { matt, ambient, gradient, cube_map };

    SurfaceVariant(const View& view, const Surface& surface, const GpuWork& gpu_work);

    /// The same with lamps, their shadows and fog, wherever those could come. One program then
    /// serves with and without them.
    [[nodiscard]] SurfaceVariant generalised(mingl::Tier tier) const;
    [[nodiscard]] std::vector<std::string> defines() const;

    friend auto operator<=>(const SurfaceVariant&, const SurfaceVariant&) = default;

    std::size_t function_hash = 0;
    std::size_t vertex_function_hash = 0;
    Purpose purpose;
    GpuWork work;
    bool vertex_color = false;
    bool uv0 = false;
    bool uv1 = false;
    bool tangents = false;
    bool material_table = false;  ///< Each instance reads its material's numbers from a texture.
    bool discards = false;        ///< It can be cut out and dissolved.
    AlphaMode alpha_mode = AlphaMode::opaque;
    Shading shading = Shading::unlit;
    Reflection reflection = Reflection::matt;
    std::array<MapUse, material_maps.size()> maps{};
    NormalMap normal_map = NormalMap::rgb;
    NormalMap coat_normal_map = NormalMap::rgb;
    std::uint8_t function_maps = 0;
    std::uint8_t cascades = 0;
    bool ggx = false;
    bool clear_coat = false;
    bool refraction = false;
    bool lights = false;
    bool lamp_shadows = false;
    bool sky_light = false;
    bool probes = false;
    bool decals = false;
    bool fog = false;
    bool lightmap = false;
    bool tone_curve = false;
    bool extra_outputs = false;

private:
    [[nodiscard]] bool shades() const {
        return purpose == Purpose::color || purpose == Purpose::weighted_color;
    }
    void read_material(const View& view, const Surface& surface);
    void read_lighting(const View& view, const Surface& surface);
};

}  // namespace xgfx::detail
