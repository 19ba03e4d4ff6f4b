#include <mingl/color.hpp>
#include <mingl/pass.hpp>

#include <xcore/error.hpp>

#include "objects/mesh_state.hpp"
#include "objects/program_state.hpp"

namespace mingl {

using detail::Access;

namespace {

Rect from_bottom_left(const std::optional<Rect>& viewport, glm::ivec2 target_size) {
    if (!viewport || target_size.x == 0) {
        return {.size = target_size};
    }
    if (viewport->size.x < 0 || viewport->size.y < 0) {
        xcore::reject("the viewport's size is ", viewport->size.x, " x ", viewport->size.y);
    }
    return {{viewport->position.x, target_size.y - viewport->position.y - viewport->size.y},
            viewport->size};
}

bool is_empty(const Rect& area) {
    return area.size.x == 0 || area.size.y == 0;
}

}  // namespace

Pass::Pass(Device& device, const PassOptions& options)
    : device_(Access::shared(device)),
      viewport_(from_bottom_left(options.viewport, device.size())) {
    if (is_empty(viewport_) || (!options.clear_color && !options.clear_depth)) {
        return;
    }
    detail::StateCache& cache = device_->activate();
    cache.set_viewport(viewport_);
    cache.set_render_state({});  // Clearing obeys the write masks.
    GLbitfield buffers = options.clear_depth ? GL_DEPTH_BUFFER_BIT : 0;
    if (options.clear_color) {
        glm::vec4 color = *options.clear_color;
        if (!device_->caps().srgb_framebuffer) {
            color = {linear_to_srgb(color.r), linear_to_srgb(color.g), linear_to_srgb(color.b),
                     color.a};
        }
        glClearColor(color.r, color.g, color.b, color.a);
        buffers |= GL_COLOR_BUFFER_BIT;
    }
    glClear(buffers);
    device_->check("clearing");
}

void Pass::draw(const Program& program, const Mesh& mesh, const DrawOptions& options) {
    detail::ProgramState& shaders = Access::state(program);
    detail::MeshState& geometry = Access::state(mesh);
    shaders.require_device(*device_, "program");
    geometry.require_device(*device_, "mesh");
    geometry.check_inputs(shaders.attributes, options.instances);
    const std::size_t count = geometry.checked_count(options);
    shaders.uniforms.match(options.uniforms, *device_);

    detail::StateCache& cache = device_->activate();
    if (count == 0 || options.instances.count == 0 || is_empty(viewport_)) {
        return;
    }
    cache.set_viewport(viewport_);
    cache.set_render_state(options.state);
    cache.use_program(shaders.name());
    shaders.uniforms.apply(options.uniforms, cache);
    geometry.draw(cache, options.first, count, options.instances);
    device_->check("drawing");
}

}  // namespace mingl
