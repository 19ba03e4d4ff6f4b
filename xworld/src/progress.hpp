#pragma once

// How saves reach what a world holds outside its objects and its random numbers.

#include <xworld/world.hpp>

#include "saves/model_nodes.hpp"

namespace xworld::detail {

/// What has happened to an object's collider since the characters last moved.
struct ColliderMove {
    xgame::ObjectId object = 0;
    std::optional<Transform> from{};  ///< It is empty if the object had no collider then.
    bool teleported = false;
};

/// A visitor that has yet to be told that its trigger has gone.
struct EndedVisit {
    xgame::ObjectId trigger = 0;
    xgame::ObjectId visitor = 0;

    friend auto operator<=>(const EndedVisit&, const EndedVisit&) = default;
};

/// A save keeps this whole, through its field table. It holds no handles.
struct Progress {
    std::uint64_t ticks = 0;
    double seconds = 0.0;
    xgame::ObjectId first_new = 0;  ///< Objects from this id on came after the characters moved.
    std::vector<ColliderMove> moves{};
    std::vector<EndedVisit> ended_visits{};
    std::vector<ModelNodes> model_nodes{};
};

void describe(xcore::FieldTable<ColliderMove>& table);
void describe(xcore::FieldTable<EndedVisit>& table);
void describe(xcore::FieldTable<Progress>& table);

/// Calls each system's `before_save`. Call it before reading the objects.
[[nodiscard]] Progress prepare_save(World& world);
/// Call it when all objects have been replaced. It rebuilds the colliders, and then calls each
/// extension's and each system's `after_restore`.
void finish_restore(World& world, const Progress& progress);

}  // namespace xworld::detail
