#include "render/view_renderer.hpp"

#include <xcore/error.hpp>
#include <xcore/profile.hpp>

#include <bit>

namespace xgfx::detail {
namespace {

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

int lamp_atlas_size(const mingl::Device& device, const RendererOptions& options) {
    const int size =
        options.lamp_atlas_size.value_or(std::min(2 * shadow_map_size(device, {}), 4096));
    return static_cast<int>(
        std::bit_floor<unsigned>(std::min(size, device.caps().max_texture_size)));
}

bool has_shadowed_lamp(const SceneView& scene) {
    return std::ranges::any_of(scene.lights.lamps.all(),
                               [](const auto& lamp) { return casts_shadows(lamp.second.desc); });
}

float aspect_of(glm::ivec2 size) {
    return static_cast<float>(size.x) / static_cast<float>(size.y);
}

bool has_float_target(const mingl::Caps& caps, glm::ivec2 size) {
    return caps.tier == mingl::Tier::gl3 && caps.has(mingl::Feature::float_targets) &&
           std::max(size.x, size.y) <= caps.max_texture_size;
}

}  // namespace

ViewRenderer::ViewRenderer(mingl::Device& device, RenderPasses passes)
    : device_(&device),
      device_identity_(device.identity()),
      textures_(device),
      path_(make_draw_path(device, textures_)),
      passes_(std::move(passes), device.caps()) {}

RenderStats ViewRenderer::draw(const SceneView& scene, const Camera& camera,
                               const ViewOptions& options, const RendererOptions& quality) {
    require_device();
    drop_expired();
    const Destination destination = destination_for(scene, options);
    const glm::ivec2 size = destination.area.size;
    if (size.x == 0 || size.y == 0 || destination.device.size().x == 0) {
        return {};
    }
    // An adopted context counts no frames, but the game updates its scene in each.
    const std::uint64_t frames = destination.device.stats().frames;
    const std::shared_ptr<ViewState> state =
        views_.find({scene.identity, destination.device.identity(), options.target, options.layers,
                     destination.area, camera, frames > 0 ? frames : scene.updates});
    update_environment(scene, state->last, quality);
    options_ = options;
    const RenderStats stats = draw_view(scene, destination, quality, state);
    pool_.trim();
    return stats;
}

// The picture is tiny, but is otherwise like the real one, so that it takes the same programs.
float ViewRenderer::prepare(const SceneView& scene, std::span<const Row> rows, const Camera& camera,
                            const ViewOptions& options, const RendererOptions& quality,
                            std::size_t& known_draws) {
    require_device();
    drop_expired();
    const Destination real = destination_for(scene, options);
    const glm::vec2 shape = glm::max(real.area.size, 1);
    const glm::ivec2 size = glm::ceil(shape * 64.0F / std::max(shape.x, shape.y));
    const mingl::RenderTarget target(*device_, {.size = size, .samples = real.samples()});
    const auto state = std::make_shared<ViewState>(ViewState{{scene.identity,
                                                              device_identity_,
                                                              options.target,
                                                              options.layers,
                                                              {.size = size},
                                                              camera,
                                                              0}});
    RehearsalPlan rehearsal{Rehearsal(*device_, known_draws), rows};
    update_environment(scene, state->last, quality);
    options_ = options;
    draw_view(scene, {*device_, &target, {.size = size}}, quality, state, &rehearsal);
    known_draws = std::max(known_draws, rehearsal.step.draws());
    constexpr float nearly_done = 0.99F;
    if (!rehearsal.step.is_over()) {
        return !quality.occlusion_culling || occlusion_.prepare(scene, rows) ? 1.0F : nearly_done;
    }
    const auto done = static_cast<float>(rehearsal.left_out + rehearsal.step.draws());
    return std::min(done / static_cast<float>(rehearsal.left_out + list_.draw_count() + 1),
                    nearly_done);
}

void ViewRenderer::update_environment(const SceneView& scene, const ViewKey& view,
                                      const RendererOptions& quality) {
    environment_ = nullptr;
    if (!EnvironmentAtlas::is_needed(scene) || !has_float_target(device_->caps(), {})) {
        return;
    }
    const auto photograph = [&](const Camera& camera, Layers layers,
                                const mingl::RenderTarget& cube, int face) {
        const auto state = std::make_shared<ViewState>(ViewState{view});
        state->last.camera = camera;
        options_ = {.layers = layers};
        RendererOptions coarse = quality;
        coarse.shadow_map_size = 1024;
        draw_view(scene, {*device_, &cube, {.size = cube.size()}, face}, coarse, state);
    };
    environment_ = &environments_.get(scene.identity, [] { return EnvironmentAtlas(); });
    environment_->update(*device_,
                         prefilter_ ? *prefilter_ : prefilter_.emplace(*device_, textures_), scene,
                         view.camera.frustum(aspect_of(view.area.size)), view.camera.position,
                         std::cref(photograph));
}

RenderStats ViewRenderer::draw_view(const SceneView& scene, const Destination& destination,
                                    const RendererOptions& quality,
                                    const std::shared_ptr<ViewState>& state,
                                    RehearsalPlan* rehearsal) {
    const View view = plan(scene, destination, quality, state, rehearsal);
    {
        const xcore::ProfileScope scope("Upload");
        path_->begin_view(view);
    }
    RenderStats stats =
        passes_.run({view, destination, *device_, *path_, textures_, inputs_, pool_, {}});
    if (lamp_shadows_ != nullptr) {
        lamp_shadows_->confirm();
    }
    // A lamp with shadows may come later, and will need the programs that the sun has not.
    if (rehearsal != nullptr && shadows_.count == 0 && view.tier == mingl::Tier::gl3) {
        const mingl::RenderTarget map(*device_,
                                      {view.size, std::nullopt, mingl::DepthStorage::texture});
        mingl::Pass pass(*device_, {.target = &map});
        path_->draw(view, {list_.buckets().casters.front(), Purpose::depth, 0.0F}, pass);
    }

    const RenderStats shadowing = path_->shadowing_draws();
    stats.objects_occluded = occlusion_.dropped();
    stats.objects_drawn = list_.object_count() - stats.objects_occluded;
    stats.draw_calls -= shadowing.draw_calls;
    stats.triangles -= shadowing.triangles;
    stats.shadow_draw_calls += shadowing.draw_calls;
    stats.shadow_triangles += shadowing.triangles;
    return stats;
}

const mingl::RenderTarget& ViewRenderer::render_target(const SceneView& scene, ViewTarget target) {
    require_device();
    return textures_.target(scene, target);
}

void ViewRenderer::require_device() const {
    if (device_identity_.expired()) {
        xcore::fail(xcore::ErrorCode::invalid_handle,
                    "a renderer was used after its window was destroyed");
    }
}

void ViewRenderer::drop_expired() {
    textures_.drop_expired();
    environments_.drop_expired();
    lamp_atlases_.drop_expired();
    instance_sets_.drop_expired();
}

Destination ViewRenderer::destination_for(const SceneView& scene, const ViewOptions& options) {
    mingl::Device& window = options.device != nullptr ? *options.device : *device_;
    if (options.target && &window != device_) {
        xcore::reject("a view cannot have both a target and another device");
    }
    const mingl::RenderTarget* target =
        options.target ? &textures_.target(scene, options.target) : nullptr;
    const glm::ivec2 size = target != nullptr ? target->size() : window.size();
    const mingl::Rect area = options.viewport.value_or(mingl::Rect{.size = size});
    if (area.size.x < 0 || area.size.y < 0) {
        xcore::reject("a viewport cannot have ", area.size.x, " x ", area.size.y, " pixels");
    }
    return {window, target, area};
}

void ViewRenderer::plan_sun_shadows(const SceneView& scene, const Destination& destination,
                                    const RendererOptions& quality, const Camera& camera,
                                    const xcore::Frustum& frustum, bool is_rehearsal) {
    shadows_ = {};
    const Sun& sun = scene.environment().sun;
    const int map_size = shadow_map_size(destination.device, quality);
    if (!sun.shadows || sun.intensity == 0.0F || map_size < smallest_shadow_map) {
        return;
    }
    const mingl::Caps& caps = device_->caps();
    const bool may_cascade =
        caps.has(mingl::Feature::shaders) && caps.is_native(mingl::Feature::render_targets);
    // What a rehearsal draws may be hidden, and so in no bounds.
    const xcore::Aabb bounds = is_rehearsal
                                   ? xcore::Aabb{camera.position - 1.0F, camera.position + 1.0F}
                                   : scene.visibility().bounds();
    const xcore::Aabb receivers =
        camera.projection == Projection::orthographic && !is_rehearsal
            ? receivers_.find(scene.visibility(), frustum, 2.0F * camera.height)
            : bounds;
    shadows_ = plan_shadows(
        {camera, aspect_of(destination.area.size), sun, bounds, receivers, map_size, may_cascade});
}

void ViewRenderer::plan_surroundings(const SceneView& scene, const xcore::Frustum& frustum,
                                     const glm::vec3& eye) {
    inputs_.clear();
    probes_.clear();
    if (environment_ != nullptr) {
        environment_->place_probes(scene, frustum, eye, probes_);
        environment_->add_to(scene, inputs_);
    }
}

// Where each instance is a draw call anyway, merging would only add work.
const InstanceSets& ViewRenderer::instance_sets_of(const SceneView& scene) {
    InstanceSets& sets = instance_sets_.get(scene.identity, [this] {
        return InstanceSets(device_->caps().is_native(mingl::Feature::instancing));
    });
    sets.catch_up(scene);
    return sets;
}

View ViewRenderer::plan(const SceneView& scene, const Destination& destination,
                        const RendererOptions& quality, const std::shared_ptr<ViewState>& state,
                        RehearsalPlan* rehearsal) {
    const xcore::ProfileScope scope("Culling");
    const mingl::Caps& caps = device_->caps();
    const Camera& camera = state->last.camera;
    const glm::ivec2 size = destination.area.size;
    const float aspect = aspect_of(size);
    const float margin = scene.materials.widest_margin();
    const xcore::Frustum frustum = widened(camera.frustum(aspect), margin);
    const bool is_probe = destination.probe_face.has_value();
    const bool is_hdr = !is_probe && has_float_target(caps, size);
    if (options_.transparency == Transparency::order_independent && !is_hdr) {
        options_.transparency = Transparency::sorted;
    }

    plan_sun_shadows(scene, destination, quality, camera, frustum, rehearsal != nullptr);
    const PixelError allowed(camera, size.y, quality.lod_error);
    LodChooser lods(scene, *state, allowed);
    const Effects& effects = is_hdr && options_.effects ? scene.lights.effects() : no_effects_;
    occlusion_.clear();
    if (quality.occlusion_culling && rehearsal == nullptr) {
        occlusion_.find_hidden(
            scene,
            {camera, frustum, size, options_.layers, margin, effects.motion_blur.has_value(),
             [&lods](Row row) { return lods.level_of(row); }, state->frames_without_occlusion});
    }
    place_lights(scene, frustum, camera.position, lights_);
    // With several samples, a pixel on an edge is lit at a point that may be far beyond that edge.
    if (caps.tier == mingl::Tier::gl3 && destination.samples() <= 1) {
        find_hidden_lights(occlusion_, lights_);
    }
    lamp_shadows_ = nullptr;
    std::span<const LampFace> lamp_faces;
    if (caps.tier == mingl::Tier::gl3 && rehearsal == nullptr && has_shadowed_lamp(scene)) {
        lamp_shadows_ = &lamp_atlases_.get(scene.identity, [] { return LampShadows(); });
        lamp_shadows_->plan(
            scene,
            {camera, frustum, size.y, options_.layers, lamp_atlas_size(*device_, quality),
             quality.max_shadowed_lamps, margin, allowed.enabled},
            lights_);
        lamp_faces = lamp_shadows_->stale_faces();
    }
    plan_surroundings(scene, frustum, camera.position);

    const InstanceSets& sets = instance_sets_of(scene);
    const ListRequest request{
        sets,       camera, frustum, lods,      shadows_, options_.layers, options_.transparency,
        lamp_faces, margin, is_hdr,  occlusion_};
    if (rehearsal != nullptr) {
        rehearsal->left_out = list_.build_rehearsal(scene, request, rehearsal->rows,
                                                    caps.has(mingl::Feature::shaders));
    } else {
        list_.build(scene, request);
    }

    const glm::mat3 rotation(camera.view_matrix());
    return {.scene = scene,
            .list = list_,
            .camera = camera,
            .options = options_,
            .size = size,
            .is_hdr = is_hdr,
            .is_probe = is_probe,
            .tier = caps.tier,
            .has_instancing = caps.is_native(mingl::Feature::instancing),
            .effects = effects,
            .state = state,
            .axes = glm::transpose(rotation),
            .lights = lights_,
            .shadows = shadows_,
            .lamp_shadows = lamp_shadows_,
            .probes = probes_,
            .allowed = allowed,
            .rehearsal = rehearsal != nullptr ? &rehearsal->step : nullptr,
            .frustum = frustum,
            .rotation = glm::mat4(rotation),
            .projection = camera.projection_matrix(aspect)};
}

}  // namespace xgfx::detail
