#include "render/view.hpp"

#include "scene/billboards.hpp"

namespace xgfx::detail {
namespace {

mingl::RenderState state_for(const Surface& surface) {
    using mingl::Blend;
    const MaterialDesc& material = surface.material;
    mingl::RenderState state{.cull = material.double_sided ? mingl::Cull::none : mingl::Cull::back,
                             .clockwise = surface.draw.batch % 2 == 1};
    switch (surface.purpose) {
    case Purpose::color:
        if (material.alpha_mode == AlphaMode::additive) {
            state.blend = Blend::additive;
        } else if (material.alpha_mode == AlphaMode::blended || surface.appearance.faded) {
            state.blend = Blend::alpha;
        }
        break;
    case Purpose::depth:
        state.color_write = false;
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
    }
    state.depth_write = state.blend == Blend::off;
    return state;
}

}  // namespace

glm::mat4 View::sky_projection() const {
    Camera lens{.near_plane = 0.001F, .far_plane = 2.0F};
    if (camera.projection == Projection::perspective) {
        lens.field_of_view = camera.field_of_view;
    }
    return lens.projection_matrix(projection[1].y / projection[0].x);
}

xcore::Affine View::matrix_of(Row row) const {
    const NodeRows& nodes = scene->nodes;
    xcore::Affine matrix = nodes.world(row);
    if (nodes.flags[row].billboard) {
        const Billboard billboard = scene->appearances[nodes.batches[row] / 2].mesh->billboard;
        matrix = turned_to(billboard_axes(billboard, axes), matrix);
    }
    for (int axis = 0; axis < 3; ++axis) {
        matrix.rows[axis].w -= camera.position[axis];
    }
    return matrix;
}

Surface::Surface(const View& view, const Draw& shown, Purpose wanted)
    : draw(shown),
      purpose(wanted),
      appearance(view.scene->appearances[draw.batch / 2]),
      use(appearance.tiles[draw.tile]),
      tile(use.within(appearance.mesh->levels[draw.level].error)),
      material(view.scene->appearances.material(use.material)),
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
        return {red, green, blue, alpha};
    }
    return {material.outline.color, 1.0F};
}

PosedRow Surface::instance(const View& view, std::size_t index) const {
    return appearance.deforms() ? view.list.posed_rows()[draw.first + index]
                                : PosedRow{.row = view.list.rows()[draw.first + index]};
}

NearLights Surface::lights_near(const View& view, Row row) const {
    return view.lights.empty() ? NearLights() : lights_near(view, view.scene->visibility.box(row));
}

NearLights Surface::lights_near(const View& view, const xcore::Aabb& world_box) const {
    if (purpose != Purpose::color || material.shading == Shading::unlit) {
        return {};
    }
    return detail::lights_near(view.lights, {world_box.lower - view.camera.position,
                                             world_box.upper - view.camera.position});
}

}  // namespace xgfx::detail
