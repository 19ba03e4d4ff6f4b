#include "render/tiers/draw_path.hpp"

namespace xgfx::detail {

void DrawPath::begin_view(const View& view) {
    terrains.begin_view();
    prepare(view);
}

void DrawPath::draw(const View& view, const Bucket& bucket, mingl::Pass& pass) {
    XCORE_ASSERT(bucket.purpose != Purpose::color || view.shadows.count == 0 ||
                 bucket.shadow_map.texture != nullptr);
    for (std::span<const Draw> rest = bucket.draws; !rest.empty();) {
        if (view.rehearsal != nullptr && view.rehearsal->is_over()) {
            return;
        }
        const std::span<const Draw> run = rest.first(run_length(rest));
        rest = rest.subspan(run.size());
        draw_run(view, bucket, run, pass);
        if (view.rehearsal != nullptr) {
            view.rehearsal->count_draw(!std::exchange(run.front().cached->rehearsed, true));
        }
    }
}

void DrawPath::draw_run(const View& view, const Bucket& bucket, std::span<const Draw> run,
                        mingl::Pass& pass) {
    Surface surface(view, bucket, run.front(), bucket.purpose);
    surface.run = run;
    if (surface.appearance.emitter) {
        if (const std::optional<Surface> quads = particles_.surface_for(view, surface)) {
            draw_surface(view, *quads, pass);
        }
        return;
    }
    if (surface.tile.indices.empty()) {
        return;  // A dynamic mesh may have none.
    }
    const bool shades = bucket.purpose == Purpose::color;
    const bool solid = surface.state.blend == mingl::Blend::off;
    if (shades && !solid && surface.has_depth_pass()) {
        // With the very same program, so that the depths come out the same.
        Surface depth = surface;
        depth.state.color_write = false;
        depth.state.depth_write = true;
        draw_surface(view, depth, pass);
    }
    draw_surface(view, surface, pass);
    if (shades && solid && surface.material.outline.width > 0.0F && !surface.appearance.terrain) {
        Surface outline(view, bucket, run.front(), Purpose::outline);
        outline.run = run;
        draw_surface(view, outline, pass);
    }
}

std::unique_ptr<DrawPath> make_draw_path(mingl::Device& device, GpuTextures& textures) {
    if (device.caps().tier == mingl::Tier::fixed) {
        return make_fixed_path(device, textures);
    }
    return device.caps().tier == mingl::Tier::gl2 ? make_gl2_path(device, textures)
                                                  : make_gl3_path(device, textures);
}

}  // namespace xgfx::detail
