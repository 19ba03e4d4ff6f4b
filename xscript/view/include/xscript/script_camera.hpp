#pragma once

#include <xgame/object.hpp>
#include <xgfx/camera_rig.hpp>

namespace xworld {
class View;
}

namespace xscript {

class Scripts;

/// A camera that scripts steer, through the table `camera`. It follows an object or looks at a
/// place, which at first is the origin. Make it before the scripts run, and keep it for as long as
/// they do. The view must outlive it.
class ScriptCamera {
public:
    ScriptCamera(Scripts& scripts, const xworld::View& view);
    ScriptCamera(const ScriptCamera&) = delete;
    ScriptCamera& operator=(const ScriptCamera&) = delete;

    /// Moves the camera. Call it once a frame, after `View::update`.
    const xgfx::Camera& update(float seconds);
    /// These two are as of the last `update`. What it looks at is a good place for the listener.
    [[nodiscard]] const xgfx::Camera& camera() const { return rig_.camera(); }
    [[nodiscard]] const glm::vec3& target() const { return target_; }

private:
    void expose_placing();
    void expose_steering();
    [[nodiscard]] float sweep(const xcore::Ray& ray, float radius, float distance) const;

    Scripts* scripts_;
    const xworld::View* view_;
    xgfx::CameraRig rig_;
    xgame::ObjectId followed_ = 0;  // An id still holds after a save has been loaded.
    glm::vec3 target_{0.0F};
    std::uint32_t blocked_by_ = 0;
};

}  // namespace xscript
