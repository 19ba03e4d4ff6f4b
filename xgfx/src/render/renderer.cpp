#include <xgfx/renderer.hpp>

#include "render/draw_path.hpp"

namespace xgfx {

using namespace detail;

namespace {

mingl::RenderState state_for(const MaterialDesc& material, bool mirrored) {
    const bool blended = material.alpha_mode == AlphaMode::blended;
    return {.depth_write = !blended,
            .blend = blended ? mingl::Blend::alpha : mingl::Blend::off,
            .cull = material.double_sided ? mingl::Cull::none : mingl::Cull::back,
            .clockwise = mirrored};
}

std::unique_ptr<DrawPath> make_path(mingl::Device& device) {
    if (device.caps().tier == mingl::Tier::fixed) {
        return make_fixed_path(device);
    }
    return device.caps().tier == mingl::Tier::gl2 ? make_gl2_path(device) : make_gl3_path(device);
}

}  // namespace

Surface::Surface(const View& view, const Draw& draw)
    : appearance(view.scene->appearances[draw.batch / 2]),
      tile(appearance.mesh.tiles()[draw.tile]),
      material(view.scene->appearances.material(appearance.materials[draw.tile])),
      state(state_for(material, draw.batch % 2 == 1)) {}

struct Renderer::State {
    mingl::Device* device;
    std::weak_ptr<const void> device_identity;
    std::unique_ptr<DrawPath> path;
    DrawList list{};
    RenderStats stats{};
};

Renderer::Renderer(mingl::Device& device)
    : state_(new State{&device, device.identity(), make_path(device)}) {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

void Renderer::draw(const Scene& scene, const Camera& camera, const ViewOptions& options) {
    if (state_->device_identity.expired()) {
        xcore::fail(xcore::ErrorCode::invalid_handle,
                    "a renderer was used after its window was destroyed");
    }
    mingl::Device& device = options.device != nullptr ? *options.device : *state_->device;
    state_->stats = {};
    state_->path->drop_expired();
    const glm::ivec2 size = options.viewport ? options.viewport->size : device.size();
    if (size.x == 0 || size.y == 0 || device.size().x == 0) {
        return;
    }

    const float aspect = static_cast<float>(size.x) / static_cast<float>(size.y);
    const std::shared_ptr<SceneData>& data = Access::shared(scene);
    state_->list.build(*data, camera, aspect);
    const View view{data, state_->list, camera.position, glm::mat4(glm::mat3(camera.view_matrix())),
                    camera.projection_matrix(aspect)};

    const mingl::DeviceStats before = device.stats();
    mingl::Pass pass(device,
                     {.clear_color = data->environment.background, .viewport = options.viewport});
    state_->path->draw(view, pass);
    state_->stats = {.objects_drawn = state_->list.object_count(),
                     .draw_calls = device.stats().draw_calls - before.draw_calls,
                     .triangles = device.stats().triangles - before.triangles};
}

RenderStats Renderer::stats() const {
    return state_->stats;
}

}  // namespace xgfx
