// What a saved game keeps of a physics world.

#include <xcore/error.hpp>
#include <xcore/fields/field_table.hpp>

#include "collision/checks.hpp"
#include "simulation.hpp"

namespace xgame {

void describe(xcore::FieldTable<BodyState::Point>& table) {
    using Point = BodyState::Point;
    table.field("other", &Point::other)
        .field("arm", &Point::arm)
        .field("normal", &Point::normal)
        .field("force", &Point::force)
        .field("has_touched", &Point::has_touched);
}

void describe(xcore::FieldTable<BodyState>& table) {
    table.name("body_state")
        .field("center", &BodyState::center)
        .field("rotation", &BodyState::rotation)
        .field("velocity", &BodyState::velocity)
        .field("angular_velocity", &BodyState::angular_velocity)
        .field("force", &BodyState::force)
        .field("torque", &BodyState::torque)
        .field("rest_time", &BodyState::rest_time)
        .field("is_asleep", &BodyState::is_asleep)
        .field("is_lost", &BodyState::is_lost)
        .field("is_on_field", &BodyState::is_on_field)
        .field("points", &BodyState::points);
}

void describe(xcore::FieldTable<JointKind>& table) {
    table.name("joint_kind").values({"fixed", "hinge", "ball", "slider"});
}

void describe(xcore::FieldTable<JointFrames>& table) {
    table.field("on_first", &JointFrames::on_first).field("on_second", &JointFrames::on_second);
}

void describe(xcore::FieldTable<ColliderChange>& table) {
    table.field("transform", &ColliderChange::transform)
        .field("lower", &ColliderChange::lower)
        .field("upper", &ColliderChange::upper)
        .field("layers", &ColliderChange::layers)
        .field("has_jumped", &ColliderChange::has_jumped);
}

void PhysicsWorld::notice_removals() {
    simulation().level.notice_removals();
}

const BodyState& PhysicsWorld::state(Body body) const {
    return simulation().bodies.at(body).state;
}

void PhysicsWorld::set_state(Body body, const BodyState& state) {
    detail::check_transform({state.center * 2.0F, state.rotation}, "the body's place");
    if (std::abs(glm::length(state.rotation) - 1.0F) > 1e-3F) {
        xcore::reject("the rotation of a body's state must have length 1");
    }
    detail::check_vector(state.velocity, "the velocity");
    detail::check_vector(state.angular_velocity, "the angular velocity");
    detail::check_size(state.rest_time, "the time at rest");
    bool is_finite = xcore::is_finite(state.force) && xcore::is_finite(state.torque);
    for (const BodyState::Point& point : state.points) {
        is_finite &= point.force >= 0.0F && std::isfinite(point.force);
    }
    if (!is_finite) {
        xcore::reject("a force in the body's state is not finite");
    }
    detail::BodySet& bodies = simulation().bodies;
    bodies.set_state(bodies.at(body), state);
}

std::vector<ColliderChange> PhysicsWorld::collider_changes() const {
    const detail::BodySet& bodies = simulation().bodies;
    std::vector<ColliderChange> changes;
    for (const detail::ColliderLog::Change& change : bodies.log().changes()) {
        if (bodies.colliders().contains(change.collider) &&
            (!bodies.link(change.collider).is_simulated() ||
             change.layers != bodies.colliders().options(change.collider).layers)) {
            changes.push_back({change.collider, change.transform, change.bounds.lower,
                               change.bounds.upper, change.layers, change.has_jumped});
        }
    }
    return changes;
}

void PhysicsWorld::set_collider_changes(std::span<const ColliderChange> changes) {
    for (const ColliderChange& change : changes) {
        detail::check_transform(change.transform, "the collider's last transform");
        if (!xcore::is_finite(change.lower) || !xcore::is_finite(change.upper)) {
            xcore::reject("the collider's last bounds are not finite");
        }
    }
    const detail::BodySet& bodies = simulation().bodies;
    bodies.log().clear();
    for (const ColliderChange& change : changes) {
        if (bodies.colliders().contains(change.collider)) {
            bodies.log().note(change.collider, change.has_jumped, [&] {
                return detail::ColliderLog::Change{
                    change.collider, change.transform, {change.lower, change.upper}, change.layers};
            });
        }
    }
}

}  // namespace xgame
