#pragma once

#include "crowd/member.hpp"
#include "mesh/nav_state.hpp"

namespace xgame::detail {

/// Keeps each agent's path up to date, and says which way it leads.
class PathFollower {
public:
    /// Moves the timers on, and plans the paths that are most overdue.
    void plan(NavState& nav, std::span<Member> members, float seconds);
    /// Sets the member's desired velocity and remaining distance, and the agent's status.
    static void follow(NavState& nav, Member& member, float seconds);

private:
    void plan_path(NavState& nav, NavAgent& agent, const glm::vec3& feet, const glm::vec3& goal);
    [[nodiscard]] bool repair(NavState& nav, NavAgent& agent, const Spot& spot);

    std::vector<std::pair<float, std::size_t>> overdue_;
    NavPath detour_;
};

}  // namespace xgame::detail
