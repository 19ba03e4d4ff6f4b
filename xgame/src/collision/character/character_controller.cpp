#include <xgame/collision/character_controller.hpp>

#include <xcore/error.hpp>
#include <xcore/profile.hpp>

#include "collision/character/mover.hpp"
#include "collision/checks.hpp"

namespace xgame {

using detail::check_size;
using detail::check_vector;
using detail::level_part;
using detail::Mover;
using detail::Stance;
using detail::up;
using detail::Vector;

namespace {

// A tick is cut into strides of half the radius, so that stairs are the same at any speed. Past
// this many the strides get longer, and are still swept.
constexpr double max_strides = 64.0;

// Metres a second. A floor that gains more than this in one tick has been put somewhere else.
constexpr double max_floor_speed_gain = 10.0;

bool sees(const CollisionFilter& filter, const CollisionWorld& world, Collider collider) {
    return world.contains(collider) && collider != filter.ignore &&
           (world.layers(collider) & filter.layers) != 0;
}

void check_options(const CharacterOptions& options) {
    check_size(options.radius, "radius");
    check_size(options.height, "height");
    check_size(options.step_height, "step_height");
    check_size(options.snap_distance, "snap_distance");
    check_size(options.max_slope, "max_slope");
    check_size(options.gravity, "gravity");
    check_size(options.max_fall_speed, "max_fall_speed");
    if (options.radius < 0.01F) {
        xcore::reject("radius is ", options.radius, ", but must be at least 0.01");
    }
    if (options.height < 2 * options.radius) {
        xcore::reject("height is ", options.height, ", less than twice the radius");
    }
    if (options.max_slope > glm::radians(89.0F)) {
        xcore::reject("max_slope is ", options.max_slope, " radians, which is above 89 degrees");
    }
}

// One part of a tick. Without a footing it also rises by `rise`, which may be negative.
Stance take_stride(const Mover& mover, const Stance& stance, const Vector& stride,
                   const Vector& drift, double rise) {
    if (stance.footing) {
        return stride == Vector(0.0) ? stance : mover.walk(stance.feet, *stance.footing, stride);
    }
    const Vector feet = mover.fly(stance.feet, stride + drift);
    return rise > 0.0 ? Stance{mover.slide(feet, up * rise), std::nullopt}
                      : mover.descend(feet, -rise);
}

}  // namespace

CharacterController::CharacterController(const glm::vec3& feet, const CharacterOptions& options) {
    set_options(options);
    teleport(feet);
}

void CharacterController::set_options(const CharacterOptions& options) {
    check_options(options);
    options_ = options;
}

void CharacterController::teleport(const glm::vec3& feet) {
    check_vector(feet, "the position of the feet");
    feet_ = feet;
    velocity_ = glm::vec3(0.0F);
    vertical_speed_ = 0.0;
    drift_ = Vector(0.0);
    floor_velocity_ = Vector(0.0);
    floor_measured_ = Vector(0.0);
    floor_.reset();
}

bool CharacterController::jump(float height) {
    check_size(height, "the height of the jump");
    if (floor_) {
        vertical_speed_ = std::sqrt(2.0 * options_.gravity * height);
    }
    return grounded();
}

void CharacterController::set_vertical_speed(float speed) {
    check_vector(glm::vec3(speed), "the vertical speed");
    vertical_speed_ = speed;
}

Shape CharacterController::shape() const {
    return Shape::capsule(options_.radius, options_.height);
}

xcore::Transform CharacterController::transform() const {
    return {.position = feet_ + up * (options_.height / 2.0)};
}

void CharacterController::move(const CollisionWorld& world, const glm::vec3& velocity,
                               float seconds) {
    check_vector(velocity, "the velocity");
    check_size(seconds, "the time step");
    advance(world, level_part(velocity) * double{seconds}, seconds);
}

void CharacterController::move_by(const CollisionWorld& world, const glm::vec3& displacement,
                                  float seconds) {
    check_vector(displacement, "the displacement");
    check_size(seconds, "the time step");
    advance(world, level_part(displacement), seconds);
}

// How far the floor has carried the middle of the round foot since the last tick. That point stays
// at one distance from the floor however it turns.
Vector CharacterController::floor_motion(const CollisionWorld& world) const {
    if (!floor_ || !sees(options_.filter, world, floor_->collider)) {
        return Vector(0.0);
    }
    const xcore::Transform now = world.transform(floor_->collider);
    if (now.position == floor_transform_.position && now.rotation == floor_transform_.rotation) {
        return Vector(0.0);
    }
    const detail::Frame before({floor_transform_.position, floor_transform_.rotation});
    const detail::Frame after({now.position, now.rotation});
    const Vector middle = feet_ + up * double{options_.radius};
    return after.point((middle - before.origin) * before.axes) - middle;
}

// A leap in speed is believed only when the floor keeps it up for a second tick.
void CharacterController::track_floor(const Vector& measured) {
    const double gain = glm::length(measured) - glm::length(floor_velocity_);
    if (gain <= max_floor_speed_gain ||
        glm::distance(measured, floor_measured_) <= max_floor_speed_gain) {
        floor_velocity_ = measured;
    }
    floor_measured_ = measured;
}

// Applies gravity, and returns the rise. The mean speed makes a jump the same at any tick rate.
double CharacterController::fall(double seconds) {
    const double before = vertical_speed_;
    vertical_speed_ =
        glm::max(before - options_.gravity * seconds, -double{options_.max_fall_speed});
    return (before + vertical_speed_) / 2 * seconds;
}

void CharacterController::advance(const CollisionWorld& world, const Vector& stride,
                                  double seconds) {
    const xcore::ProfileScope scope("Character controllers");
    if (seconds == 0.0) {
        return;
    }
    const Mover mover(world.colliders(), options_);
    const Vector carried = floor_motion(world);
    if (floor_) {
        track_floor(carried / seconds);
    }
    const Vector start =
        mover.escape(floor_ ? mover.slide(feet_, carried, floor_->collider) : feet_);

    const bool jumps = vertical_speed_ > 0.0;
    Stance stance = floor_ && !jumps ? mover.settle(start) : Stance{start, std::nullopt};
    const Vector drift = drift_ * seconds;
    const double way = glm::length(stride) + glm::length(drift);
    const double count = glm::clamp(std::ceil(2 * way / options_.radius), 1.0, max_strides);
    for (int index = 0; index < static_cast<int>(count); ++index) {
        const double rise = stance.footing ? 0.0 : fall(seconds / count);
        const double height = stance.feet.y;
        stance = take_stride(mover, stance, stride / count, drift / count, rise);
        if (stance.footing) {
            vertical_speed_ = 0.0;
        } else if (rise > 0.0 && vertical_speed_ > 0.0) {
            // A ceiling takes the same share of the speed as it took of the rise.
            vertical_speed_ *= glm::clamp((stance.feet.y - height) / rise, 0.0, 1.0);
        }
    }

    if (floor_ && !stance.footing) {
        drift_ = level_part(floor_velocity_);
        vertical_speed_ += floor_velocity_.y;
    }
    feet_ = stance.feet;
    velocity_ = (feet_ - start) / seconds;
    floor_.reset();
    if (const auto& footing = stance.footing) {
        floor_ = Floor{footing->collider, footing->point, footing->normal};
        floor_transform_ = world.transform(footing->collider);
        drift_ = Vector(0.0);
    }
}

}  // namespace xgame
