#include <xgame/collision/character_controller.hpp>

#include <xcore/error.hpp>
#include <xcore/profile.hpp>

#include "collision/character/moving_colliders.hpp"
#include "collision/checks.hpp"

#include <utility>

namespace xgame {

using detail::CharacterSolver;
using detail::check_size;
using detail::check_vector;
using detail::horizontal;
using detail::max_travel;
using detail::MoveResult;
using detail::up;
using detail::Vector;

namespace {

// A tick is cut into substeps of half the radius, so that stairs are the same at any speed. Past
// this many the substeps get longer, and are still swept.
constexpr double max_substeps = 64.0;

// Metres a second. A floor that gains more than this in one tick gives a jolt, which it does not
// pass on to a jump.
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

// One part of a tick. In the air it also drifts, and rises by `rise`, which may be negative.
MoveResult take_substep(const CharacterSolver& solver, const MoveResult& from, const Vector& move,
                        const Vector& drift, double rise) {
    if (from.ground) {
        return move == Vector(0.0) ? MoveResult{from.feet, from.ground}
                                   : solver.walk(from.feet, *from.ground, move);
    }
    const Vector feet = solver.fly(from.feet, move + drift);
    return rise > 0.0 ? MoveResult{solver.slide(feet, up * rise), std::nullopt}
                      : solver.descend(feet, -rise);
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
    world_revision_.reset();
    contact_count_ = 0;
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
    advance(world, horizontal(velocity) * double{seconds}, seconds);
}

void CharacterController::move_by(const CollisionWorld& world, const glm::vec3& displacement,
                                  float seconds) {
    check_vector(displacement, "the displacement");
    check_size(seconds, "the time step");
    advance(world, horizontal(displacement), seconds);
}

// Measures the floor's velocity, and returns how far the floor carries the character. It follows
// the middle of the round foot, which stays at one distance from the floor however that turns. A
// leap in speed is believed only when the floor keeps it up for a second tick.
Vector CharacterController::track_floor(const CollisionWorld& world, double seconds) {
    if (!floor_) {
        return Vector(0.0);
    }
    const Collider floor = floor_->collider;
    const bool is_seen = sees(options_.filter, world, floor);
    if (is_seen && world.colliders().was_teleported(floor, world_revision_.value_or(0))) {
        return Vector(0.0);
    }
    const Vector travel = is_seen ? detail::rigid_travel(floor_transform_, world.transform(floor),
                                                         feet_ + up * double{options_.radius})
                                  : Vector(0.0);
    const Vector measured = travel / seconds;
    const double change = glm::distance(measured, floor_measured_);
    const double surprise = glm::min(change, glm::distance(measured, floor_velocity_)) * seconds;
    const double gain = glm::length(measured) - glm::length(floor_velocity_);
    if (gain <= max_floor_speed_gain || change <= max_floor_speed_gain) {
        floor_velocity_ = measured;
    }
    floor_measured_ = measured;
    return surprise <= max_travel(seconds) ? travel : Vector(0.0);
}

// Applies gravity, and returns the rise. The mean speed makes a jump the same at any tick rate.
double CharacterController::fall(double seconds) {
    const double before = vertical_speed_;
    vertical_speed_ =
        glm::max(before - options_.gravity * seconds, -double{options_.max_fall_speed});
    return (before + vertical_speed_) / 2 * seconds;
}

// A tick follows the colliders that have moved, leaves what it overlaps, finds the ground again,
// and then walks or flies in substeps.
void CharacterController::advance(const CollisionWorld& world, const Vector& displacement,
                                  double seconds) {
    const xcore::ProfileScope scope("Character controllers");
    if (seconds == 0.0) {
        return;
    }
    if (std::exchange(seeks_floor_, false) && floor_) {
        floor_->collider = world.colliders().find(floor_user_, floor_transform_.position);
    }
    detail::ContactList contacts(contacts_);
    const CharacterSolver solver(world.colliders(), options_, contacts);
    const std::uint64_t revision = world.colliders().observe();
    const detail::ColliderMotion motion{world_revision_.value_or(revision),
                                        floor_ ? floor_->collider : Collider{},
                                        track_floor(world, seconds), max_travel(seconds)};
    const Vector start = solver.depenetrate(follow_colliders(solver, feet_, motion));

    const bool jumps = vertical_speed_ > 0.0;
    MoveResult now =
        floor_ && !jumps ? solver.snap_to_ground(start) : MoveResult{start, std::nullopt};
    Vector snapped = now.snap;
    const Vector drift = drift_ * seconds;
    const double way = glm::length(displacement) + glm::length(drift);
    const double count = glm::clamp(std::ceil(2 * way / options_.radius), 1.0, max_substeps);
    for (int index = 0; index < static_cast<int>(count); ++index) {
        const double rise = now.ground ? 0.0 : fall(seconds / count);
        const double height = now.feet.y;
        now = take_substep(solver, now, displacement / count, drift / count, rise);
        snapped += now.snap;
        if (now.ground) {
            vertical_speed_ = 0.0;
        } else if (rise > 0.0 && vertical_speed_ > 0.0) {
            // A ceiling takes the same share of the speed as it took of the rise.
            vertical_speed_ *= glm::clamp((now.feet.y - height) / rise, 0.0, 1.0);
        }
    }

    if (floor_ && !now.ground) {
        drift_ = horizontal(floor_velocity_);
        vertical_speed_ += floor_velocity_.y;
    }
    feet_ = now.feet;
    velocity_ = (feet_ - start - snapped) / seconds;
    world_revision_ = revision;
    contact_count_ = contacts.size();
    floor_.reset();
    if (const auto& ground = now.ground) {
        floor_ = Floor{ground->collider, ground->point, ground->normal};
        floor_user_ = world.user(ground->collider);
        floor_transform_ = world.transform(ground->collider);
        drift_ = Vector(0.0);
    }
}

}  // namespace xgame
