#include "window/surface.hpp"

#include <xcore/error.hpp>

#include "device/device_options.hpp"
#include "image/pixel_layout.hpp"

namespace mingl::detail {
namespace {

// Mirrors OpenGL's own per-thread state, which costs a system call to ask for.
thread_local Surface* current_surface = nullptr;

}  // namespace

void Surface::make_current() {
    if (current_surface == this) {
        return;
    }
    if (can_attach()) {
        release_current();  // EGL and GLX refuse to take over from each other.
    }
    attach();
    current_surface = this;
}

void Surface::release_current() {
    if (current_surface != nullptr) {
        current_surface->release();
    }
}

void Surface::forget_current() {
    current_surface = nullptr;
}

void Surface::release() {
    if (current_surface == this) {
        detach();
        current_surface = nullptr;
    }
}

AdoptedSurface::AdoptedSurface(const AdoptOptions& options) : make_current_(options.make_current) {
    set_back_buffer(options.back_buffer);
}

void AdoptedSurface::set_back_buffer(const BackBuffer& back_buffer) {
    const bool minimised = back_buffer.size.x == 0 || back_buffer.size.y == 0;
    if (!minimised) {
        check_image_size(back_buffer.size, max_image_size, "the back buffer");
    }
    back_buffer_ = {minimised ? glm::ivec2(0) : back_buffer.size, back_buffer.framebuffer};
}

void AdoptedSurface::attach() {
    if (make_current_) {
        make_current_();
    }
}

void throw_no_opengl(std::string_view cause) {
    xcore::fail(xcore::ErrorCode::graphics, "cannot start OpenGL: ", cause,
                ". Install your graphics card's driver, or Mesa (on Debian and "
                "Ubuntu: apt install libgl1-mesa-dri libglx-mesa0 libegl-mesa0)");
}

void throw_no_es(std::string_view cause) {
    xcore::fail(xcore::ErrorCode::unsupported, "cannot start OpenGL ES 3.0: ", cause,
                ". Leave XENGINE_API and the option 'api' unset to use desktop OpenGL");
}

bool wants_srgb_surface(const DeviceOptions& options) {
    return options.api != Api::gles || !is_hidden(Feature::srgb_framebuffer, options);
}

}  // namespace mingl::detail
