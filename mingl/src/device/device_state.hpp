#pragma once

#include <mingl/device.hpp>

#include "device/access.hpp"
#include "device/state_cache.hpp"
#include "device/target_switch.hpp"

namespace mingl::detail {

class GpuClock;

/// The live devices whose contexts share objects.
struct ShareGroup {
    std::vector<DeviceState*> devices;
    DeviceState* last_active = nullptr;
};

/// What a device and its objects share. It lives on, without a context, until the last has gone.
class DeviceState {
public:
    DeviceState(Surface& surface, const DeviceOptions& options, const DeviceState* shared);
    DeviceState(std::unique_ptr<Surface> adopted, const DeviceOptions& options);
    DeviceState(const DeviceState&) = delete;
    DeviceState& operator=(const DeviceState&) = delete;
    ~DeviceState();

    /// Makes the context current. Comes before any GL call; throws if the window has gone.
    StateCache& activate();
    /// Also makes `target` the one that is drawn into; null is the back buffer. With `overwrites`,
    /// all of its colour is about to be replaced.
    StateCache& activate_target(TargetState* target, bool overwrites = false);
    /// For when a mesh goes. It makes no GL call.
    void forget_mesh() { cache_.forget_common_arrays(); }
    /// Comes before the back buffer is presented.
    void end_frame();

    /// Throws an `Error` that names the feature if it is missing. `purpose` is what wanted it.
    void require(Feature feature, std::string_view purpose) const;
    /// With validation on, throws if a GL call has failed since the last check.
    void check(const char* action) const {
        if (validate_) {
            throw_on_gl_error(action);
        }
    }
    /// Waits for the driver, so it is for rare work that can run out of memory.
    static void throw_on_gl_error(const char* action);

    [[nodiscard]] bool alive() const { return surface_ != nullptr; }
    void lose_context();

    [[nodiscard]] const Caps& caps() const { return caps_; }
    [[nodiscard]] const ShareGroup& group() const { return *group_; }
    [[nodiscard]] Surface& surface() const;
    [[nodiscard]] glm::ivec2 size() const;
    /// Of the back buffer. The driver is asked once, and again after `forget_samples`.
    [[nodiscard]] int samples();
    void forget_samples() { samples_ = 0; }

    DeviceStats stats;
    TargetSwitch targets;
    std::weak_ptr<GpuClock> clock;  ///< It lives while there are timers.

private:
    void take_over_from_sibling();

    std::unique_ptr<Surface> adopted_;
    Surface* surface_;
    bool validate_;
    int samples_ = 0;
    Caps caps_;
    StateCache cache_;
    std::shared_ptr<ShareGroup> group_;
};

/// The base of what stands behind a buffer, mesh, texture, program or the like.
class GlObject {
public:
    GlObject(const GlObject&) = delete;
    GlObject& operator=(const GlObject&) = delete;

    /// 0 if it is emulated.
    [[nodiscard]] GLuint name() const { return name_; }
    /// The device that made it, which may have lost its context.
    [[nodiscard]] DeviceState& owner() const { return *owner_; }
    /// One through which it can be changed: the owner, or any that shares with it.
    [[nodiscard]] DeviceState& device() const;

    /// Throws an `Error` that calls this object a `kind` unless `device` can use it.
    void require_device(const DeviceState& device, const char* kind) const;

protected:
    using Create = GLuint (*)();
    using Destroy = void (*)(StateCache& cache, GLuint name);

    /// OpenGL shares what holds data between contexts, but not what only refers to it.
    enum class Scope { shared, own_context };

    /// `create` is null if the object is emulated.
    GlObject(const Device& device, Scope scope, Create create, Destroy destroy);
    GlObject(std::shared_ptr<DeviceState> owner, Scope scope, Create create, Destroy destroy);
    ~GlObject();

    [[nodiscard]] const std::shared_ptr<DeviceState>& shared_owner() const { return owner_; }

private:
    std::shared_ptr<DeviceState> owner_;
    Scope scope_;
    Destroy destroy_;
    GLuint name_ = 0;
};

}  // namespace mingl::detail
