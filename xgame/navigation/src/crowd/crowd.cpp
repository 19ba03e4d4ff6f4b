#include <xgame/navigation/crowd.hpp>

#include <xcore/profile.hpp>

#include "crowd/avoidance.hpp"
#include "crowd/path_follower.hpp"
#include "mesh/checks.hpp"

namespace xgame {

/// The inside of a `Crowd`. All but the members is memory that is kept for the next tick.
struct detail::CrowdSolver {
    std::vector<Member> added;
    std::vector<Member> members;
    PathFollower follower;
    Avoidance avoidance;
};

namespace {

using detail::check_nav_range;

CrowdBody body_of(const CharacterController& controller) {
    return {controller.position(), controller.options().radius, controller.options().height,
            controller.velocity()};
}

void check_member(const NavAgent* agent, const CrowdBody& body) {
    detail::check_nav_point(body.velocity, "the velocity");
    check_nav_range(body.radius, 0.0F, 100.0F, "the radius");
    check_nav_range(body.height, 0.0F, 200.0F, "the height");
    if (!xcore::is_finite(body.feet)) {
        detail::check_nav_point(body.feet, "the position of the feet");
    }
    if (agent != nullptr) {
        detail::check_nav_point(agent->goal.value_or(glm::vec3(0.0F)), "the goal");
        check_nav_range(agent->speed, 0.0F, 1000.0F, "speed");
        check_nav_range(agent->acceleration, 0.125F, 1e6F, "acceleration");
        check_nav_range(agent->stop_distance, 0.0F, max_nav_extent, "stop_distance");
        detail::check_nav_filter(agent->filter);
    }
}

void add_member(std::vector<detail::Member>& added, NavAgent* agent, CrowdBody body) {
    try {
        check_member(agent, body);
    } catch (...) {
        added.clear();  // The game may never call `steer`, and the agents may go.
        throw;
    }
    // One who has fallen out of the world is merely far from the mesh.
    body.feet = glm::clamp(body.feet, -max_nav_extent, max_nav_extent);
    body.velocity = agent != nullptr ? agent->velocity : body.velocity;
    added.push_back({agent, body});
}

}  // namespace

Crowd::Crowd() = default;
Crowd::Crowd(Crowd&&) noexcept = default;
Crowd& Crowd::operator=(Crowd&&) noexcept = default;
Crowd::~Crowd() = default;

detail::CrowdSolver& Crowd::solver() {
    if (!solver_) {
        solver_ = std::make_unique<detail::CrowdSolver>();
    }
    return *solver_;
}

void Crowd::add(NavAgent& agent, const CrowdBody& body) {
    add_member(solver().added, &agent, body);
}

void Crowd::add(NavAgent& agent, const CharacterController& controller) {
    add(agent, body_of(controller));
}

void Crowd::add_bystander(const CrowdBody& body) {
    add_member(solver().added, nullptr, body);
}

void Crowd::add_bystander(const CharacterController& controller) {
    add_bystander(body_of(controller));
}

void Crowd::steer(NavMesh& mesh, float seconds) {
    const xcore::ProfileScope scope("Crowd");
    detail::CrowdSolver& crowd = solver();
    crowd.members.assign(crowd.added.begin(), crowd.added.end());
    crowd.added.clear();
    check_nav_range(seconds, 0.0F, 1e6F, "the time step");
    if (seconds < 1e-6F) {
        return;
    }
    detail::NavState& nav = mesh.state();
    crowd.follower.plan(nav, crowd.members, seconds);
    nav.tiles.update();
    for (detail::Member& member : crowd.members) {
        if (member.agent != nullptr) {
            detail::PathFollower::follow(nav, member, seconds);
        }
    }
    crowd.avoidance.run(nav.tiles, crowd.members, seconds);
}

}  // namespace xgame
