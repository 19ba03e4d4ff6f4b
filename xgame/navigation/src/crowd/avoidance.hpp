#pragma once

#include "crowd/member.hpp"
#include "crowd/velocity_limits.hpp"

namespace xgame::detail {

/// Turns the members' desired velocities into ones with which they pass each other.
class Avoidance {
public:
    /// Sets the velocity of each agent.
    void run(Tiles& tiles, std::span<Member> members, float seconds);

private:
    static constexpr std::size_t max_neighbors = 8;

    struct Neighbor {
        std::uint32_t index = 0;
        float gap = 0.0F;      // Is the room between the two bodies.
        glm::vec2 away{0.0F};  // Is the unit vector from the neighbour.
    };

    struct Turn {
        std::array<Neighbor, max_neighbors> neighbors{};  // The nearest is first.
        std::size_t count = 0;
        float rank = 0.0F;  // The lowest has the right of way.
        glm::vec2 preferred{0.0F};
        glm::vec2 intent{0.0F};
        bool is_queued = false;
        bool is_decided = false;

        [[nodiscard]] std::span<const Neighbor> near() const { return {neighbors.data(), count}; }
    };

    void find_neighbors();
    void introduce(std::uint32_t first, std::uint32_t second, float range);
    [[nodiscard]] glm::vec2 sidestep(std::uint32_t index) const;
    [[nodiscard]] VelocityLimit room_for(std::uint32_t index, const Neighbor& neighbor) const;
    void decide(Tiles& tiles, std::uint32_t index);
    [[nodiscard]] glm::vec2 solve(Tiles& tiles, Member& member, glm::vec2 preferred);

    std::span<Member> members_;
    float seconds_ = 0.0F;
    std::vector<Turn> turns_;
    std::vector<std::pair<std::int64_t, std::uint32_t>> cells_;
    std::vector<std::pair<float, std::uint32_t>> order_;
    std::vector<std::uint32_t> queue_;
    std::vector<VelocityLimit> limits_;
};

}  // namespace xgame::detail
