#pragma once

#include <mingl/render_state.hpp>
#include <mingl/uniform.hpp>

#include "render/draw_list.hpp"
#include "render/placed_lights.hpp"

namespace xgfx::detail {

/// One picture to draw. All positions in drawing are relative to the camera's, which keeps them
/// precise far from the origin.
struct View {
    const std::shared_ptr<SceneData>& scene;
    const DrawList& list;
    const Camera& camera;
    glm::mat3 axes;  ///< The camera's.
    std::span<const PlacedLight> lights;
    const ShadowPlan& shadows;
    mingl::Sampled shadow_map;  ///< Null without shadows.
    ViewTarget target;
    /// For a path that adds shadows by passes of their own, to count those.
    RenderStats& shadow_passes;
    PixelError allowed;

    /// The camera's, or while the shadow map is drawn, a cascade's. The frustum is in the world.
    xcore::Frustum frustum;
    glm::mat4 turn;
    glm::mat4 projection;

    /// For the sky, which is a sphere of radius 1 round the eye.
    [[nodiscard]] glm::mat4 sky_projection() const;
    /// A row's matrix, turned if it is a billboard.
    [[nodiscard]] xcore::Affine matrix_of(Row row) const;
};

/// What a draw is for.
enum class Purpose : std::uint8_t {
    color,
    depth,
    outline,
    ghost,
    weighted_color,  ///< The two steps of order-independent transparency.
    coverage,
};

/// What one `Draw` shows.
struct Surface {
    Surface(const View& view, const Draw& shown, Purpose wanted);

    const Draw& draw;
    Purpose purpose;
    const Appearance& appearance;
    const TileUse& use;
    const Tile& tile;
    const MaterialDesc& material;
    mingl::RenderState state;

    [[nodiscard]] bool is_morphed() const {
        return appearance.morphed && !tile.morph_targets.empty();
    }
    /// If so, it has one instance.
    [[nodiscard]] bool sorts_triangles() const {
        return purpose == Purpose::color && material.self_overlap == SelfOverlap::sorted &&
               is_transparent(material) && !appearance.faded && !appearance.terrain;
    }
    /// Whether, when it is blended, its depth is drawn first.
    [[nodiscard]] bool has_depth_pass() const {
        return appearance.faded || material.self_overlap == SelfOverlap::nearest;
    }
    /// The alpha below which nothing is drawn, if there is one.
    [[nodiscard]] std::optional<float> alpha_cutoff() const;
    /// Of an outline or a ghost.
    [[nodiscard]] glm::vec4 flat_color() const;

    [[nodiscard]] PosedRow instance(const View& view, std::size_t index) const;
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
