#include <xgfx/camera_rig.hpp>

#include <xcore/error.hpp>
#include <xcore/profile.hpp>

#include "camera/camera_motion.hpp"

#include <utility>

namespace xgfx {
namespace {

using xcore::reject;

constexpr float pi = std::numbers::pi_v<float>;
constexpr float rising_lag = 0.08F;
constexpr RigAxis pitch_bounds{0.0F, -pi / 2.0F, pi / 2.0F};
constexpr RigAxis zoom_bounds{1.0F, 1e-3F, 1e9F};

float finite(const char* name, float value) {
    if (!std::isfinite(value)) {
        reject("a camera rig's ", name, " is not finite");
    }
    return value;
}

float not_negative(const char* name, float value) {
    if (finite(name, value) < 0.0F) {
        reject("a camera rig's ", name, " must not be negative, but is ", value);
    }
    return value;
}

void check_axis(const char* name, const RigAxis& axis) {
    finite(name, axis.start);
    if (!(axis.lowest <= axis.highest)) {
        reject("a camera rig's ", name, " is limited to between ", axis.lowest, " and ",
               axis.highest);
    }
}

Camera lens_of(const CameraRigOptions& options) {
    return {.projection = options.projection,
            .field_of_view = options.field_of_view,
            .near_plane = options.near_plane,
            .far_plane = options.far_plane};
}

void check(const CameraRigOptions& options) {
    check_axis("yaw", options.yaw);
    check_axis("pitch", options.pitch);
    check_axis("zoom", options.zoom);
    not_negative("tracking_lag", options.tracking_lag);
    not_negative("turning_lag", options.turning_lag);
    not_negative("zoom_lag", options.zoom_lag);
    not_negative("return_lag", options.return_lag);
    not_negative("orthographic_distance", options.orthographic_distance);
    not_negative("min_distance", options.min_distance);
    finite("target_offset", glm::length(options.target_offset));
    finite("view_offset", glm::length(options.view_offset));
    static_cast<void>(lens_of(options).projection_matrix(options.max_aspect));
}

float within(const RigAxis& axis, float value) {
    return std::clamp(value, axis.lowest, axis.highest);
}

// The sphere round the eye that holds the corners of the near plane.
float clearance_of(const CameraRigOptions& options) {
    if (options.projection == Projection::orthographic) {
        return options
            .near_plane;  // Its near plane is as large as its picture, and may cut things.
    }
    const float slope = std::tan(options.field_of_view / 2.0F);
    return options.near_plane * glm::length(glm::vec3(slope * options.max_aspect, slope, 1.0F));
}

struct Axis {
    float goal = 0.0F;
    Spring<float> spring;

    void settle() { spring = {goal, 0.0F}; }
    float advance(float lag, float seconds) {
        spring.follow(goal, goal, lag, seconds);
        return spring.value;
    }
};

// Where the camera would have gone with its old target, and how far it has come from there.
struct Glide {
    glm::vec3 focus{0.0F};
    glm::vec3 velocity{0.0F};
    float seconds = 0.0F;
    float elapsed = 0.0F;
};

// All that `update` changes. It works on a copy, in case the game's sweep throws.
struct Motion {
    Axis yaw;
    Axis pitch;
    Axis zoom;
    Spring<glm::vec3> focus;
    Spring<float> extension{1.0F};  // The share of the way from the target to the eye that is used.
    Spring<float> lift;             // Radians by which the eye is raised over an obstacle.
    float target_opacity = 1.0F;
    Shaker shaker;
    Glide glide;
    glm::vec3 target{0.0F};
    glm::vec3 boom{0.0F};  // From the focus to the eye.
    bool has_target = false;
    Camera camera;
};

}  // namespace

CameraRigOptions CameraRigOptions::isometric() {
    return {.projection = Projection::orthographic,
            .yaw = RigAxis::locked(glm::radians(45.0F)),
            .pitch = RigAxis::locked(glm::radians(30.0F)),
            .zoom = {16.0F, 6.0F, 48.0F},
            .far_plane = 250.0F};
}

CameraRigOptions CameraRigOptions::locked_perspective() {
    return {.yaw = RigAxis::locked(glm::radians(45.0F)),
            .pitch = RigAxis::locked(glm::radians(50.0F)),
            .zoom = {20.0F, 6.0F, 48.0F},
            .field_of_view = glm::radians(40.0F)};
}

CameraRigOptions CameraRigOptions::over_the_shoulder() {
    return {.pitch = {glm::radians(15.0F), glm::radians(-60.0F), glm::radians(80.0F)},
            .zoom = {3.5F, 1.5F, 10.0F},
            .target_offset = {0.0F, 1.5F, 0.0F},
            .view_offset = {0.5F, 0.0F},
            .tracking_lag = 0.06F,
            .field_of_view = glm::radians(55.0F)};
}

struct CameraRig::Data {
    void aim(Motion& next, float seconds) const {
        const float yaw = next.yaw.advance(options.turning_lag, seconds);
        const float pitch = next.pitch.advance(options.turning_lag, seconds);
        const float zoom =
            std::max(next.zoom.advance(options.zoom_lag, seconds), zoom_bounds.lowest);
        next.camera = lens_of(options);
        next.camera.height = zoom;
        next.camera.rotation =
            glm::angleAxis(yaw, glm::vec3(0, 1, 0)) * glm::angleAxis(-pitch, glm::vec3(1, 0, 0));
        const float distance =
            options.projection == Projection::perspective ? zoom : options.orthographic_distance;
        const glm::vec2 sideways = options.view_offset + next.shaker.advance(seconds);
        next.boom = next.camera.rotation * glm::vec3(sideways, distance);
    }

    [[nodiscard]] float free_share(const glm::vec3& anchor, const glm::vec3& way) const {
        const float length = glm::length(way);
        if (!obstacles || length == 0.0F) {
            return 1.0F;
        }
        const float free = obstacles({anchor, way / length}, clearance_of(options), length);
        if (std::isnan(free)) {
            reject("a camera rig's obstacle sweep returned NaN");
        }
        return std::clamp(free / length, 0.0F, 1.0F);
    }

    [[nodiscard]] static glm::quat raising(const Motion& next, float lift) {
        return glm::angleAxis(-lift, next.camera.rotation * glm::vec3(1, 0, 0));
    }

    // The least lift at which `needed` of the way is free, or none. It goes to straight above in
    // steps, and then bisects the first step that helps.
    [[nodiscard]] std::optional<float> lift_for(const Motion& next, const glm::vec3& anchor,
                                                const glm::vec3& way, float needed) const {
        const auto is_free = [&](float lift) {
            return free_share(anchor, raising(next, lift) * way) >= needed;
        };
        if (is_free(0.0F)) {
            return 0.0F;
        }
        constexpr int steps = 8;
        const float step = highest_lift(next) / steps;
        for (int count = 1; count <= steps; ++count) {
            if (float lift = step * static_cast<float>(count); is_free(lift)) {
                for (int halvings = 1; halvings <= 6; ++halvings) {
                    const float lower = lift - std::ldexp(step, -halvings);
                    lift = is_free(lower) ? lower : lift;
                }
                return lift;
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] static float highest_lift(const Motion& next) {
        return pi / 2.0F - next.pitch.spring.value;
    }

    // The sweep starts at the target itself, since the trailing focus may be inside a wall, and
    // ends at the eye with its shake and offset.
    void place(Motion& next, const glm::vec3& target, float seconds) const {
        const bool is_cut = !std::exchange(next.has_target, true);
        if (is_cut) {
            next.focus = {target, glm::vec3(0.0F)};
        } else {
            next.focus.follow(next.target, target, options.tracking_lag, seconds);
        }
        next.target = target;
        const auto follow = [&](Spring<float>& spring, float goal, float lag) {
            spring.follow(goal, goal, lag, seconds);
            spring = is_cut ? Spring<float>{goal} : spring;
        };

        glm::vec3 anchor = target + options.target_offset;
        glm::vec3 level_way = next.focus.value - target + next.boom;
        // A sweep from the target's feet would start inside the floor.
        if (const float rise = 1.1F * clearance_of(options) - options.target_offset.y;
            rise > 0.0F && free_share(anchor, level_way) == 0.0F) {
            anchor.y += rise;
            level_way.y -= rise;
        }
        const float length = glm::length(level_way);
        const bool perspective = options.projection == Projection::perspective;
        const float needed =
            perspective && options.min_distance < length ? options.min_distance / length : 1.0F;
        // Pulling an orthographic camera in cuts away all that is nearer, the ground too. So it
        // does that only under a roof, from straight above.
        const std::optional<float> found = lift_for(next, anchor, level_way, needed);
        const float lift = found.value_or(perspective ? 0.0F : highest_lift(next));
        follow(next.lift, lift, lift > next.lift.value ? rising_lag : options.return_lag);

        const glm::vec3 way = raising(next, next.lift.value) * level_way;
        const float free = perspective || !found ? free_share(anchor, way) : 1.0F;
        follow(next.extension, free, perspective ? options.return_lag : rising_lag);
        if (perspective && next.extension.value > free) {
            next.extension = {free, 0.0F};
        }
        next.camera.position = anchor + way * next.extension.value;
        next.target_opacity = perspective
                                  ? glm::smoothstep(0.5F * needed, 0.95F * needed + 1e-9F,
                                                    needed > 0.0F ? next.extension.value : 1.0F)
                                  : 1.0F;
        // With perspective the target may sink to the picture's foot, which shows more of what is
        // ahead.
        const float spared = perspective ? options.field_of_view / 3.0F : 0.0F;
        if (next.lift.value > spared) {
            next.camera.rotation = raising(next, next.lift.value - spared) * next.camera.rotation;
        }
    }

    static void glide(Motion& next, float seconds) {
        Glide& glide = next.glide;
        glide.elapsed = std::min(glide.elapsed + seconds, glide.seconds);
        if (glide.elapsed < glide.seconds) {
            const glm::vec3 left = glide.focus + glide.velocity * glide.elapsed + next.boom;
            next.camera.position = glm::mix(left, next.camera.position,
                                            glm::smoothstep(0.0F, glide.seconds, glide.elapsed));
        }
    }

    [[nodiscard]] bool yaw_is_free() const {
        return options.yaw.lowest <= -FLT_MAX && options.yaw.highest >= FLT_MAX;
    }

    void head_for_yaw(float yaw) {
        Axis& axis = motion.yaw;
        axis.goal = within(options.yaw, yaw);
        if (yaw_is_free()) {
            // Whole turns are dropped, or hours of circling would cost precision.
            axis.goal = std::remainder(yaw, 2.0F * pi);
            axis.spring.value += axis.goal - yaw;
        }
    }

    CameraRigOptions options;
    SphereSweep obstacles;
    Motion motion;
    bool has_updated = false;
};

CameraRig::CameraRig(const CameraRigOptions& options) : data_(std::make_unique<Data>()) {
    // No axis can equal these, so each goes to its start.
    data_->options = {.yaw = {NAN}, .pitch = {NAN}, .zoom = {NAN}};
    set_options(options);
    data_->aim(data_->motion, 0.0F);
    data_->motion.camera.position = options.target_offset + data_->motion.boom;
}

CameraRig::CameraRig(CameraRig&& other) noexcept = default;
CameraRig& CameraRig::operator=(CameraRig&& other) noexcept = default;
CameraRig::~CameraRig() = default;

const Camera& CameraRig::update(const glm::vec3& target, float seconds) {
    const xcore::ProfileScope scope("Camera rig");
    not_negative("time step", seconds);
    finite("target", glm::length(target));
    Motion next = data_->motion;
    if (!data_->has_updated) {
        next.yaw.settle();
        next.pitch.settle();
        next.zoom.settle();
    }
    data_->aim(next, seconds);
    data_->place(next, target, seconds);
    Data::glide(next, seconds);
    data_->motion = next;
    data_->has_updated = true;
    return camera();
}

const Camera& CameraRig::camera() const {
    return data_->motion.camera;
}

const CameraRigOptions& CameraRig::options() const {
    return data_->options;
}

void CameraRig::set_options(const CameraRigOptions& options) {
    check(options);
    const CameraRigOptions old = std::exchange(data_->options, options);
    Motion& motion = data_->motion;
    if (old.yaw != options.yaw) {
        data_->head_for_yaw(options.yaw.start);
        motion.yaw.settle();
    }
    if (old.pitch != options.pitch) {
        set_pitch(options.pitch.start);
        motion.pitch.settle();
    }
    if (old.zoom != options.zoom) {
        set_zoom(options.zoom.start);
        motion.zoom.settle();
    }
}

void CameraRig::set_obstacles(SphereSweep sweep) {
    data_->obstacles = std::move(sweep);
}

float CameraRig::target_opacity() const {
    return data_->motion.target_opacity;
}

void CameraRig::switch_target(float seconds) {
    not_negative("switching time", seconds);
    if (data_->has_updated) {
        Motion& motion = data_->motion;
        motion.glide = {motion.camera.position - motion.boom, motion.focus.velocity, seconds};
        motion.has_target = false;
    }
}

void CameraRig::shake(const CameraShake& shake) {
    not_negative("shake speed", shake.speed);
    not_negative("shake magnitude", shake.magnitude);
    not_negative("shake damping", shake.damping);
    data_->motion.shaker.add(shake);
}

void CameraRig::turn(float yaw, float pitch) {
    const float new_yaw = finite("yaw", this->yaw() + yaw);
    set_pitch(this->pitch() + pitch);
    data_->head_for_yaw(new_yaw);
}

void CameraRig::zoom_by(float factor) {
    set_zoom(zoom() * not_negative("zoom factor", factor));
}

void CameraRig::set_yaw(float yaw) {
    const float from = data_->motion.yaw.spring.value;
    const float short_way = from + std::remainder(finite("yaw", yaw) - from, 2.0F * pi);
    data_->head_for_yaw(data_->yaw_is_free() ? short_way : yaw);
}

void CameraRig::set_pitch(float pitch) {
    data_->motion.pitch.goal =
        within(pitch_bounds, within(options().pitch, finite("pitch", pitch)));
}

void CameraRig::set_zoom(float zoom) {
    data_->motion.zoom.goal = within(zoom_bounds, within(options().zoom, finite("zoom", zoom)));
}

float CameraRig::yaw() const {
    return data_->motion.yaw.goal;
}

float CameraRig::pitch() const {
    return data_->motion.pitch.goal;
}

float CameraRig::zoom() const {
    return data_->motion.zoom.goal;
}

glm::vec3 CameraRig::ground_direction(glm::vec2 stick) const {
    return glm::angleAxis(data_->motion.yaw.spring.value, glm::vec3(0, 1, 0)) *
           glm::vec3(stick.x, 0.0F, -stick.y);
}

}  // namespace xgfx
