#pragma once

#include "contact_finder.hpp"
#include "islands.hpp"
#include "sensors.hpp"

namespace xgame::detail {

/// The inside of a `PhysicsWorld`.
struct Simulation {
    explicit Simulation(Colliders& colliders) : bodies(colliders) {}

    void step(float seconds);

    PhysicsOptions options;
    BodySet bodies;
    LevelWatch level{bodies};
    Sensors sensors;
    std::vector<BodyContact> contacts;
    std::vector<Body> moved;
    std::vector<Body> lost;

private:
    void move_kinematic_bodies(float seconds);
    void take_substep(const Substep& substep);
    void solve(const Island& island, const Substep& substep);
    void record(Manifold& manifold, float seconds);
    void integrate(BodyData& body, float seconds);
    void settle(const Island& island);

    ContactFinder finder_{bodies, level};
    Islands islands_;
    Solver solver_;
    std::uint64_t steps_ = 0;
};

}  // namespace xgame::detail
