#include "window/surface.hpp"

#include <xcore/error.hpp>

namespace mingl::detail {
namespace {

// Mirrors OpenGL's own per-thread state, which costs a system call to ask for.
thread_local Surface* current_surface = nullptr;

}  // namespace

void Surface::make_current() {
    if (current_surface == this) {
        return;
    }
    release_current();  // EGL and GLX refuse to take over from each other.
    attach();
    current_surface = this;
}

void Surface::release_current() {
    if (current_surface != nullptr) {
        current_surface->release();
    }
}

void Surface::release() {
    if (current_surface == this) {
        detach();
        current_surface = nullptr;
    }
}

void throw_no_opengl(std::string_view cause) {
    xcore::fail(xcore::ErrorCode::graphics, "cannot start OpenGL: ", cause,
                ". Install your graphics card's driver, or Mesa (on Debian and "
                "Ubuntu: apt install libgl1-mesa-dri libglx-mesa0 libegl-mesa0)");
}

}  // namespace mingl::detail
