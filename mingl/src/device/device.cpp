#include <mingl/device.hpp>

#include "device/device_options.hpp"
#include "device/device_state.hpp"
#include "objects/target_state.hpp"
#include "window/surface.hpp"

#include <algorithm>

namespace mingl {

Device detail::Access::make_device(Surface& surface, const DeviceOptions& options,
                                   const Device* shared) {
    return Device(std::make_shared<DeviceState>(
        surface, options, shared != nullptr ? shared->state_.get() : nullptr));
}

Device::Device(const AdoptOptions& options)
    : state_(
          std::make_shared<detail::DeviceState>(std::make_unique<detail::AdoptedSurface>(options),
                                                detail::with_environment(options.device))) {}

Device::Device(std::shared_ptr<detail::DeviceState> state) : state_(std::move(state)) {}

Device::~Device() {
    state_->lose_context();
}

const Caps& Device::caps() const {
    return state_->caps();
}

DeviceStats Device::stats() const {
    return state_->stats;
}

glm::ivec2 Device::size() const {
    return state_->size();
}

int Device::samples() const {
    return state_->samples();
}

Image Device::read_pixels() {
    const glm::ivec2 extent = size();
    if (extent.x == 0) {
        return {};
    }
    detail::StateCache& cache = state_->activate_target(nullptr);
    cache.set_srgb_encoding(false);
    std::optional<RenderTarget> resolved;
    // Only a window's own samples can be read directly. Even then Mesa's software rasteriser gives
    // the first of each pixel, where others give their mean.
    const bool must_resolve =
        samples() > 1 && caps().has(Feature::multisampling) &&
        (state_->surface().framebuffer() != 0 || caps().renderer.starts_with("llvmpipe"));
    if (must_resolve && std::max(extent.x, extent.y) <= caps().max_texture_size) {
        // OpenGL ES resolves only into the same format.
        const bool srgb = caps().api == Api::gles && caps().is_native(Feature::srgb_framebuffer);
        resolved.emplace(*this,
                         RenderTargetDesc{extent, srgb ? PixelFormat::srgba8 : PixelFormat::rgba8,
                                          DepthStorage::none});
        cache.bind_framebuffer(detail::Access::state(*resolved).framebuffer().name());
        cache.set_viewport({.size = extent});
        glBindFramebuffer(GL_READ_FRAMEBUFFER, state_->surface().framebuffer());
        glBlitFramebuffer(0, 0, extent.x, extent.y, 0, 0, extent.x, extent.y, GL_COLOR_BUFFER_BIT,
                          GL_NEAREST);
        glBindFramebuffer(GL_READ_FRAMEBUFFER,
                          detail::Access::state(*resolved).framebuffer().name());
    }
    xcore::Bytes pixels(byte_size(PixelFormat::srgba8, extent));
    glReadPixels(0, 0, extent.x, extent.y, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    state_->check("reading pixels");

    const auto row = [&](int index) {
        return pixels.data() + byte_size(PixelFormat::srgba8, {extent.x, index});
    };
    for (int top = 0; top < extent.y / 2; ++top) {
        std::swap_ranges(row(top), row(top + 1), row(extent.y - 1 - top));
    }
    return {extent, PixelFormat::srgba8, std::move(pixels)};
}

void Device::finish() {
    state_->activate();
    glFinish();
}

void Device::reset_state() {
    detail::Surface::forget_current();
    detail::StateCache& cache = state_->activate_target(nullptr);
    cache.set_viewport({.size = size()});
    cache.reset();
    state_->targets.note_drawing();
    state_->check("resetting the state");
}

void Device::set_back_buffer(const BackBuffer& back_buffer) {
    auto* surface = dynamic_cast<detail::AdoptedSurface*>(&state_->surface());
    if (surface == nullptr) {
        xcore::reject("only an adopted context's back buffer can be set; use Window::resize");
    }
    if (back_buffer.framebuffer != surface->framebuffer() || back_buffer.size != surface->size()) {
        state_->forget_samples();
    }
    surface->set_back_buffer(back_buffer);
}

}  // namespace mingl
