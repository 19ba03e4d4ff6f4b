#pragma once

#include <mingl/device.hpp>

#include "device/access.hpp"
#include "device/state_cache.hpp"

namespace mingl::detail {

/// What a device and its objects share. It lives on, without a context, until the last has gone.
class DeviceState {
public:
    DeviceState(Surface& surface, const DeviceOptions& options);

    /// Makes the context current. Comes before any GL call; throws if the window has gone.
    StateCache& activate();
    /// With validation on, throws if a GL call has failed since the last check.
    void check(const char* action) const {
        if (validate_) {
            throw_on_gl_error(action);
        }
    }
    /// Waits for the driver, so it is for rare work that can run out of memory.
    static void throw_on_gl_error(const char* action);

    [[nodiscard]] bool alive() const { return surface_ != nullptr; }
    void lose_context() { surface_ = nullptr; }

    [[nodiscard]] const Caps& caps() const { return caps_; }
    [[nodiscard]] glm::ivec2 size() const;

    DeviceStats stats;

private:
    Surface* surface_;
    bool validate_;
    Caps caps_;
    StateCache cache_;
};

/// The base of what stands behind a buffer, mesh, texture or program.
class GlObject {
public:
    GlObject(const GlObject&) = delete;
    GlObject& operator=(const GlObject&) = delete;

    [[nodiscard]] GLuint name() const { return name_; }
    [[nodiscard]] DeviceState& device() const { return *device_; }

    /// Throws an `Error` that calls this object a `kind` unless it belongs to `device`.
    void require_device(const DeviceState& device, const char* kind) const;

protected:
    using Create = GLuint (*)();
    using Destroy = void (StateCache::*)(GLuint);

    GlObject(std::shared_ptr<DeviceState> device, Create create, Destroy destroy);
    ~GlObject();

private:
    std::shared_ptr<DeviceState> device_;
    Destroy destroy_;
    GLuint name_ = 0;
};

}  // namespace mingl::detail
