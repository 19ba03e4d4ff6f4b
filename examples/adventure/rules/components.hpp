#pragma once

// The game's own components and messages. Levels, saves, scripts and guests know them by the names
// in their tables.

#include <xworld/components/navigation.hpp>
#include <xworld/xworld.hpp>

#include <xcore/fields/field_table.hpp>

#include "adventure/rules/maths.hpp"

namespace adventure {

using xcore::FieldTable;
using xcore::Transform;
using xgame::Object;

inline constexpr float tick_rate = 30.0F;
inline constexpr int most_heroes = 4;
/// Timers stop at this many seconds, so that an idle fighter costs the network nothing.
inline constexpr float long_ago = 9.0F;

/// Collision layers.
inline constexpr std::uint32_t ground_layer = 1;
inline constexpr std::uint32_t masonry_layer = 2;
inline constexpr std::uint32_t obstacle_layer = 4;  ///< Stops walkers, but not sight or bolts.
inline constexpr std::uint32_t opaque_layers = ground_layer | masonry_layer;

enum class Ending { none, won, lost };

/// One attempt at an island. There is one, and the rest of the progress is in the quests' log.
struct Voyage {
    std::uint32_t seed = 0;  ///< A guest makes the island's ground and its art from this.
    int awaited = 0;         ///< Nobody moves until this many players have come. It is then 0.
    int slain = 0;
    float seconds = 0.0F;
    Ending ending = Ending::none;

    [[nodiscard]] bool is_under_way() const { return awaited == 0 && ending == Ending::none; }
};

/// The message that is broadcast once a new island has been filled, for mods to add to it.
struct SetOut {};

/// A `Character` that strikes and can be hurt. Its texts name the prefabs of its effects.
struct Fighter {
    int most_health = 1;
    int damage = 0;
    float armour = 0.0F;  ///< The share of each blow that it does not feel.
    float speed = 3.0F;   ///< Metres a second.
    float reach = 1.5F;   ///< Metres.
    float swing_seconds = 1.0F;
    std::string blow{};
    std::string wound{};

    int health = 1;
    float since_swing = long_ago;
    float since_hurt = long_ago;
    glm::vec2 shove{0.0F};  ///< The velocity that blows have given it.
    bool is_on_left_foot = false;

    [[nodiscard]] bool is_swinging() const { return since_swing < swing_seconds; }
    [[nodiscard]] float health_share() const {
        return static_cast<float>(health) / static_cast<float>(most_health);
    }
};

/// The message that a blow sends.
struct Hit {
    int damage = 0;
    glm::vec2 way{0.0F};
    float volume = 1.0F;
};

/// What a player asks of a hero in one tick.
struct Orders {
    glm::vec2 way{0.0F};  ///< Its length is 1 at full speed.
    /// The player's own machine finds a path to this, and turns it into a `way` for each tick.
    std::optional<glm::vec3> destination{};
    bool attack = false;
    bool talk = false;
};

/// The path that the hero of this machine's player follows.
struct Route {
    xworld::NavAgent agent{};
};

struct Hero {
    std::string name{};     ///< It is the player's, if they have given one.
    glm::vec3 color{1.0F};  ///< Marks him for his friends.
    float recovery = 4.0F;  ///< This many seconds after a wound, his health starts to come back.

    float rising = 0.0F;  ///< Once he has fallen, this goes from 0 to 1, and he then gets up.
    std::string notice{};
    float notice_seconds = 0.0F;
};

/// A part of a hero's prefab, whose `Model` shows once the party has this item of the quests.
struct Gear {
    std::string item{};
    bool is_single = false;  ///< Only the hero who has found it carries it.
    int damage = 0;
    float armour = 0.0F;
    std::string hides{};  ///< Names a part of the hero's prefab or costume.
    std::string notice{};
    std::string effect{};
};

/// Hunts heroes, by the game's behaviour tree unless the object has a script's `behavior_tree`.
struct Monster {
    float hearing = 0.0F;   ///< Within this many metres it notices a hero through walls and floors.
    float patience = 3.0F;  ///< For this many seconds it hunts a hero whom it has lost.
    float leash = 16.0F;    ///< This many metres from its lair, it gives up.
    float rest = 0.5F;      ///< The seconds between two swings.
    bool is_timid = false;  ///< It runs away for a moment when it is badly hurt.
    bool is_heavy = false;  ///< Blows neither stun nor shove it, and it always drops a heart.

    glm::vec3 lair{0.0F};
    glm::vec3 goal{0.0F};
    Object prey{};  ///< The hero whom it hunts, or null.
    float hunt_seconds = 0.0F;
};

/// Heals the hero who enters its `Trigger`.
struct Pickup {
    int health = 0;
    std::string effect{};
};

/// Opens for a hero in its `Trigger` if the party has this item, and reports its `Name` as an
/// event.
struct Gate {
    std::string key{};
};

/// Takes a hero who enters its `Trigger` to the object that has this name.
struct Passage {
    std::string to{};
};

/// A missile, which flies along its +Z.
struct Bolt {
    float speed = 7.0F;
    int damage = 0;
};

/// An object that soon goes, such as a spark, a stain or a corpse.
struct Fleeting {
    float seconds = 0.5F;
    std::string then{};  ///< The prefab that takes its place.
    float shake = 0.0F;  ///< The metres by which it shakes the camera as it comes.
    int takes = 0;       ///< Its `Sound` has this many recordings, whose numbers end their paths.
};

/// A solid box of stone blocks, between two corners in the object's own space.
struct Stonework {
    glm::vec3 from{0.0F};
    glm::vec3 to{1.0F};
    glm::vec3 color{0.8F};
    bool is_floor = false;  ///< A click walks the hero onto it, and the chart shows it as open.
};

/// A floor of the dungeon, with all that stands on it. It is hidden while the hero is below it.
struct Storey {};

/// Floats up and down.
struct Bobbing {};

/// Lights the island's lightmap.
struct Glow {
    glm::vec3 color{1.0F};
    float radius = 4.0F;
};

/// Chooses the parts of character.glb that are worn, and paints them.
struct Costume {
    std::vector<std::string> parts{};
    std::vector<glm::vec3> colors{};  ///< None, or skin, cloth, dark cloth, metal and trim.
};

/// All that the computer player remembers. It is a component of its hero, so saves keep it.
struct Autoplayer {
    bool is_wounded = false;
    int waited = 0;  ///< The ticks for which it has read a line, or waited for one.
};

void describe(FieldTable<Orders>& table);
void describe(FieldTable<Stonework>& table);
void describe(FieldTable<Glow>& table);

/// Makes all of these known by name.
void add_game_types(xgame::Objects& objects);

}  // namespace adventure
