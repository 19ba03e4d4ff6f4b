#pragma once

#include <xworld/navigation.hpp>
#include <xworld/physics.hpp>

#include <xgame/change_tracker.hpp>

#include "adventure/rules/components.hpp"
#include "adventure/rules/island.hpp"

namespace adventure {

/// The dungeon's upper floor is at this height, which is too deep for a camera to see the island.
inline constexpr float dungeon_height = -80.0F;

[[nodiscard]] inline bool is_underground(const glm::vec3& point) {
    return point.y < dungeon_height / 2.0F;
}

/// The rules of the game. It knows nothing of keyboards or pictures, and all that changes in it is
/// in components, so a save keeps everything but the island, which follows from the seed.
class World : public xworld::World {
public:
    explicit World(const xworld::WorldOptions& options);
    World(const World&) = delete;
    World& operator=(const World&) = delete;
    ~World() { objects.clear(); }

    /// Runs one tick, in which the hero follows these orders.
    void play(const Orders& orders, const xgame::Tick& step);

    [[nodiscard]] Object hero() const { return objects.first<Hero>(); }
    [[nodiscard]] Quest& quest() { return objects.get<Quest>(objects.first<Quest>()); }
    [[nodiscard]] glm::vec3 place(Object object) const { return world_transform(object).position; }
    /// Returns where the quest leads next, on the hero's side of the dungeon's entrance.
    [[nodiscard]] glm::vec3 goal();
    /// Returns `target`, or the passage by which the hero gets there.
    [[nodiscard]] glm::vec3 way_to(const glm::vec3& target);
    /// Returns whether two who stand at these points can see each other.
    [[nodiscard]] bool is_in_sight(const glm::vec3& from, const glm::vec3& to) const;
    /// Spawns a prefab, unless its path is empty.
    Object make(std::string_view path, const Transform& at);

    Island island;
    xworld::Physics physics{*this};
    xworld::Navigation navigation{*this, {.character = {.radius = 0.35F}}};

private:
    void fit_colliders();

    xgame::ChangeTracker<Stonework> stonework_{objects};
};

// Each of these teaches the world's objects one part of the rules.
void add_hero_rules(World& world);
void add_monster_rules(World& world);
void add_fighting_rules(World& world);

/// Spawns the island's things, its monsters, the dungeon and the hero.
void populate(World& world);

/// Turns a character to look that way.
void face(World& world, Object self, glm::vec2 way);
/// Starts a swing. Its blow lands half way through, so there is time to step out of it.
void swing(World& world, Object self, Fighter& fighter);
/// Stops a character's walk along a path at once.
void stand(World& world, Object self);

/// Returns what the computer player asks of the hero in the next tick.
[[nodiscard]] Orders autoplay(World& world);

}  // namespace adventure
