#include "render/plan/surface.hpp"

namespace xgfx::detail {
namespace {

mingl::RenderState state_for(const Surface& surface) {
    using mingl::Blend;
    const MaterialDesc& material = surface.material;
    mingl::RenderState state{.cull = material.double_sided ? mingl::Cull::none : mingl::Cull::back,
                             .clockwise = is_mirrored(surface.draw.batch)};
    switch (surface.purpose) {
    case Purpose::color:
        if (material.alpha_mode == AlphaMode::additive) {
            state.blend = Blend::additive;
        } else if (material.alpha_mode == AlphaMode::blended || surface.draw.faded) {
            state.blend = Blend::alpha;
        }
        break;
    case Purpose::depth:
        state.color_write = false;
        if (const std::optional<float>& bias = surface.bucket.shadow_bias) {
            state.cull = mingl::Cull::none;  // A wall with one side still stops light.
            state.depth_bias = *bias;
        }
        break;
    case Purpose::outline:
        state.cull = mingl::Cull::front;
        break;
    case Purpose::ghost:
        state.depth_test = mingl::DepthTest::greater;
        state.blend = Blend::alpha;
        state.once_per_pixel = true;
        break;
    case Purpose::weighted_color:
        state.blend = Blend::sum;
        break;
    case Purpose::coverage:
        state.blend = Blend::alpha;
        break;
    case Purpose::motion:
        break;
    }
    // A clear pane cannot hide itself, and the effects that read depth should see through it.
    const bool is_pane =
        surface.bucket.refracts && material.transmission == 1.0F &&
        !is_filled(material.transmission_map) &&
        PlaneOrder::flat_axis(surface.use.mesh->tile_bounds[surface.use.tile].half_size()) >= 0;
    state.depth_write = state.blend == Blend::off && !is_pane;
    return state;
}

}  // namespace

Surface::Surface(const View& view, const Bucket& from, const Draw& shown, Purpose wanted,
                 const TileUse* stand_in)
    : bucket(from),
      draw(shown),
      purpose(wanted),
      appearance(view.scene.appearance_of(draw.batch)),
      use(stand_in != nullptr ? *stand_in : appearance.tiles[draw.tile]),
      tile(use.within(appearance.mesh->levels[draw.level].error)),
      entry(bucket.refracts ? *view.scene.materials[use.material].glass
                            : view.scene.materials[use.material]),
      material(entry.desc),
      state(state_for(*this)) {}

std::optional<float> Surface::alpha_cutoff() const {
    if (material.alpha_mode == AlphaMode::cutout) {
        return material.alpha_cutoff;
    }
    // What is all but clear has no silhouette, and must leave no depth that would hide things.
    constexpr float faintest = 1.0F / 128.0F;
    const bool has_shape = purpose == Purpose::ghost || has_depth_pass();
    return is_transparent(material) && has_shape ? std::optional(faintest) : std::nullopt;
}

glm::vec4 Surface::flat_color() const {
    if (purpose == Purpose::ghost && appearance.ghost) {
        const auto [red, green, blue, alpha] = *appearance.ghost;
        return glm::clamp(glm::vec4(red, green, blue, alpha), 0.0F, 1.0F);
    }
    return {material.outline.color, 1.0F};
}

Instance Surface::instance(const View& view, std::size_t index) const {
    return draw.listed ? view.list.instances()[draw.first + index]
                       : Instance{.row = view.list.rows()[draw.first + index]};
}

NearLights Surface::lights_near(const View& view, Row row) const {
    return view.lights.empty() ? NearLights() : lights_near(view, view.scene.visibility().box(row));
}

NearLights Surface::lights_near(const View& view, const xcore::Aabb& world_box) const {
    if (purpose != Purpose::color || material.shading == Shading::unlit) {
        return {};
    }
    return detail::lights_near(view.lights, {world_box.lower - view.camera.position,
                                             world_box.upper - view.camera.position});
}

}  // namespace xgfx::detail
