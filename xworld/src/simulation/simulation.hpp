#pragma once

#include <xworld/components/models.hpp>

#include "simulation/animations.hpp"
#include "simulation/characters.hpp"
#include "simulation/names.hpp"
#include "simulation/placements.hpp"
#include "simulation/terrains.hpp"
#include "simulation/triggers.hpp"

namespace xworld::detail {

/// The systems behind the built-in components. All that they hold can be made again from the
/// components and a `Progress`.
struct Simulation {
    explicit Simulation(World& world);

    /// Kills orphans, and brings the colliders and the triggers' volumes up to date.
    void update();
    void move_characters(float seconds);
    void run_triggers();

    xgame::Objects& objects;
    Names names;
    Hierarchy hierarchy;
    Placements placements;
    Outlines outlines;
    Terrains terrains;
    Solids solids;
    Characters characters;
    Triggers triggers;
    Animations animations;

private:
    void find_reshaped();

    xgame::ChangeTracker<Collider> colliders_;
    xgame::ChangeTracker<Model> models_;
    xgame::ChangeTracker<Primitive> primitives_;
    std::vector<Object> reshaped_;
    std::vector<Object> visitors_;
};

}  // namespace xworld::detail
