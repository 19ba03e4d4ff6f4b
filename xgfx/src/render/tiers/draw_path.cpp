#include "render/tiers/draw_path.hpp"

namespace xgfx::detail {

void DrawPath::begin_view(const View& view) {
    terrains.begin_view();
    prepare(view);
}

void DrawPath::draw(const View& view, const Bucket& bucket, mingl::Pass& pass) {
    const bool shades = bucket.purpose == Purpose::color;
    XCORE_ASSERT(!shades || view.shadows.count == 0 || bucket.shadow_map.texture != nullptr);
    for (const Draw& each : bucket.draws) {
        const Surface surface(view, bucket, each, bucket.purpose);
        if (surface.appearance.emitter) {
            if (const std::optional<Surface> quads = particles_.surface_for(view, surface)) {
                draw_surface(view, *quads, pass);
            }
            continue;
        }
        const bool solid = surface.state.blend == mingl::Blend::off;
        if (shades && !solid && surface.has_depth_pass()) {
            // With the very same program, so that the depths come out the same.
            Surface depth = surface;
            depth.state.color_write = false;
            depth.state.depth_write = true;
            draw_surface(view, depth, pass);
        }
        draw_surface(view, surface, pass);
        if (shades && solid && surface.material.outline.width > 0.0F &&
            !surface.appearance.terrain) {
            draw_surface(view, Surface(view, bucket, each, Purpose::outline), pass);
        }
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
