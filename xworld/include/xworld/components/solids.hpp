#pragma once

// The components that collide: what is in the way, what walks, and what notices visitors.

#include <xgame/collision/character_state.hpp>
#include <xgame/object.hpp>

#include <optional>
#include <string>

namespace xworld {

enum class ColliderShape {
    automatic,  ///< The shape of the object's `Primitive`, its `Model`'s triangles, or else a box.
    box,
    sphere,
    capsule,
    cylinder,
    cone,
    hull,  ///< The convex hull of the model.
    mesh,  ///< The model's triangles. A closed mesh is hollow.
};

/// Makes the object solid. It follows the object's place, scale and parents, and when it moves it
/// carries and pushes characters.
struct Collider {
    ColliderShape shape = ColliderShape::automatic;
    /// The box round the shape, in metres, which is then centred on the object. By default the
    /// shape fits the `Primitive` or the `Model`, or else is 1 m. A hull or a mesh ignores it.
    std::optional<glm::vec3> size{};
    glm::vec3 offset{0.0F};    ///< Moves the shape within the object.
    std::uint32_t layers = 1;  ///< A bit for each layer that it is in.
    std::string asset{};       ///< The path of a simpler model to use in place of the `Model`.
};

/// Something that a character touched.
struct Touch {
    xgame::Object object{};  ///< It is null for a collider that the game added to `solids` itself.
    glm::vec3 position{0.0F};
    glm::vec3 normal{0.0F, 1.0F, 0.0F};  ///< Towards the character.
};

/// An upright capsule that walks, with its feet at the object's position. The world moves it in
/// each tick and writes its `Transform`. Setting that position yourself teleports it.
struct Character {
    // These are as in `xgame::CharacterOptions`. The object's scale does not change them.
    float radius = 0.3F;
    float height = 1.8F;
    float step_height = 0.35F;
    float snap_distance = 0.35F;
    float max_slope = 0.8727F;
    float gravity = 9.81F;
    float max_fall_speed = 55.0F;

    /// Radians a second at which its +Z turns to face `velocity`. With 0 the game turns it.
    float turn_rate = 12.0F;
    bool solid = false;              ///< Whether it stops other characters and rays.
    std::uint32_t layers = 1;        ///< The layers that it is in, for triggers and when solid.
    std::uint32_t blocked_by = ~0U;  ///< The layers that stop it.

    /// The wanted velocity in metres a second, whose Y is ignored. It holds until it is changed.
    glm::vec3 velocity{0.0F};
    /// Asks for a jump of this many metres. The tick makes it if it is grounded, and clears this.
    float jump = 0.0F;

    // The rest is written by the tick.

    xgame::Object floor{};         ///< What it stands on, or null.
    std::vector<Touch> touched{};  ///< What it stood on, ran into or was pushed by.
    /// A game may set `vertical_speed` in here, for a spring or a double jump.
    xgame::CharacterState state{};
    std::optional<glm::vec3> placed_at{};  ///< Where the tick left it, to notice a teleport by.

    [[nodiscard]] bool grounded() const { return state.grounded; }
    /// Returns how fast it really moved, without what carried or pushed it.
    [[nodiscard]] glm::vec3 real_velocity() const { return state.velocity; }
};

/// A volume that sends `Entered` and `Left` for characters, and for colliders that move into it.
struct Trigger {
    /// These three are as in `Collider`, but a mesh counts as its hull.
    ColliderShape shape = ColliderShape::automatic;
    std::optional<glm::vec3> size{};
    glm::vec3 offset{0.0F};
    std::uint32_t layers = ~0U;  ///< It notices visitors that are in any of these.

    std::vector<xgame::Object> inside{};  ///< The tick keeps the visitors here, as they came.
};

/// The message that a trigger's object, and then the visitor, gets when they begin to overlap.
struct Entered {
    xgame::Object trigger{};
    xgame::Object visitor{};
};

/// The message that both get when that ends. If one of them has died, the other still gets it.
struct Left {
    xgame::Object trigger{};
    xgame::Object visitor{};
};

void describe(xcore::FieldTable<ColliderShape>& table);
void describe(xcore::FieldTable<Collider>& table);
void describe(xcore::FieldTable<Touch>& table);
void describe(xcore::FieldTable<Character>& table);
void describe(xcore::FieldTable<Trigger>& table);
void describe(xcore::FieldTable<Entered>& table);
void describe(xcore::FieldTable<Left>& table);

}  // namespace xworld
