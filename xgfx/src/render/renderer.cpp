#include <xgfx/renderer.hpp>

#include <xcore/profile.hpp>

#include "access.hpp"
#include "render/view_renderer.hpp"
#include "scene/scene_state.hpp"

#include <climits>

namespace xgfx {
namespace {

template <typename State>
State& checked(const std::unique_ptr<State>& state) {
    if (!state) {
        xcore::fail(xcore::ErrorCode::invalid_handle,
                    "a renderer was used after it was moved from");
    }
    return *state;
}

}  // namespace

struct Renderer::State {
    explicit State(mingl::Device& device) : views(device, detail::make_frame_passes()) {}

    detail::ViewRenderer views;
    RendererOptions options;
    RenderStats stats;
};

Renderer::Renderer(mingl::Device& device, const RendererOptions& options)
    : state_(std::make_unique<State>(device)) {
    set_options(options);
}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

const RendererOptions& Renderer::options() const {
    return checked(state_).options;
}

void Renderer::set_options(const RendererOptions& options) {
    using detail::smallest_lamp_atlas;
    using detail::smallest_shadow_map;
    if (!std::isfinite(options.lod_error) || options.lod_error < 0.0F) {
        xcore::reject("the LOD error is ", options.lod_error, " pixels");
    }
    if (const int size = options.shadow_map_size.value_or(INT_MAX); size < smallest_shadow_map) {
        xcore::reject("the shadow map's size is ", size, "; the least is ", smallest_shadow_map);
    }
    if (const int size = options.lamp_atlas_size.value_or(INT_MAX); size < smallest_lamp_atlas) {
        xcore::reject("the lamp atlas's size is ", size, "; the least is ", smallest_lamp_atlas);
    }
    if (options.max_shadowed_lamps < 0) {
        xcore::reject("the most lamps with shadows is ", options.max_shadowed_lamps);
    }
    checked(state_).options = options;
}

void Renderer::draw(const Scene& scene, const Camera& camera, const ViewOptions& options) {
    const xcore::ProfileScope scope("Render");
    State& state = checked(state_);
    state.stats = {};
    state.stats =
        state.views.draw(detail::Access::data(scene).flush(), camera, options, state.options);
}

const mingl::RenderTarget& Renderer::render_target(const Scene& scene, ViewTarget target) {
    return checked(state_).views.render_target(detail::Access::data(scene).placed(), target);
}

RenderStats Renderer::stats() const {
    return checked(state_).stats;
}

}  // namespace xgfx
