#pragma once

#include <xgame/navigation/nav_agent.hpp>

#include <xgame/behavior.hpp>

namespace xgame {

/// Makes an action of a behaviour tree that walks to a place. `agent_of(self)` returns a reference
/// to the walker's `NavAgent`, and `place_of(self)` is asked for the place on every tick. Each may
/// be a function or a pointer to a member.
///
/// The action succeeds on arrival. It fails at the nearest point if the place cannot be reached,
/// or when the agent has been held up for `patience` seconds. However it ends, the agent stops.
template <typename Self, typename AgentOf, typename PlaceOf>
[[nodiscard]] Behavior<Self> go_to(AgentOf agent_of, PlaceOf place_of, float patience = 5.0F) {
    const auto act = [=](Self& self, const ActionStep& step) {
        NavAgent& agent = std::invoke(agent_of, self);
        const glm::vec3 place = std::invoke(place_of, self);
        if (step.is_first || !agent.goal) {
            agent.go_to(place);
        }
        agent.goal = place;
        const bool has_arrived = agent.status == NavStatus::arrived;
        if (has_arrived || agent.status == NavStatus::unreachable ||
            agent.stalled_seconds > patience) {
            agent.stop();
            return has_arrived ? Outcome::success : Outcome::failure;
        }
        return Outcome::running;
    };
    return Behavior<Self>::action("go to", act,
                                  [=](Self& self) { std::invoke(agent_of, self).stop(); });
}

}  // namespace xgame
