#include "progress.hpp"

#include "simulation/simulation.hpp"
#include "world_state.hpp"

#include <algorithm>

namespace xworld::detail {

void describe(xcore::FieldTable<ColliderMove>& table) {
    table.name("collider_move")
        .field("object", &ColliderMove::object)
        .field("from", &ColliderMove::from)
        .field("teleported", &ColliderMove::teleported);
}

void describe(xcore::FieldTable<EndedVisit>& table) {
    table.name("ended_visit")
        .field("trigger", &EndedVisit::trigger)
        .field("visitor", &EndedVisit::visitor);
}

void describe(xcore::FieldTable<Progress>& table) {
    table.name("progress")
        .field("ticks", &Progress::ticks)
        .field("seconds", &Progress::seconds)
        .field("first_new", &Progress::first_new)
        .field("moves", &Progress::moves)
        .field("ended_visits", &Progress::ended_visits)
        .field("model_nodes", &Progress::model_nodes);
}

Progress prepare_save(World& world) {
    WorldState& state = world.state();
    // What the killed still have to do, such as a brain's `halt`, would be missing from the save.
    state.simulation->hierarchy.kill_orphans();
    world.objects.sweep();
    state.simulation->names.update();
    world.update_solids();
    state.each_system([](System& system) { system.before_save(); });
    Progress progress{.ticks = state.ticks,
                      .seconds = state.seconds,
                      .ended_visits = state.simulation->triggers.ended,
                      .model_nodes = name_model_nodes(world)};
    std::ranges::sort(progress.ended_visits);
    state.simulation->solids.save(progress);
    return progress;
}

void finish_restore(World& world, const Progress& progress) {
    WorldState& state = world.state();
    state.ticks = progress.ticks;
    state.seconds = progress.seconds;
    state.teleported.clear();
    renumber_model_nodes(world, progress.model_nodes);
    world.update_solids();
    state.simulation->solids.restore(progress);
    state.simulation->triggers.ended = progress.ended_visits;
    state.each_extension([&world](Extension& extension) { extension.after_restore(world); });
    state.each_system([](System& system) { system.after_restore(); });
}

}  // namespace xworld::detail
