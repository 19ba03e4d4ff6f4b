#include "render/painter.hpp"

namespace xgfx::detail {

void Painter::draw_shadow_map(const mingl::RenderTarget& map) const {
    // Over the texels that filtering reads, a caster must not rise above itself.
    constexpr float texels_of_bias = 2.5F;
    const ShadowPlan& shadows = view_->shadows;
    const mingl::Pass clearing(*device_, {.clear_color = std::nullopt, .target = &map});
    View from_sun = *view_;
    from_sun.turn = glm::mat4(shadows.turn);
    for (std::size_t index = 0; index < shadows.count; ++index) {
        const Cascade& cascade = shadows.cascades.at(index);
        from_sun.frustum = cascade.frustum;
        from_sun.projection = cascade.projection();
        mingl::Pass pass(*device_, {std::nullopt, false, cascade.area, &map});
        for (const Draw& caster : view_->list.steps().casters.at(index)) {
            Surface surface(from_sun, caster, Purpose::depth);
            surface.state.cull = mingl::Cull::none;  // A wall with one side still stops the sun.
            surface.state.depth_bias = texels_of_bias;
            path_->draw(from_sun, surface, pass);
        }
    }
}

// When a silhouette is drawn, only the world has left its depth. So a ghost never shows through
// itself, and needs no bias.
void Painter::draw_solids(mingl::Pass& pass) const {
    const Steps& steps = view_->list.steps();
    draw_with_outlines(steps.solids, pass);
    for (const Draw& silhouette : steps.silhouettes) {
        path_->draw(*view_, Surface(*view_, silhouette, Purpose::ghost), pass);
    }
    draw_with_outlines(steps.ghost_solids, pass);
}

void Painter::draw_transparent(Transparency transparency, const mingl::Rect& area,
                               mingl::Pass& pass) const {
    const Steps& steps = view_->list.steps();
    if (transparency != Transparency::order_independent) {
        for (const Draw& each : steps.unordered) {
            path_->draw(*view_, Surface(*view_, each, Purpose::color), pass);
        }
    } else if (!steps.unordered.empty()) {
        path_->blend_in_any_order(*view_, *device_, area, pass);
    }
    for (const Draw& each : steps.sorted) {
        const Surface surface(*view_, each, Purpose::color);
        if (surface.has_depth_pass()) {
            // With the very same program, so that the depths come out the same.
            Surface depth = surface;
            depth.state.color_write = false;
            depth.state.depth_write = true;
            path_->draw(*view_, depth, pass);
        }
        path_->draw(*view_, surface, pass);
    }
}

void Painter::draw_with_outlines(const Draws& draws, mingl::Pass& pass) const {
    for (const Draw& each : draws) {
        const Surface surface(*view_, each, Purpose::color);
        path_->draw(*view_, surface, pass);
        if (surface.material.outline.width > 0.0F && !surface.appearance.terrain) {
            path_->draw(*view_, Surface(*view_, each, Purpose::outline), pass);
        }
    }
}

}  // namespace xgfx::detail
