#pragma once

#include <xgame/behavior.hpp>

#include "adventure/components.hpp"

namespace adventure {

class World;

enum class Species { goblin, skeleton, warlock, ogre };

/// What a species is like. Each monster strays from it by its `size`.
struct Template {
    int health;
    int damage;
    float speed;  ///< Metres a second.
    float reach;  ///< Metres.
    float swing_seconds;
    float size;
};

[[nodiscard]] const Template& template_of(Species species);

/// The agent of a behaviour tree. Its object also has a `Body` and a `MonsterBrain`.
struct Monster {
    World* world = nullptr;
    xgame::Object self{};
    Species species = Species::goblin;
    float size = 1.0F;
    glm::vec2 lair{0.0F};
    bool is_hunting = false;
    float unseen_seconds = 0.0F;
    float stunned_seconds = 0.0F;
    xgame::Path path{};
};

using MonsterBrain = xgame::Brain<Monster>;

inline constexpr int monster_count = 80;

/// Fills the ruins and the wild, and teaches the world's objects how monsters act.
void add_monsters(World& world);

}  // namespace adventure
