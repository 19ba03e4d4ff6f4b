#include <xgame/physics/physics_world.hpp>

#include <xcore/error.hpp>

#include "collision/checks.hpp"
#include "simulation.hpp"

namespace xgame {

using detail::BodyData;
using detail::check_size;
using detail::check_transform;
using detail::check_vector;

namespace {

void check_physics_options(const PhysicsOptions& options) {
    check_vector(options.gravity, "gravity");
    if (!(options.max_substep >= 0.001F) || options.max_substep > 1.0F) {
        xcore::reject("max_substep is ", options.max_substep, ", but must be from 0.001 to 1");
    }
    if (options.iterations < 1 || options.iterations > 1000) {
        xcore::reject("iterations is ", options.iterations, ", but must be from 1 to 1000");
    }
    const xcore::Aabb widest{glm::vec3(-1e8F), glm::vec3(1e8F)};
    if (options.bounds.empty() || !widest.contains(options.bounds)) {
        xcore::reject("the bounds are empty, not finite or beyond 1e8");
    }
}

void check_place(const xcore::Transform& transform) {
    check_transform({transform.position * 2.0F, transform.rotation}, "the body's transform");
}

glm::vec3 arm_to(const BodyData& body, const std::optional<glm::vec3>& at) {
    check_vector(at.value_or(glm::vec3(0.0F)), "the point");
    return at.value_or(body.state.center) - body.state.center;
}

}  // namespace

PhysicsWorld::PhysicsWorld(CollisionWorld& solids, const PhysicsOptions& options)
    : simulation_(std::make_unique<detail::Simulation>(detail::PhysicsAccess::colliders(solids))) {
    set_options(options);
}
PhysicsWorld::PhysicsWorld(PhysicsWorld&&) noexcept = default;
PhysicsWorld& PhysicsWorld::operator=(PhysicsWorld&&) noexcept = default;
PhysicsWorld::~PhysicsWorld() = default;

detail::Simulation& PhysicsWorld::simulation() const {
    if (!simulation_) {
        xcore::fail(xcore::ErrorCode::invalid_handle,
                    "a physics world was used after it was moved from");
    }
    simulation_->bodies.check_colliders_exist();
    return *simulation_;
}

void PhysicsWorld::step(float seconds) {
    check_size(seconds, "the time step");
    simulation().step(glm::min(seconds, 1.0F));
}

const PhysicsOptions& PhysicsWorld::options() const {
    return simulation().options;
}

void PhysicsWorld::set_options(const PhysicsOptions& options) {
    check_physics_options(options);
    simulation().options = options;
    for (const auto& body : simulation_->bodies.all()) {
        if (body) {
            simulation_->bodies.wake(*body);
        }
    }
}

Body PhysicsWorld::add(const Shape& shape, const BodyOptions& options) {
    return add(std::array{BodyPart{shape}}, options);
}

Body PhysicsWorld::add(std::span<const BodyPart> parts, const BodyOptions& options) {
    check_place(options.transform);
    return simulation().bodies.add(parts, options);
}

void PhysicsWorld::remove(Body body) {
    detail::BodySet& bodies = simulation().bodies;
    bodies.remove(bodies.at(body));
}

bool PhysicsWorld::contains(Body body) const {
    return simulation().bodies.contains(body);
}

std::size_t PhysicsWorld::size() const {
    return simulation().bodies.size();
}

Body PhysicsWorld::body_of(Collider collider) const {
    const BodyData* body = simulation().bodies.link(collider).body;
    return body != nullptr ? body->handle : Body{};
}

Collider PhysicsWorld::collider(Body body, std::size_t part) const {
    const BodyData& data = simulation().bodies.at(body);
    if (part >= data.parts.size()) {
        xcore::reject("there is no part ", part, " in a body of ", data.parts.size());
    }
    return data.parts[part].collider;
}

std::uint64_t PhysicsWorld::user(Body body) const {
    return simulation().bodies.at(body).user;
}

const BodyProperties& PhysicsWorld::properties(Body body) const {
    return simulation().bodies.at(body).properties;
}

void PhysicsWorld::set_properties(Body body, const BodyProperties& properties) {
    detail::check_properties(properties);
    BodyData& data = simulation().bodies.at(body);
    data.properties = properties;
    simulation_->bodies.wake(data);
    simulation_->bodies.wake_around(data);
}

void PhysicsWorld::ignore(Body body, Collider collider) {
    detail::BodySet& bodies = simulation().bodies;
    BodyData& data = bodies.at(body);
    (void)bodies.colliders().options(collider);  // It throws if the handle is bad.
    if (std::ranges::find(data.ignored, collider) == data.ignored.end()) {
        std::erase_if(data.ignored,
                      [&](Collider old) { return !bodies.colliders().contains(old); });
        data.ignored.push_back(collider);
        bodies.wake(data);
    }
}

xcore::Transform PhysicsWorld::transform(Body body) const {
    return simulation().bodies.at(body).transform();
}

void PhysicsWorld::set_transform(Body body, const xcore::Transform& transform) {
    BodyData& data = simulation().bodies.at(body);
    if (!data.is_kinematic) {
        teleport(body, transform);
        return;
    }
    check_place(transform);
    data.put(transform);
    simulation_->bodies.move_colliders(data, false);
}

void PhysicsWorld::teleport(Body body, const xcore::Transform& transform) {
    check_place(transform);
    detail::BodySet& bodies = simulation().bodies;
    BodyData& data = bodies.at(body);
    bodies.wake_around(data);
    data.put(transform);
    data.last_center = data.state.center;
    data.last_rotation = data.state.rotation;
    data.state.points.clear();
    data.state.is_lost = false;
    bodies.move_colliders(data, true);
    bodies.wake(data);
    for (const detail::JointData* joint : data.joints) {
        bodies.wake_ends(*joint);
    }
}

glm::vec3 PhysicsWorld::velocity(Body body) const {
    return state(body).velocity;
}

void PhysicsWorld::set_velocity(Body body, const glm::vec3& velocity) {
    check_vector(velocity, "the velocity");
    simulation().bodies.at(body).state.velocity = velocity;
    wake(body);
}

glm::vec3 PhysicsWorld::angular_velocity(Body body) const {
    return state(body).angular_velocity;
}

void PhysicsWorld::set_angular_velocity(Body body, const glm::vec3& angular_velocity) {
    check_vector(angular_velocity, "the angular velocity");
    simulation().bodies.at(body).state.angular_velocity = angular_velocity;
    wake(body);
}

void PhysicsWorld::add_force(Body body, const glm::vec3& force,
                             const std::optional<glm::vec3>& at) {
    check_vector(force, "the force");
    BodyData& data = simulation().bodies.at(body);
    const glm::vec3 arm = arm_to(data, at);
    if (force != glm::vec3(0.0F) && !data.is_kinematic && !data.state.is_lost) {
        data.state.force += force;
        data.state.torque += glm::cross(arm, force);
        wake(body);
    }
}

void PhysicsWorld::add_torque(Body body, const glm::vec3& torque) {
    check_vector(torque, "the torque");
    BodyData& data = simulation().bodies.at(body);
    if (torque != glm::vec3(0.0F) && !data.is_kinematic && !data.state.is_lost) {
        data.state.torque += torque;
        wake(body);
    }
}

void PhysicsWorld::add_impulse(Body body, const glm::vec3& impulse,
                               const std::optional<glm::vec3>& at) {
    check_vector(impulse, "the impulse");
    BodyData& data = simulation().bodies.at(body);
    const glm::vec3 arm = arm_to(data, at);
    if (impulse != glm::vec3(0.0F) && !data.is_kinematic && !data.state.is_lost) {
        const auto bounded = [](const glm::vec3& speed) { return glm::clamp(speed, -1e6F, 1e6F); };
        BodyState& state = data.state;
        state.velocity = bounded(state.velocity + impulse / data.properties.mass);
        state.angular_velocity =
            bounded(state.angular_velocity + data.spin_from(glm::cross(arm, impulse)));
        wake(body);
    }
}

bool PhysicsWorld::is_asleep(Body body) const {
    return state(body).is_asleep;
}

void PhysicsWorld::wake(Body body) {
    detail::BodySet& bodies = simulation().bodies;
    bodies.wake(bodies.at(body));
}

void PhysicsWorld::push_with(Collider capsule, const glm::vec3& velocity,
                             const PushOptions& options) {
    (void)simulation().bodies.colliders().options(capsule);  // It throws if the handle is bad.
    check_vector(velocity, "the velocity");
    detail::check_properties({.mass = options.mass});
    check_size(options.strength, "the strength");
    simulation_->level.add_pusher({capsule, velocity, options});
}

std::span<const BodyContact> PhysicsWorld::contacts() const {
    return simulation().contacts;
}

std::span<const Body> PhysicsWorld::moved() const {
    return simulation().moved;
}

std::span<const Body> PhysicsWorld::lost() const {
    return simulation().lost;
}

}  // namespace xgame
