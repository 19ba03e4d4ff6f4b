#include "device/device_state.hpp"

#include <xcore/log.hpp>
#include <xcore/text.hpp>

#include "device/driver.hpp"
#include "window/surface.hpp"

namespace mingl::detail {

using xcore::Error;

namespace {

Caps start_on(Surface& surface, const DeviceOptions& options) {
    surface.make_current();
    return start_driver(options);
}

std::string error_name(GLenum error) {
    switch (error) {
    case GL_INVALID_ENUM:
        return "GL_INVALID_ENUM";
    case GL_INVALID_VALUE:
        return "GL_INVALID_VALUE";
    case GL_INVALID_OPERATION:
        return "GL_INVALID_OPERATION";
    case GL_OUT_OF_MEMORY:
        return "GL_OUT_OF_MEMORY";
    default:
        return xcore::concat("error ", error);
    }
}

}  // namespace

DeviceState::DeviceState(Surface& surface, const DeviceOptions& options)
    : surface_(&surface),
      validate_(options.validate),
      caps_(start_on(surface, options)),
      cache_(caps_) {
    throw_on_gl_error("starting");
}

StateCache& DeviceState::activate() {
    if (!alive()) {
        xcore::fail(xcore::ErrorCode::invalid_handle,
                    "a graphics object was used after its window was destroyed");
    }
    surface_->make_current();
    return cache_;
}

void DeviceState::throw_on_gl_error(const char* action) {
    if (const GLenum error = glGetError(); error != GL_NO_ERROR) {
        xcore::fail(xcore::ErrorCode::graphics, "OpenGL reports ", error_name(error), " after ",
                    action);
    }
}

glm::ivec2 DeviceState::size() const {
    return alive() ? surface_->size() : glm::ivec2(0);
}

GlObject::GlObject(std::shared_ptr<DeviceState> device, Create create, Destroy destroy)
    : device_(std::move(device)), destroy_(destroy) {
    device_->activate();
    name_ = create();
    ++device_->stats.objects;
}

GlObject::~GlObject() {
    --device_->stats.objects;
    if (!device_->alive()) {
        return;  // It went with its context.
    }
    try {
        (device_->activate().*destroy_)(name_);
    } catch (const Error& error) {
        xcore::log(xcore::LogLevel::error, error.what());
    }
}

void GlObject::require_device(const DeviceState& device, const char* kind) const {
    if (device_.get() != &device) {
        xcore::fail(xcore::ErrorCode::invalid_handle, "the ", kind, " belongs to another window");
    }
}

}  // namespace mingl::detail
