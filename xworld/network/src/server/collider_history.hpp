#pragma once

#include <xworld/world.hpp>

#include "image.hpp"

namespace xworld::detail {

struct Entity;

/// Where one collider was in the last snapshots. One that has stayed put has a single entry.
class ColliderHistory {
public:
    struct Entry {
        NetTick tick = 0;
        Transform place{};
        Word teleports = 0;
    };

    /// Notes where it is in the snapshot after `last_tick`, and forgets what is before `oldest`.
    void add(const Entry& entry, NetTick last_tick, NetTick oldest);
    /// Returns where a client showed it at that moment, or nothing if it has no entry yet.
    [[nodiscard]] std::optional<Transform> at(double tick) const;

private:
    std::vector<Entry> entries_;
};

/// Casts a ray among the colliders as they were at `tick`, but for those of `shooter` and all below
/// it. With no tick they are as they are now.
[[nodiscard]] std::optional<ObjectHit> raycast_in_past(World& world,
                                                       std::span<const Entity> entities,
                                                       std::optional<double> tick, Object shooter,
                                                       const xcore::Ray& ray, float max_distance,
                                                       const xgame::CollisionFilter& filter);

}  // namespace xworld::detail
