#pragma once

#include <xgfx/camera.hpp>

#include <functional>
#include <memory>

namespace xgfx {

/// One of the ways in which a rig can move: free by default, or limited, or locked.
struct RigAxis {
    float start = 0.0F;
    float lowest = -FLT_MAX;
    float highest = FLT_MAX;

    [[nodiscard]] static RigAxis locked(float value) { return {value, value, value}; }

    friend bool operator==(const RigAxis&, const RigAxis&) = default;
};

/// A lag is the seconds by which the camera trails a steady change. At 0 it follows hard.
struct CameraRigOptions {
    Projection projection = Projection::perspective;
    RigAxis yaw{};        ///< Radians. At 0 it looks along -Z, and more turns it to the left.
    RigAxis pitch{0.4F};  ///< Radians that it looks down by. It stops at straight up and down.
    /// Metres from the target, or from the picture's bottom to its top if orthographic.
    RigAxis zoom{8.0F};
    glm::vec3 target_offset{0.0F};  ///< From the target to what is looked at, such as its head.
    glm::vec2 view_offset{0.0F};    ///< Metres to the camera's right and up, as over a shoulder.
    float tracking_lag = 0.15F;
    float turning_lag = 0.0F;
    float zoom_lag = 0.12F;
    float return_lag = 0.35F;  ///< For springing back once an obstacle is out of the way.
    float field_of_view = glm::radians(45.0F);  ///< This and the planes are as in `Camera`.
    float near_plane = 0.1F;
    float far_plane = 1000.0F;
    float orthographic_distance = 100.0F;  ///< Metres from the target to such a camera.
    /// The near plane is kept out of obstacles for pictures up to this wide over their height.
    float max_aspect = 32.0F / 9.0F;
    /// Metres. Where obstacles would bring a perspective camera nearer, it rises over the target.
    float min_distance = 1.0F;

    /// Orthographic, locked 30 degrees up and 45 round, with zoom.
    [[nodiscard]] static CameraRigOptions isometric();
    /// Perspective, locked 50 degrees up and 45 round, with zoom.
    [[nodiscard]] static CameraRigOptions locked_perspective();
    /// Free to turn, close behind the right shoulder of a person whose feet are the target.
    [[nodiscard]] static CameraRigOptions over_the_shoulder();
};

struct CameraShake {
    float speed = 12.0F;     ///< Swings a second.
    float magnitude = 0.2F;  ///< The most metres that it moves the camera by.
    float damping = 6.0F;    ///< It fades as exp(-damping * seconds).
};

/// Gives the metres that a sphere can move along `ray`, whose direction has unit length, before it
/// touches something solid. `distance` or more means that the way is free.
using SphereSweep = std::function<float(const xcore::Ray& ray, float radius, float distance)>;

/// A camera that follows a target. It moves the same at any frame rate. A number that is not
/// finite, a negative time and limits in the wrong order throw.
class CameraRig {
public:
    explicit CameraRig(const CameraRigOptions& options = {});
    CameraRig(CameraRig&& other) noexcept;
    CameraRig& operator=(CameraRig&& other) noexcept;
    ~CameraRig();

    /// Once a frame, with the target where it is drawn. The first call puts the camera in place.
    const Camera& update(const glm::vec3& target, float seconds);
    /// As of the last `update`.
    [[nodiscard]] const Camera& camera() const;

    [[nodiscard]] const CameraRigOptions& options() const;
    /// Keeps the target, the obstacles and every axis whose own options are unchanged. The other
    /// axes jump to their start.
    void set_options(const CameraRigOptions& options);

    /// Keeps the target in view from now on. A perspective camera pulls in before what is in the
    /// way, and an orthographic one rises until it sees over it. The sweep must ignore the target's
    /// own body. An empty one turns this off.
    void set_obstacles(SphereSweep sweep);
    /// Gives the opacity to draw the target with: 1, unless obstacles have left the camera less
    /// room than `min_distance`, and 0 at half of that.
    [[nodiscard]] float target_opacity() const;

    /// Says that the next `update` has another target. The camera glides there in a straight line,
    /// arriving after `seconds`; with 0 it cuts.
    void switch_target(float seconds);

    /// Adds to the shakes that are under way. Of more than eight, the weakest is dropped.
    void shake(const CameraShake& shake = {});

    /// These change where the axes are heading, within their limits.
    void turn(float yaw, float pitch);
    void zoom_by(float factor);
    /// A free yaw takes the short way round.
    void set_yaw(float yaw);
    void set_pitch(float pitch);
    void set_zoom(float zoom);

    /// Where the axes are heading. A free yaw is between -pi and pi.
    [[nodiscard]] float yaw() const;
    [[nodiscard]] float pitch() const;
    [[nodiscard]] float zoom() const;

    /// The level direction in the world for a stick: X to the picture's right and Y into it.
    [[nodiscard]] glm::vec3 ground_direction(glm::vec2 stick) const;

private:
    struct Data;
    std::unique_ptr<Data> data_;
};

}  // namespace xgfx
