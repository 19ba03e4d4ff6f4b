#pragma once

#include <xgame/navigation/nav_agent.hpp>
#include <xgame/navigation/nav_mesh.hpp>

namespace xgame {

namespace detail {
struct CrowdSolver;
}

/// Where a member of a crowd stands, and how much room it takes.
struct CrowdBody {
    glm::vec3 feet{0.0F};
    float radius = 0.3F;
    float height = 1.8F;
    glm::vec3 velocity{0.0F};  ///< It is read only for a bystander.
};

/// Steers agents along their paths and round each other. In each tick, add everybody, call `steer`,
/// and move each agent by its velocity. The crowd remembers nothing from one tick to the next, so
/// to remove an agent is just not to add it.
class Crowd {
public:
    Crowd();
    Crowd(Crowd&&) noexcept;
    Crowd& operator=(Crowd&&) noexcept;
    ~Crowd();

    /// Adds an agent, which must stay at its address until `steer`. Throws if a number of either
    /// argument is not finite or is out of range, and the crowd is then empty.
    void add(NavAgent& agent, const CrowdBody& body);
    void add(NavAgent& agent, const CharacterController& controller);
    /// Adds someone whom agents walk round, such as the player.
    void add_bystander(const CrowdBody& body);
    void add_bystander(const CharacterController& controller);

    /// Sets the status and the velocity of each agent, and empties the crowd. It plans at most 32
    /// paths, for those who have waited longest. Throws if `seconds` is negative or not finite.
    void steer(NavMesh& mesh, float seconds);

private:
    [[nodiscard]] detail::CrowdSolver& solver();

    std::unique_ptr<detail::CrowdSolver> solver_;
};

}  // namespace xgame
