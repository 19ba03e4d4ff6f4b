#include <xgfx/renderer.hpp>

#include <xcore/profile.hpp>

#include "access.hpp"
#include "render/view_renderer.hpp"
#include "scene/scene_state.hpp"

#include <climits>
#include <ranges>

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

    template <typename Rows>
    float prepare(const detail::SceneView& scene, const Rows& rows, const Camera& camera,
                  const ViewOptions& view, std::size_t& known_draws) {
        const xcore::ProfileScope scope("Prepare");
        std::vector<detail::Row> drawn;
        for (const detail::Row row : rows) {
            if (scene.renderables.has_mesh(row)) {
                drawn.push_back(row);
            }
        }
        return views.prepare(scene, drawn, camera, view, options, known_draws);
    }

    detail::ViewRenderer views;
    RendererOptions options;
    RenderStats stats;
    detail::AssetCache<std::size_t> known_model_draws;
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

float Renderer::prepare(const Scene& scene, const Camera& camera, const ViewOptions& options) {
    const detail::SceneView view = detail::Access::data(scene).flush();
    const auto all =
        std::views::iota(detail::Row{0}, static_cast<detail::Row>(view.hierarchy.row_count()));
    std::size_t known_draws = 0;
    return checked(state_).prepare(view, all, camera, options, known_draws);
}

// An instance stands in the scene for the length of the step, hidden so that no probe sees it.
float Renderer::prepare(const Model& model, Scene& scene, const Camera& camera,
                        const ViewOptions& options) {
    State& state = checked(state_);
    const Node instance = scene.add(model);
    const auto remove = [instance](Scene* from) { from->remove(instance); };
    const std::unique_ptr<Scene, decltype(remove)> removal(&scene, remove);
    scene.set_visible(instance, false);
    const detail::SceneView view = detail::Access::data(scene).flush();
    state.known_model_draws.drop_expired();
    return state.prepare(
        view, view.hierarchy.subtree(view.hierarchy.row_of(instance)), camera, options,
        state.known_model_draws.get(detail::Access::shared(model), [] { return std::size_t{0}; }));
}

const mingl::RenderTarget& Renderer::render_target(const Scene& scene, ViewTarget target) {
    return checked(state_).views.render_target(detail::Access::data(scene).placed(), target);
}

RenderStats Renderer::stats() const {
    return checked(state_).stats;
}

}  // namespace xgfx
