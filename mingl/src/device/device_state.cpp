#include "device/device_state.hpp"

#include <xcore/log.hpp>
#include <xcore/text.hpp>

#include "device/driver.hpp"
#include "device/srgb_support.hpp"
#include "window/surface.hpp"

#include <algorithm>

namespace mingl::detail {

using xcore::Error;
using xcore::ErrorCode;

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

DeviceState::DeviceState(Surface& surface, const DeviceOptions& options, const DeviceState* shared)
    : surface_(&surface),
      validate_(options.validate),
      caps_(start_on(surface, options)),
      cache_(caps_),
      group_(shared != nullptr ? shared->group_ : std::make_shared<ShareGroup>()) {
    find_srgb_features(options, {surface.size(), surface.framebuffer()}, cache_, caps_);
    throw_on_gl_error("starting");
    group_->devices.push_back(this);
}

DeviceState::DeviceState(std::unique_ptr<Surface> adopted, const DeviceOptions& options)
    : DeviceState(*adopted, options, nullptr) {
    adopted_ = std::move(adopted);
}

DeviceState::~DeviceState() = default;

StateCache& DeviceState::activate() {
    if (group_->last_active != this) [[unlikely]] {
        take_over_from_sibling();
    }
    surface_->make_current();
    cache_.resume();
    return cache_;
}

void DeviceState::take_over_from_sibling() {
    static_cast<void>(surface());  // Throws if there is none.
    if (DeviceState* sibling = group_->last_active) {
        sibling->activate_target(nullptr);  // What it has drawn into textures must be complete.
        glFlush();
    }
    cache_.forget_bindings();
    group_->last_active = this;
}

StateCache& DeviceState::activate_target(TargetState* target, bool overwrites) {
    activate();
    targets.select(*this, cache_, target, overwrites);
    return cache_;
}

void DeviceState::end_frame() {
    activate_target(nullptr);
    targets.end_frame();
}

void DeviceState::require(Feature feature, std::string_view purpose) const {
    require_feature(caps_, feature, purpose);
}

void DeviceState::throw_on_gl_error(const char* action) {
    if (const GLenum error = glGetError(); error != GL_NO_ERROR) {
        xcore::fail(ErrorCode::graphics, "OpenGL reports ", error_name(error), " after ", action);
    }
}

void DeviceState::lose_context() {
    // They would stay behind in a context that is the game's, or that shares with another.
    if (adopted_ || group_->devices.size() > 1) {
        try {
            surface_->make_current();
            cache_.delete_own_objects();
        } catch (const Error& error) {
            xcore::log(xcore::LogLevel::error, error.what());
        }
    }
    surface_ = nullptr;
    adopted_.reset();
    std::erase(group_->devices, this);
    if (group_->last_active == this) {
        group_->last_active = nullptr;
    }
}

Surface& DeviceState::surface() const {
    if (!alive()) {
        xcore::fail(ErrorCode::invalid_handle,
                    "a graphics object was used after its window was destroyed");
    }
    return *surface_;
}

glm::ivec2 DeviceState::size() const {
    return alive() ? surface_->size() : glm::ivec2(0);
}

// It leaves all state as it was, since the game may be between two of its own GL calls.
int DeviceState::samples() {
    if (samples_ == 0) {
        surface().make_current();
        const bool can_bind = has_feature(caps_, "GL_ARB_framebuffer_object", 30);
        GLint bound = 0;
        if (can_bind) {
            glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &bound);
            glBindFramebuffer(GL_DRAW_FRAMEBUFFER, surface_->framebuffer());
        }
        glGetIntegerv(GL_SAMPLES, &samples_);
        samples_ = std::max(samples_, 1);
        if (can_bind) {
            glBindFramebuffer(GL_DRAW_FRAMEBUFFER, bound);
        }
    }
    return samples_;
}

GlObject::GlObject(const Device& device, Scope scope, Create create, Destroy destroy)
    : GlObject(Access::shared(device), scope, create, destroy) {}

GlObject::GlObject(std::shared_ptr<DeviceState> owner, Scope scope, Create create, Destroy destroy)
    : owner_(std::move(owner)), scope_(scope), destroy_(destroy) {
    (scope == Scope::shared ? device() : *owner_).activate();
    name_ = create != nullptr ? create() : 0;
    ++owner_->stats.objects;
}

GlObject::~GlObject() {
    --owner_->stats.objects;
    DeviceState& deleter = scope_ == Scope::shared ? device() : *owner_;
    if (name_ == 0 || !deleter.alive()) {
        return;  // It went with its context.
    }
    try {
        destroy_(deleter.activate(), name_);
    } catch (const Error& error) {
        xcore::log(xcore::LogLevel::error, error.what());
    }
}

DeviceState& GlObject::device() const {
    const ShareGroup& group = owner_->group();
    if (group.last_active != nullptr) {
        return *group.last_active;
    }
    return group.devices.empty() ? *owner_ : *group.devices.front();
}

void GlObject::require_device(const DeviceState& device, const char* kind) const {
    if (&owner_->group() != &device.group()) {
        xcore::fail(ErrorCode::invalid_handle, "the ", kind, " belongs to another window");
    }
}

}  // namespace mingl::detail
