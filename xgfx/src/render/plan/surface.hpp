#pragma once

#include <mingl/render_state.hpp>
#include <mingl/uniform.hpp>

#include "assets/materials.hpp"
#include "render/plan/view.hpp"

namespace xgfx::detail {

class SpriteInstances;

/// What a draw is for.
enum class Purpose : std::uint8_t {
    color,
    depth,
    outline,
    ghost,
    weighted_color,  ///< The two steps of order-independent transparency.
    coverage,
    motion,  ///< How far each pixel has moved since the last frame.
};

/// What earlier passes of a view have made for its surfaces to read.
struct SurfaceInputs {
    std::vector<mingl::Uniform> uniforms;
    // Each of these says that the uniforms of that part of the shader are among them.
    bool grid = false;
    bool sky_light = false;
    bool probes = false;
    bool lamp_shadows = false;
    bool decals = false;

    void clear() {
        uniforms.clear();
        grid = sky_light = probes = lamp_shadows = decals = false;
    }
};

/// Draws that a pass wants made in one way.
struct Bucket {
    std::span<const Draw> draws{};
    Purpose purpose = Purpose::color;
    /// If they go into a shadow map, the `RenderState::depth_bias` for that.
    std::optional<float> shadow_bias{};
    mingl::Sampled shadow_map{};                 ///< Needed to light a view that has shadows.
    std::span<const mingl::Uniform> uniforms{};  ///< Those that only this purpose needs.
    const SurfaceInputs* inputs = nullptr;       ///< Needed to shade.
    /// Whether they are all glass, and `uniforms` has what refraction.glsl reads.
    bool refracts = false;
    /// Whether surfaces also fill the further textures that surface_outputs.glsl describes.
    bool extra_outputs = false;
};

/// What one draw call shows.
struct Surface {
    /// `stand_in` takes the place of the tile that the draw names.
    Surface(const View& view, const Bucket& from, const Draw& shown, Purpose wanted,
            const TileUse* stand_in = nullptr);

    const Bucket& bucket;
    const Draw& draw;
    /// All that the draw call takes in, of which `draw` is the first.
    std::span<const Draw> run{&draw, 1};
    Purpose purpose;
    const Appearance& appearance;
    const TileUse& use;
    const Tile& tile;
    const MaterialEntry& entry;
    const MaterialDesc& material;
    mingl::RenderState state;
    const SpriteInstances* sprites = nullptr;  ///< If set, the tile is drawn once for each of them.

    [[nodiscard]] bool is_morphed() const {
        return appearance.morphed && !tile.morph_targets.empty();
    }
    /// If so, it has one instance.
    [[nodiscard]] bool sorts_triangles() const {
        return purpose == Purpose::color && material.self_overlap == SelfOverlap::sorted &&
               is_transparent(material) && !draw.faded && !appearance.terrain;
    }
    /// Whether, when it is blended, its depth is drawn first.
    [[nodiscard]] bool has_depth_pass() const {
        return draw.faded || material.self_overlap == SelfOverlap::nearest;
    }
    /// The alpha below which nothing is drawn, if there is one.
    [[nodiscard]] std::optional<float> alpha_cutoff() const;
    /// Of an outline or a ghost.
    [[nodiscard]] glm::vec4 flat_color() const;

    [[nodiscard]] Instance instance(const View& view, std::size_t index) const;
    [[nodiscard]] NearLights lights_near(const View& view, Row row) const;
    [[nodiscard]] NearLights lights_near(const View& view, const xcore::Aabb& world_box) const;
};

/// Calls `visit(rows, lights)` for each run of a rigid surface's instances that have the same
/// lights near them.
template <typename Visit>
void for_each_light_run(const View& view, const Surface& surface, const Visit& visit) {
    const std::span<const Row> rows =
        view.list.rows().subspan(surface.draw.first, surface.draw.count);
    NearLights lights = surface.lights_near(view, rows.front());
    std::size_t first = 0;
    for (std::size_t next = 1; next < rows.size() && !view.lights.empty(); ++next) {
        if (const NearLights other = surface.lights_near(view, rows[next]); other != lights) {
            visit(rows.subspan(first, next - first), lights);
            first = next;
            lights = other;
        }
    }
    visit(rows.subspan(first), lights);
}

}  // namespace xgfx::detail
