#include <xcore/error.hpp>
#include <xgame/objects.hpp>

#include "physics_memory.hpp"

namespace xworld {
namespace {

constexpr double most = 1e9;

void check_joint(const Joint& joint) {
    const float limit = joint.kind == xgame::JointKind::slider ? 1e9F : 3.1416F;
    const float min = joint.min.value_or(-limit);
    const float max = joint.max.value_or(limit);
    if (min < -limit || max > limit) {
        xcore::reject(
            "a joint's `min` and `max` are radians within pi of 0; "
            "degrees are written as {\"degrees\": 90}");
    }
    if (min > max) {
        xcore::reject("a joint's `min` is above its `max`");
    }
    if (glm::length(joint.axis) < 1e-12F) {
        xcore::reject("a joint's `axis` has no direction");
    }
}

}  // namespace

void describe(xcore::FieldTable<RigidBody>& table) {
    const xcore::FieldOptions size{.min = 0, .max = most};
    const xcore::FieldOptions speed{.min = -most, .max = most};
    table.name("rigid_body")
        .cost(512)
        .field("mass", &RigidBody::mass, {.min = 1e-5, .max = most})
        .field("friction", &RigidBody::friction, size)
        .field("bounce", &RigidBody::bounce, {.min = 0, .max = 1})
        .field("rolling_friction", &RigidBody::rolling_friction, size)
        .field("linear_damping", &RigidBody::linear_damping, size)
        .field("angular_damping", &RigidBody::angular_damping, size)
        .field("gravity_scale", &RigidBody::gravity_scale, {.min = -most, .max = most})
        .field("collides_with", &RigidBody::collides_with)
        .field("continuous", &RigidBody::continuous)
        .field("can_sleep", &RigidBody::can_sleep)
        .field("kinematic", &RigidBody::kinematic)
        .field("center_of_mass", &RigidBody::center_of_mass, {.min = -1e6, .max = 1e6})
        .field("velocity", &RigidBody::velocity, speed)
        .field("angular_velocity", &RigidBody::angular_velocity, speed);
}

void describe(xcore::FieldTable<Joint>& table) {
    using enum xcore::FieldHint;
    table.name("joint")
        .cost(64)
        .field("kind", &Joint::kind)
        .field("other", &Joint::other)
        .field("anchor", &Joint::anchor, {.min = -1e6, .max = 1e6})
        .field("axis", &Joint::axis, {.min = -1e6, .max = 1e6})
        .field("min", &Joint::min, {.min = -most, .max = most, .hint = angle})
        .field("max", &Joint::max, {.min = -most, .max = most, .hint = angle})
        .field("swing", &Joint::swing, {.min = 0, .max = 1.5, .hint = angle})
        .field("motor_speed", &Joint::motor_speed, {.min = -most, .max = most, .hint = angle})
        .field("motor_force", &Joint::motor_force, {.min = 0, .max = most})
        .field("collide", &Joint::collide)
        .field("position", &Joint::position, {.edited = false})
        .field("frames", &Joint::frames, {.edited = false})
        .check(check_joint);
}

void describe(xcore::FieldTable<Pusher>& table) {
    table.name("pusher")
        .field("mass", &Pusher::mass, {.min = 1e-5, .max = most})
        .field("strength", &Pusher::strength, {.min = 0, .max = most});
}

void describe(xcore::FieldTable<Ragdoll>& table) {
    table.name("ragdoll")
        .cost(512)
        .field("velocity", &Ragdoll::velocity, {.min = -1000, .max = 1000, .replicated = true})
        .field("recovery", &Ragdoll::recovery, {.min = 0, .max = most, .replicated = true})
        .field("collides_with", &Ragdoll::collides_with, {.replicated = true})
        .field("pose", &Ragdoll::pose, {.edited = false});
}

void detail::describe(xcore::FieldTable<Written>& table) {
    table.field("transform", &Written::transform)
        .field("velocity", &Written::velocity)
        .field("angular_velocity", &Written::angular_velocity);
}

void detail::describe(xcore::FieldTable<PhysicsMemory>& table) {
    const xcore::FieldOptions hidden{.edited = false};
    table.name("physics_memory")
        .internal()
        .field("body", &PhysicsMemory::body, hidden)
        .field("scale", &PhysicsMemory::scale, hidden)
        .field("written", &PhysicsMemory::written, hidden)
        .field("change", &PhysicsMemory::change, hidden)
        .field("capsule", &PhysicsMemory::capsule, hidden)
        .field("height", &PhysicsMemory::height, hidden)
        .field("layers", &PhysicsMemory::layers, hidden);
}

void describe(xcore::FieldTable<Impact>& table) {
    table.name("impact")
        .field("other", &Impact::other)
        .field("position", &Impact::position)
        .field("normal", &Impact::normal)
        .field("impulse", &Impact::impulse)
        .field("speed", &Impact::speed);
}

void describe(xcore::FieldTable<FellOut>& table) {
    table.name("fell_out");
}

void detail::add_physics_types(xgame::Objects& objects) {
    objects.add_types<RigidBody, Joint, Pusher, Ragdoll, PhysicsMemory>();
    objects.add_messages<Impact, FellOut>();
}

detail::PhysicsMemory& detail::memory_of(xgame::Objects& objects, xgame::Object object) {
    auto* memory = objects.find<PhysicsMemory>(object);
    return memory != nullptr ? *memory : objects.add(object, PhysicsMemory{});
}

}  // namespace xworld
