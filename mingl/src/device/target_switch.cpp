#include "device/target_switch.hpp"

#include "device/fixed_pipeline.hpp"
#include "objects/target_state.hpp"
#include "window/surface.hpp"

namespace mingl::detail {
namespace {

// Pixels go through the same stages as any drawing, so those must all be out of the way.
void prepare_pixel_writes(const DeviceState& device, StateCache& cache, glm::ivec2 size,
                          const RenderState& state) {
    if (device.caps().has(Feature::shaders)) {
        cache.use_program(0);
    } else {
        reset_fixed_function(cache);
    }
    cache.set_srgb_encoding(false);
    cache.set_viewport({.size = size});
    cache.set_render_state(state);
    glWindowPos2i(0, 0);
}

}  // namespace

void draw_color_pixels(const DeviceState& device, StateCache& cache, glm::ivec2 size,
                       const void* pixels) {
    prepare_pixel_writes(device, cache, size, {.depth_test = DepthTest::off, .depth_write = false});
    glDrawPixels(size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
}

void TargetSwitch::select(const DeviceState& device, StateCache& cache, TargetState* target,
                          bool overwrites) {
    const bool changes = target != current_;
    if (changes && current_ != nullptr) {
        std::exchange(current_, nullptr)->complete(cache);
    }
    if (target != nullptr && !target->emulated()) {
        cache.bind_framebuffer(target->framebuffer().name());
        current_ = target;
        return;
    }

    cache.bind_framebuffer(device.surface().framebuffer());
    if (target == nullptr && saved_size_.x != 0) {
        restore_back_buffer(device, cache);
    } else if (target != nullptr && changes) {
        put_back_buffer_aside(device, cache);
        target->move_into_back_buffer(cache, overwrites);
        current_ = target;
    }
}

void TargetSwitch::forget(const TargetState& target) {
    if (current_ == &target) {
        current_ = nullptr;
    }
}

void TargetSwitch::put_back_buffer_aside(const DeviceState& device, StateCache& cache) {
    if (!back_buffer_used_ || saved_size_.x != 0) {
        return;
    }
    const glm::ivec2 size = device.size();
    saved_color_.resize(static_cast<std::size_t>(size.x) * size.y);
    saved_depth_.resize(saved_color_.size());
    cache.set_srgb_encoding(false);
    glReadPixels(0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, saved_color_.data());
    glReadPixels(0, 0, size.x, size.y, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, saved_depth_.data());
    saved_size_ = size;
}

void TargetSwitch::restore_back_buffer(const DeviceState& device, StateCache& cache) {
    const glm::ivec2 size = std::exchange(saved_size_, glm::ivec2(0));
    prepare_pixel_writes(device, cache, size, {.depth_test = DepthTest::off, .color_write = false});
    glDrawPixels(size.x, size.y, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, saved_depth_.data());
    draw_color_pixels(device, cache, size, saved_color_.data());
}

}  // namespace mingl::detail
