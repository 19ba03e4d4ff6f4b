#pragma once

// The game's own components. Levels, prefabs and saves know them by the names in their tables.

#include <xworld/xworld.hpp>

#include <xcore/fields/field_table.hpp>

#include "adventure/rules/maths.hpp"

namespace adventure {

using xcore::FieldTable;
using xcore::Transform;
using xgame::Object;

inline constexpr float tick_rate = 30.0F;

/// Collision layers.
inline constexpr std::uint32_t ground_layer = 1;
inline constexpr std::uint32_t masonry_layer = 2;
inline constexpr std::uint32_t obstacle_layer = 4;  ///< Stops walkers, but not sight or bolts.
inline constexpr std::uint32_t opaque_layers = ground_layer | masonry_layer;

enum class Ending { none, won, lost };

/// How far the game has got. There is one.
struct Quest {
    int keys = 0;
    int gates_opened = 0;
    bool has_chalice = false;
    int slain = 0;
    float seconds = 0.0F;
    Ending ending = Ending::none;
};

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
    float since_swing = 9.0F;
    float since_hurt = 9.0F;
    glm::vec2 stride{0.0F};  ///< The velocity that it wants while it follows no path.
    glm::vec2 shove{0.0F};   ///< The velocity that blows have given it.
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
    glm::vec2 way{0.0F};                     ///< Its length is 1 at full speed.
    std::optional<glm::vec3> destination{};  ///< He finds a path to it, and walks there.
    bool attack = false;
};

struct Hero {
    float recovery = 4.0F;  ///< This many seconds after a wound, his health starts to come back.

    Orders orders{};  ///< They are given anew for each tick, so saves leave them out.
    std::string notice{};
    float notice_seconds = 0.0F;
};

struct Monster {
    float hearing = 0.0F;   ///< Within this many metres it notices a hero through walls and floors.
    float patience = 3.0F;  ///< For this many seconds it hunts a hero whom it has lost.
    float leash = 16.0F;    ///< This many metres from its lair, it gives up.
    float rest = 0.5F;      ///< The seconds between two swings.
    bool is_timid = false;  ///< It runs away for a moment when it is badly hurt.
    bool is_heavy = false;  ///< Blows neither stun nor shove it, and it always drops a heart.

    glm::vec3 lair{0.0F};
    glm::vec3 goal{0.0F};
    float hunt_seconds = 0.0F;  ///< It is hunting while this is above 0.
};

/// What a `Trigger` gives the hero who enters it.
struct Pickup {
    int keys = 0;
    bool is_chalice = false;
    int health = 0;
    int damage = 0;
    float armour = 0.0F;
    std::string shows{};  ///< These two name a part of the hero's prefab or costume.
    std::string hides{};
    std::string notice{};
    std::string effect{};
};

/// Opens when a hero with this many keys is in its `Trigger`.
struct Gate {
    int keys = 1;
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
};

void describe(FieldTable<Stonework>& table);
void describe(FieldTable<Glow>& table);

/// Makes all of these known by name.
void add_component_types(xgame::Objects& objects);

}  // namespace adventure
