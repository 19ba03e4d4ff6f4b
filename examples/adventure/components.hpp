#pragma once

// What the game's objects are made of, and what they tell each other and the screen.

#include <xgame/collision/character_controller.hpp>
#include <xgame/objects.hpp>
#include <xgame/path_grid.hpp>

#include "adventure/maths.hpp"

namespace adventure {

inline constexpr float tick_rate = 30.0F;

/// Collision layers.
inline constexpr std::uint32_t ground_layer = 1;
inline constexpr std::uint32_t masonry_layer = 2;   ///< Stops sight and bolts too.
inline constexpr std::uint32_t obstacle_layer = 4;  ///< Stops walkers only.

/// Whatever walks and can be hurt.
struct Body {
    xgame::CharacterController controller;
    int most_health = 1;
    int health = most_health;
    float heading = 0.0F;
    glm::vec3 previous = controller.position();  ///< A tick ago.
    glm::vec2 stride{0.0F};                      ///< The velocity that it wants in this tick.
    glm::vec2 shove{0.0F};                       ///< The velocity that blows have given it.

    [[nodiscard]] glm::vec2 place() const { return flat(controller.position()); }
    [[nodiscard]] glm::vec3 drawn_at(float fraction) const {
        return glm::mix(previous, controller.position(), fraction);
    }
    [[nodiscard]] float health_share() const {
        return static_cast<float>(health) / static_cast<float>(most_health);
    }
};

struct Hero {
    static constexpr float speed = 5.0F;
    static constexpr float reach = 2.1F;
    static constexpr float swing_seconds = 0.55F;

    int keys = 0;
    bool has_shield = false;
    bool has_axe = false;
    bool has_chalice = false;
    float since_swing = swing_seconds;
    float rested = 0.0F;  ///< Seconds that count towards healing.
    xgame::Path path{};
};

enum class Item { key, shield, axe, chalice, heart };

struct Pickup {
    Item item = Item::heart;
    glm::vec3 position{0.0F};
    int number = 0;  ///< Of a key.
};

struct Gate {
    int key = 0;  ///< It is the gate of the ruin after this key's.
    xgame::Collider collider{};
};

/// A warlock's missile.
struct Bolt {
    glm::vec3 position{0.0F};
    glm::vec3 velocity{0.0F};
    int damage = 0;
    float seconds_left = 2.0F;
};

/// The message that a blow sends.
struct Hit {
    int damage = 0;
    glm::vec2 way{0.0F};
};

/// Something to show. The rules never read these.
struct News {
    enum Kind { swung, stomped, hurt, died, dropped, took, opened, burst, won };

    Kind kind = swung;
    xgame::Object object{};
    glm::vec3 position{0.0F};
    Item item = Item::heart;  ///< That was taken.
};

}  // namespace adventure
