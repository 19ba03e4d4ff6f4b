#include <xcore/error.hpp>

#include "collision/checks.hpp"
#include "faces.hpp"
#include "simulation.hpp"

#include <numbers>

namespace xgame {
namespace {

void check_motor(const Motor& motor) {
    detail::check_vector(glm::vec3(motor.speed), "the motor's speed");
    detail::check_size(motor.force, "the motor's force");
}

void check_joint_options(const JointOptions& options) {
    check_motor(options.motor);
    detail::check_vector(options.anchor.value_or(glm::vec3(0.0F)), "the anchor");
    detail::check_vector(options.axis, "the axis");
    if (glm::length(options.axis) < 1e-12F) {
        xcore::reject("the joint's axis has no direction");
    }
    if (const auto& limits = options.limits) {
        const float most = options.kind == JointKind::slider ? max_collision_extent : 3.1416F;
        if (!(limits->x <= limits->y) || limits->x < -most || limits->y > most) {
            xcore::reject("the limits are ", limits->x, " and ", limits->y,
                          ", but must be in order and within ", most, " of 0");
        }
    }
    if (const float swing = options.swing.value_or(0.0F); !(swing >= 0.0F) || swing > 1.5F) {
        xcore::reject("the swing is ", swing, " radians, but must be from 0 to 1.5");
    }
    if (options.frames) {
        detail::check_transform(options.frames->on_first, "the joint's first frame");
        detail::check_transform(options.frames->on_second, "the joint's second frame");
    }
}

xcore::Transform relative_to(const detail::BodyData* body, const xcore::Transform& frame) {
    const xcore::Transform place = body != nullptr ? body->transform() : xcore::Transform{};
    const glm::quat back = glm::conjugate(place.rotation);
    return {back * (frame.position - place.position), back * frame.rotation};
}

xcore::Transform in_world(const detail::BodyData* body, const xcore::Transform& frame) {
    const xcore::Transform place = body != nullptr ? body->transform() : xcore::Transform{};
    return {place.position + place.rotation * frame.position,
            glm::normalize(place.rotation * frame.rotation)};
}

}  // namespace

Joint PhysicsWorld::add_joint(Body first, Body second, const JointOptions& options) {
    check_joint_options(options);
    detail::BodySet& bodies = simulation().bodies;
    detail::JointData joint{
        {}, &bodies.at(first), second ? &bodies.at(second) : nullptr, options, {}};
    if (first == second) {
        xcore::reject("a body cannot be joined to itself");
    }
    const detail::Vector along = glm::normalize(detail::Vector(options.axis));
    const detail::Vector across = detail::perpendicular(along);
    const xcore::Transform frame{
        options.anchor.value_or(joint.first->state.center),
        glm::quat_cast(glm::mat3(along, across, glm::cross(along, across)))};
    joint.frames = options.frames.value_or(
        JointFrames{relative_to(joint.first, frame), relative_to(joint.second, frame)});
    // Limits within pi must stay so after rounding, or the solver wraps them round.
    if (joint.options.limits && options.kind != JointKind::slider) {
        joint.options.limits = glm::clamp(*joint.options.limits, -3.141F, 3.141F);
    }
    return bodies.add(joint);
}

void PhysicsWorld::remove(Joint joint) {
    detail::BodySet& bodies = simulation().bodies;
    bodies.remove(bodies.at(joint));
}

bool PhysicsWorld::contains(Joint joint) const {
    return simulation().bodies.contains(joint);
}

void PhysicsWorld::set_motor(Joint joint, const Motor& motor) {
    check_motor(motor);
    detail::JointData& data = simulation().bodies.at(joint);
    if (motor.speed != data.options.motor.speed || motor.force != data.options.motor.force) {
        data.options.motor = motor;
        simulation_->bodies.wake_ends(data);
    }
}

float PhysicsWorld::position(Joint joint) const {
    const detail::JointData& data = simulation().bodies.at(joint);
    const xcore::Transform first = in_world(data.first, data.frames.on_first);
    const xcore::Transform second = in_world(data.second, data.frames.on_second);
    const glm::quat back = glm::conjugate(second.rotation);
    if (data.options.kind == JointKind::slider) {
        return (back * (first.position - second.position)).x;
    }
    const glm::quat turn = back * first.rotation;
    return std::remainder(2 * std::atan2(turn.x, turn.w), 2 * std::numbers::pi_v<float>);
}

JointFrames PhysicsWorld::frames(Joint joint) const {
    return simulation().bodies.at(joint).frames;
}

}  // namespace xgame
