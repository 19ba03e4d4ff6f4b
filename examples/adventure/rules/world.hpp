#pragma once

#include <xscript/one_shots.hpp>
#include <xscript/scripts.hpp>
#include <xworld/multiplayer.hpp>
#include <xworld/navigation.hpp>
#include <xworld/physics.hpp>
#include <xworld/quests.hpp>

#include <xgame/change_tracker.hpp>
#include <xgame/navigation/crowd.hpp>

#include "adventure/rules/components.hpp"
#include "adventure/rules/island.hpp"

namespace adventure {

/// The dungeon's upper floor is at this height, which is too deep for a camera to see the island.
inline constexpr float dungeon_height = -80.0F;

[[nodiscard]] inline bool is_underground(const glm::vec3& point) {
    return point.y < dungeon_height / 2.0F;
}

/// The rules of the game. It knows nothing of keyboards or pictures, and all that changes in it is
/// in components, so saves and guests get everything but the island, which follows from the seed.
/// A guest's world is a replica, in which the rules do not run.
class World : public xworld::World {
public:
    /// Makes the island of the options' seed with nothing on it, and loads the mods in that folder.
    explicit World(const xworld::WorldOptions& options,
                   const std::filesystem::path& mods_folder = {});
    World(const World&) = delete;
    World& operator=(const World&) = delete;
    ~World();

    /// Runs one tick, in which the hero of this machine's player follows these orders.
    void play(Orders orders, const xgame::Tick& step);
    /// Answers in that hero's conversation.
    void answer(const xgame::DialogueAnswer& answer);
    /// Replaces the island and its ground, but no object.
    void raise_island(std::uint32_t seed);

    /// Returns the hero of this machine's player. A guest has none until the world has arrived.
    [[nodiscard]] Object hero() { return hero_of(network ? network->player().value_or(0) : 0); }
    [[nodiscard]] Object hero_of(xworld::PlayerId player);
    /// Returns the nearest hero who has not fallen, if one is within that many metres.
    [[nodiscard]] Object nearest_hero(const glm::vec3& point, float within = FLT_MAX);
    /// Returns whether the object is a fighter who has health left.
    [[nodiscard]] bool stands(Object object) const;
    [[nodiscard]] Voyage& voyage();
    [[nodiscard]] glm::vec3 place(Object object) const { return world_transform(object).position; }
    /// Returns `target`, or the passage by which this machine's hero gets there.
    [[nodiscard]] glm::vec3 way_to(const glm::vec3& target);
    /// Returns whether two who stand at these points can see each other.
    [[nodiscard]] bool is_in_sight(const glm::vec3& from, const glm::vec3& to) const;
    /// Spawns a prefab, unless its path is empty. One that is broken gives a warning and null.
    Object make(std::string_view path, const Transform& at);

    Island island;
    xworld::Physics physics{*this};
    xworld::Navigation navigation{*this, {.character = {.radius = 0.35F}}};
    xworld::Quests quests{*this};
    xscript::Scripts scripts{*this};
    xscript::OneShots one_shots{scripts};
    std::unique_ptr<xworld::Multiplayer> network;  ///< It is null in a game for one.
    std::vector<std::string> problems;  ///< What the player should be told of mods and saves.

private:
    void fit_colliders();
    [[nodiscard]] glm::vec2 follow_route(const Orders& orders, float seconds);

    xgame::ChangeTracker<Stonework> stonework_{objects};
    std::vector<xgame::Collider> fence_;
    xgame::Crowd crowd_;
    Orders orders_;
    Voyage no_voyage_;
    Object ring_;  // Shows where the hero was last sent.
};

// Each of these teaches the world's objects one part of the rules.
void add_hero_rules(World& world);
void add_party_rules(World& world);
void add_quest_rules(World& world);
void add_monster_rules(World& world);
void add_fighting_rules(World& world);
/// Gives scripts the game's own functions, and loads the mods in the folder unless it is empty.
void add_scripts(World& world, const std::filesystem::path& mods);

/// Starts a new game. It spawns the island's things, its monsters, the dungeon and the first hero.
void populate(World& world);
/// Spawns a player's hero beside another, or else at the camp.
Object add_hero(World& world, xworld::PlayerId player);
/// Returns a hero who carries that `Gear`, or null.
[[nodiscard]] Object bearer_of(World& world, std::string_view item);
/// Shows a line to one hero's player, or to all if the object is null.
void tell(World& world, Object hero, const std::string& notice, float seconds = 2.5F);

/// Applies one tick of a player's orders. A guest runs this too, to predict his own hero.
void steer(World& world, Object self, const Orders& asked, float seconds);
/// Takes a fighter through one tick of his swing, at the velocity that he wants.
void advance(World& world, Object self, Fighter& fighter, glm::vec2 stride, float seconds);
/// Turns a character to look at a place.
void face(World& world, Object self, const glm::vec3& place);
/// Starts a swing, unless one is under way. Its blow lands half way through, so there is time to
/// step out of it.
void swing(World& world, Object self);
/// Stops a character's walk along a path at once.
void stand(World& world, Object self);

/// Returns what the computer player asks of this machine's hero in the next tick.
[[nodiscard]] Orders autoplay(World& world);

}  // namespace adventure
