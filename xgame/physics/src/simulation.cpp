// The step. Each substep finds contacts, groups the bodies into islands, solves those for new
// velocities, sweeps the fast bodies and moves all. It reads nothing but the bodies' states and the
// colliders, and goes in the order of ids, so a world that is rebuilt from those goes on the same.

#include "simulation.hpp"

#include <xcore/profile.hpp>

#include "continuous.hpp"

#include <algorithm>

namespace xgame::detail {
namespace {

constexpr float max_speed = 1000.0F;
constexpr float max_angular_speed = 200.0F;
// Slower hits do not bounce, so that bouncing comes to an end.
constexpr float impact_speed = 0.7F;
// An island sleeps when all its bodies have been at rest for so many seconds.
constexpr float time_to_sleep = 0.5F;

glm::vec3 limited(const glm::vec3& vector, float limit) {
    const double length = glm::length(Vector(vector));
    if (!std::isfinite(length)) {
        return glm::vec3(0.0F);
    }
    return length > limit ? glm::vec3(Vector(vector) * (limit / length)) : vector;
}

// A bounce gives back no speed that was gained inside the ground, nor the half substep's worth of
// gravity that a contact holds off. Otherwise a lively ball would climb.
float bounce_at(const Manifold& manifold, const Manifold::Point& point, float speed,
                const glm::vec3& gravity, float seconds) {
    const float scale =
        manifold.second != nullptr ? 0.0F : manifold.first->properties.gravity_scale;
    const float pull = glm::max(-glm::dot(gravity, manifold.normal) * scale, 0.0F);
    const float at_surface = std::sqrt(glm::max(speed * speed + 2 * pull * point.distance, 0.0F));
    return glm::max(manifold.bounce * at_surface - pull * seconds / 2, 0.0F) / speed;
}

// Starts each point from the force of the nearest one of the last substep, and makes a hard hit
// happen at once, so that its bounce and its reported impulse are whole.
void prepare(Manifold& manifold, const glm::vec3& gravity, float seconds) {
    BodyData& body = *manifold.first;
    const auto is_of_pair = [other = manifold.other_id()](const BodyState::Point& old) {
        return old.other == other;
    };
    const auto first = std::ranges::find_if(body.state.points, is_of_pair);
    const std::span olds(first, std::find_if_not(first, body.state.points.end(), is_of_pair));
    for (Manifold::Point& point : manifold.points()) {
        const glm::vec3 arm = point.position - body.state.center;
        float nearest = glm::max(body.inner_radius * body.inner_radius / 4, 1e-4F);
        BodyState::Point* match = nullptr;
        for (BodyState::Point& old : olds) {
            if (glm::dot(old.normal, manifold.normal) > 0.8F) {
                manifold.had_touched |= old.has_touched;
                const float distance = glm::dot(old.arm - arm, old.arm - arm);
                if (distance < nearest && old.force > 0.0F) {
                    nearest = distance;
                    match = &old;
                }
            }
        }
        if (match != nullptr) {
            point.impulse = std::exchange(match->force, 0.0F) * seconds;
        }
        const glm::vec3 others = manifold.second != nullptr
                                     ? manifold.second->velocity_at(point.position)
                                     : manifold.motion.velocity_at(point.position);
        const float speed = glm::dot(others - body.velocity_at(point.position), manifold.normal);
        if (speed * seconds >= point.distance) {
            manifold.speed = glm::max(manifold.speed, speed);
            if (speed > impact_speed && point.distance <= contact_margin) {
                point.distance = glm::min(point.distance, 0.0F);
                point.bounce = bounce_at(manifold, point, speed, gravity, seconds);
            }
        }
    }
}

// Chains and stacks need more passes of the solver, or they stretch and sway. In a crash nobody
// sees the difference.
bool needs_care(const Island& island) {
    const auto is_slow = [](const BodyData* body) {
        return glm::length(body->state.velocity) < 2.0F;
    };
    return !island.joints.empty() ||
           (island.bodies.size() > 2 && std::ranges::all_of(island.bodies, is_slow));
}

// Rolling friction is a torque against the spin, in proportion to the load and its arm. It comes
// after the solver, so it would strain joints.
void resist_rolling(BodyData& body, const glm::vec3& position, const glm::vec3& others_spin,
                    float impulse) {
    const glm::vec3 spin = body.state.angular_velocity - others_spin;
    const float speed = glm::length(spin);
    if (speed > 1e-6F && body.joints.empty()) {
        const float arm = glm::min(glm::distance(position, body.state.center), body.inner_radius);
        const float loss =
            glm::length(body.spin_from(spin * (body.properties.rolling_friction * arm * impulse)));
        body.state.angular_velocity -= spin * glm::min(loss / (speed * speed), 1.0F);
    }
}

}  // namespace

void Simulation::step(float seconds) {
    const xcore::ProfileScope scope("Physics");
    contacts.clear();
    moved.clear();
    lost.clear();
    sensors.events.clear();
    if (seconds < 1e-6F) {
        return;
    }
    ++steps_;
    move_kinematic_bodies(seconds);
    level.notice_changes();
    level.begin_step(seconds);
    const int count =
        glm::max(static_cast<int>(std::ceil(seconds / options.max_substep - 0.05F)), 1);
    const float length = seconds / static_cast<float>(count);
    for (int index = 0; index < count; ++index) {
        std::erase_if(contacts, [](const BodyContact& contact) { return !contact.is_impact; });
        take_substep({length, length * static_cast<float>(index), seconds});
    }
    level.end_step();
    std::erase_if(moved, [this](Body body) { return !bodies.contains(body); });
    for (const Body handle : moved) {
        BodyData& body = bodies.at(handle);
        body.state.force = body.state.torque = glm::vec3(0.0F);
        body.last_center = body.state.center;
        body.last_rotation = body.state.rotation;
    }
    const auto id_of = [this](Body body) { return bodies.at(body).id; };
    if (!std::ranges::is_sorted(moved, {}, id_of)) {
        std::ranges::sort(moved, {}, id_of);
    }
    sensors.update(bodies);
}

void Simulation::move_kinematic_bodies(float seconds) {
    for (BodyData* body : bodies.kinematic()) {
        BodyState& state = body->state;
        if (state.velocity != glm::vec3(0.0F) || state.angular_velocity != glm::vec3(0.0F)) {
            state.center = glm::clamp(state.center + state.velocity * seconds, -1e8F, 1e8F);
            state.rotation =
                glm::normalize(turn_by(state.angular_velocity * seconds) * state.rotation);
            body->place_parts();
            bodies.move_colliders(*body, false);
        }
        if (state.center != body->last_center || state.rotation != body->last_rotation) {
            moved.push_back(body->handle);
            for (const JointData* joint : body->joints) {
                bodies.wake_ends(*joint);
            }
        }
    }
}

void Simulation::take_substep(const Substep& substep) {
    const std::span<Manifold> manifolds = finder_.find(substep, options.gravity);
    bodies.sort_awake();
    islands_.build(bodies.awake(), manifolds);
    for (const Island& island : islands_.all()) {
        solve(island, substep);
    }
    sweep_bodies(bodies, level, substep.seconds);
    for (BodyData* body : bodies.awake()) {
        integrate(*body, substep.seconds);
    }
    for (const Island& island : islands_.all()) {
        settle(island);
    }
    bodies.drop_sleepers();
}

void Simulation::solve(const Island& island, const Substep& substep) {
    const float seconds = substep.seconds;
    for (Manifold* manifold : island.manifolds) {
        prepare(*manifold, options.gravity, seconds);
    }
    for (const Manifold* manifold : island.manifolds) {
        if (manifold->count == 0) {  // It is the weight of a character.
            BodyData& body = *manifold->first;
            const glm::vec3 arm = manifold->storage[0].position - body.state.center;
            body.state.velocity += manifold->load * (seconds / body.properties.mass);
            body.state.angular_velocity +=
                body.spin_from(glm::cross(arm, manifold->load * seconds));
        }
    }
    const bool is_free = island.manifolds.empty() && island.joints.empty();
    for (BodyData* body : island.bodies) {
        body->state.points.clear();
        body->state.is_on_field = false;
        body->state.velocity *= std::exp(-body->properties.linear_damping * seconds);
        body->state.angular_velocity *= std::exp(-body->properties.angular_damping * seconds);
        body->travel = body->state.velocity * seconds;
    }
    solver_.solve(island, substep, options.gravity,
                  options.iterations * (needs_care(island) ? 3 : 1));
    for (Manifold* manifold : island.manifolds) {
        record(*manifold, seconds);
    }
    for (BodyData* body : island.bodies) {
        BodyState& state = body->state;
        state.velocity = limited(state.velocity, max_speed);
        state.angular_velocity = limited(state.angular_velocity, max_angular_speed);
        body->is_free = is_free;
        body->fraction = 1.0F;
        // In free flight the mean of the two velocities gives the exact parabola.
        body->travel =
            is_free
                ? limited(body->travel + state.velocity * seconds, 2 * max_speed * seconds) / 2.0F
                : state.velocity * seconds;
        body->nudge = limited(body->nudge, glm::max(body->inner_radius / 2, 0.01F));
        body->travel += body->nudge;
    }
}

// Keeps the manifold's forces for the next substep, and reports it.
void Simulation::record(Manifold& manifold, float seconds) {
    BodyData& body = *manifold.first;
    body.state.is_on_field |= manifold.is_on_field;
    float impulse = 0.0F;
    glm::vec3 position(0.0F);
    for (const Manifold::Point& point : manifold.points()) {
        impulse += point.impulse;
        position += (point.position - body.state.center) * point.impulse;
    }
    const bool presses = impulse > 0.0F && std::isfinite(impulse);
    // The impulse of a hit is no guess at the next one.
    const bool is_hit = manifold.speed > impact_speed;
    for (const Manifold::Point& point : manifold.points()) {
        body.state.points.push_back(
            {manifold.other_id(), point.position - body.state.center, manifold.normal,
             presses && !is_hit ? point.impulse / seconds : 0.0F, presses || manifold.had_touched});
    }
    if (!presses) {
        return;
    }
    position = body.state.center + position / impulse;
    BodyData* other =
        manifold.second != nullptr ? manifold.second : bodies.link(manifold.collider).body;
    contacts.push_back({body.handle, other != nullptr ? other->handle : Body{}, manifold.collider,
                        position, manifold.normal, impulse, manifold.speed,
                        is_hit || !manifold.had_touched});
    if (manifold.second == nullptr) {
        resist_rolling(body, position, manifold.motion.angular_velocity, impulse);
    } else {
        const glm::vec3 spin = body.state.angular_velocity;
        resist_rolling(body, position, other->state.angular_velocity, impulse);
        resist_rolling(*other, position, spin, impulse);
    }
}

void Simulation::integrate(BodyData& body, float seconds) {
    BodyState& state = body.state;
    state.center += body.travel * body.fraction;
    state.rotation =
        glm::normalize(turn_by(state.angular_velocity * seconds + limited(body.nudge_turn, 0.2F)) *
                       state.rotation);
    if (body.is_free) {
        // It has not fallen for the time that a sweep took from it.
        state.velocity -=
            options.gravity * (body.properties.gravity_scale * seconds * (1.0F - body.fraction));
    }
    body.place_parts();
    bodies.move_colliders(body, false);
    const float rest_speed = body.properties.sleep_speed;
    const bool rests =
        body.properties.can_sleep &&
        glm::length(state.velocity) + glm::length(body.nudge) / seconds < rest_speed &&
        glm::length(state.angular_velocity) < 3 * rest_speed;
    state.rest_time = rests ? state.rest_time + seconds : 0.0F;
    if (std::exchange(body.moved_in, steps_) != steps_) {
        moved.push_back(body.handle);
    }
}

// Puts an island to sleep if all of it rests. What is joined to a lost body is let go of.
void Simulation::settle(const Island& island) {
    const auto rests = [](const BodyData* body) { return body->state.rest_time >= time_to_sleep; };
    const auto drives = [](const JointData* joint) {
        return joint->options.motor.speed != 0.0F && joint->options.motor.force > 0.0F;
    };
    const bool sleeps =
        std::ranges::all_of(island.bodies, rests) && std::ranges::none_of(island.joints, drives);
    for (BodyData* body : island.bodies) {
        BodyState& state = body->state;
        if (!options.bounds.contains(state.center)) {
            state.is_lost = true;
            lost.push_back(body->handle);
        }
        if (sleeps || state.is_lost) {
            state.is_asleep = true;
            state.velocity = state.angular_velocity = glm::vec3(0.0F);
        }
    }
}

}  // namespace xgame::detail
