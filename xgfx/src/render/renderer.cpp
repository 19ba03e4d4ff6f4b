#include <xgfx/renderer.hpp>

#include "render/painter.hpp"

#include <bit>

namespace xgfx {

using namespace detail;

namespace {

constexpr int smallest_shadow_map = 16;

std::unique_ptr<DrawPath> make_path(mingl::Device& device, GpuTextures& textures) {
    if (device.caps().tier == mingl::Tier::fixed) {
        return make_fixed_path(device, textures);
    }
    return device.caps().tier == mingl::Tier::gl2 ? make_gl2_path(device, textures)
                                                  : make_gl3_path(device, textures);
}

// A power of two, so that every device stores it as it is.
int shadow_map_size(const mingl::Device& device, const RendererOptions& options) {
    const auto for_window =
        static_cast<int>(std::bit_ceil(2U * static_cast<unsigned>(device.size().y)));
    int size = std::min(options.shadow_map_size.value_or(std::clamp(for_window, 1024, 4096)),
                        device.caps().max_texture_size);
    if (!device.caps().is_native(mingl::Feature::render_targets)) {
        size = std::min({size, device.size().x, device.size().y});
    }
    return static_cast<int>(std::bit_floor(static_cast<unsigned>(size)));
}

// An outline is outside its node's box.
xcore::Frustum with_room_for_outlines(xcore::Frustum frustum, const SceneData& scene) {
    float widest = 0.0F;
    for (const MaterialEntry& material : scene.appearances.materials()) {
        widest = std::max(widest, material.desc.outline.width);
    }
    for (xcore::Plane& plane : frustum.planes) {
        plane.offset += widest;
    }
    return frustum;
}

template <typename State>
State& checked(const std::unique_ptr<State>& state) {
    if (!state) {
        xcore::fail(xcore::ErrorCode::invalid_handle,
                    "a renderer was used after it was moved from");
    }
    return *state;
}

/// Where a picture goes.
struct Canvas {
    mingl::Device& device;
    const mingl::RenderTarget* target;
    mingl::Rect area;

    [[nodiscard]] float aspect() const {
        return static_cast<float>(area.size.x) / static_cast<float>(area.size.y);
    }
};

}  // namespace

struct Renderer::State {
    explicit State(mingl::Device& owner)
        : device(&owner),
          device_identity(owner.identity()),
          textures(owner),
          path(make_path(owner, textures)) {}

    void require_device() const;
    [[nodiscard]] Canvas canvas_for(const SceneData& scene, const ViewOptions& view);
    [[nodiscard]] ShadowPlan plan_for(const SceneData& scene, const Camera& camera,
                                      const Canvas& canvas) const;
    [[nodiscard]] const mingl::RenderTarget& shadow_map(mingl::Device& window, int size);
    void paint(View view, const Canvas& canvas, const ViewOptions& view_options);

    mingl::Device* device;
    std::weak_ptr<const void> device_identity;
    RendererOptions options;
    GpuTextures textures;
    std::unique_ptr<DrawPath> path;
    AssetCache<mingl::RenderTarget> shadow_maps;  // By device: only its maker can draw into one.
    DrawList list;
    xcore::CArray<PlacedLight> lights;
    RenderStats stats;
};

void Renderer::State::require_device() const {
    if (device_identity.expired()) {
        xcore::fail(xcore::ErrorCode::invalid_handle,
                    "a renderer was used after its window was destroyed");
    }
}

Canvas Renderer::State::canvas_for(const SceneData& scene, const ViewOptions& view) {
    mingl::Device& window = view.device != nullptr ? *view.device : *device;
    if (view.target && &window != device) {
        xcore::reject("a view cannot have both a target and another device");
    }
    const mingl::RenderTarget* target =
        view.target ? &textures.target(scene, view.target) : nullptr;
    const glm::ivec2 size = target != nullptr ? target->size() : window.size();
    const mingl::Rect area = view.viewport.value_or(mingl::Rect{.size = size});
    if (area.size.x < 0 || area.size.y < 0) {
        xcore::reject("a viewport cannot have ", area.size.x, " x ", area.size.y, " pixels");
    }
    return {window, target, area};
}

ShadowPlan Renderer::State::plan_for(const SceneData& scene, const Camera& camera,
                                     const Canvas& canvas) const {
    const Sun& sun = scene.environment.sun;
    const int size = shadow_map_size(canvas.device, options);
    if (!sun.shadows || sun.intensity == 0.0F || size < smallest_shadow_map) {
        return {};
    }
    return plan_shadows({camera, canvas.aspect(), sun, scene.visibility.bounds(), size,
                         path->abilities().cascades});
}

const mingl::RenderTarget& Renderer::State::shadow_map(mingl::Device& window, int size) {
    const auto make = [&] {
        return mingl::RenderTarget(window,
                                   {glm::ivec2(size), std::nullopt, mingl::DepthStorage::texture});
    };
    mingl::RenderTarget& map = shadow_maps.get(window.identity(), make);
    if (map.size().x != size) {
        map = make();
    }
    return map;
}

void Renderer::State::paint(View view, const Canvas& canvas, const ViewOptions& view_options) {
    const mingl::RenderTarget* map = nullptr;
    if (view.shadows.count > 0) {
        map = &shadow_map(canvas.device, view.shadows.map_size);
        view.shadow_map = {&map->depth(),
                           {.mipmaps = false,
                            .wrap_u = mingl::Wrap::clamp,
                            .wrap_v = mingl::Wrap::clamp,
                            .compare_depth = true}};
    }
    const auto count = [&canvas](std::size_t& draw_calls, std::size_t& triangles,
                                 const auto& work) {
        const mingl::DeviceStats before = canvas.device.stats();
        work();
        draw_calls = canvas.device.stats().draw_calls - before.draw_calls;
        triangles = canvas.device.stats().triangles - before.triangles;
    };

    path->terrains.begin_picture();
    path->begin_picture(view);
    const Painter painter(*path, canvas.device, view);
    if (map != nullptr) {
        count(stats.shadow_draw_calls, stats.shadow_triangles,
              [&] { painter.draw_shadow_map(*map); });
    }

    const Environment& environment = view.scene->environment;
    const glm::vec4 background(path->exposed(environment, environment.background),
                               environment.background.a);
    mingl::Pass pass(canvas.device, {view_options.clear ? std::optional(background) : std::nullopt,
                                     true, view_options.viewport, canvas.target});
    if (view_options.clear && environment.sky) {
        path->draw_sky(view, *environment.sky, pass);
    }
    count(stats.draw_calls, stats.triangles, [&] {
        painter.draw_solids(pass);
        painter.draw_transparent(view_options.transparency, canvas.area, pass);
    });
    stats.objects_drawn = list.object_count();
    stats.draw_calls -= view.shadow_passes.draw_calls;
    stats.triangles -= view.shadow_passes.triangles;
    stats.shadow_draw_calls += view.shadow_passes.draw_calls;
    stats.shadow_triangles += view.shadow_passes.triangles;
}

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
    if (!std::isfinite(options.lod_error) || options.lod_error < 0.0F) {
        xcore::reject("the LOD error is ", options.lod_error, " pixels");
    }
    if (const int size = options.shadow_map_size.value_or(INT_MAX); size < smallest_shadow_map) {
        xcore::reject("the shadow map's size is ", size, "; the least is ", smallest_shadow_map);
    }
    checked(state_).options = options;
}

void Renderer::draw(const Scene& scene, const Camera& camera, const ViewOptions& options) {
    State& state = checked(state_);
    state.require_device();
    state.stats = {};
    state.path->drop_expired();
    state.path->terrains.drop_expired();
    state.textures.drop_expired();
    state.shadow_maps.drop_expired();
    const std::shared_ptr<SceneData>& data = Access::shared(scene);
    const Canvas canvas = state.canvas_for(*data, options);
    if (canvas.area.size.x == 0 || canvas.area.size.y == 0 || canvas.device.size().x == 0) {
        return;
    }

    ViewOptions view_options = options;
    if (options.transparency == Transparency::order_independent &&
        !state.path->abilities().order_independence) {
        view_options.transparency = Transparency::sorted;
    }
    const xcore::Frustum frustum = with_room_for_outlines(camera.frustum(canvas.aspect()), *data);
    notice_new_poses(*data);
    place_dirty_rows(*data);
    const PixelError allowed(camera, canvas.area.size.y, state.options.lod_error);
    const LodChooser lods(*data, allowed);
    const ShadowPlan shadows = state.plan_for(*data, camera, canvas);
    state.list.build(*data,
                     {camera, frustum, lods, shadows, options.layers, view_options.transparency});
    place_lights(*data, frustum, camera.position, state.lights);

    RenderStats shadow_passes;
    const glm::mat3 turn(camera.view_matrix());
    state.paint({data,
                 state.list,
                 camera,
                 glm::transpose(turn),
                 state.lights,
                 shadows,
                 {},
                 options.target,
                 shadow_passes,
                 allowed,
                 frustum,
                 glm::mat4(turn),
                 camera.projection_matrix(canvas.aspect())},
                canvas, view_options);
}

const mingl::RenderTarget& Renderer::render_target(const Scene& scene, ViewTarget target) {
    checked(state_).require_device();
    return checked(state_).textures.target(Access::data(scene), target);
}

RenderStats Renderer::stats() const {
    return checked(state_).stats;
}

}  // namespace xgfx
