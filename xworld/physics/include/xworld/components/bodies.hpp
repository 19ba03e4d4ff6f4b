#pragma once

// The components that `Physics` and `Ragdolls` give their meaning.

#include <xgame/object.hpp>
#include <xgame/physics/joint.hpp>

namespace xworld {

/// Makes the object fall, tumble and be pushed. Its shape is its `Collider`, together with those of
/// the objects below it that have no body of their own. The tick writes its `Transform` and its
/// velocities. Setting the `Transform` yourself teleports it, unless it is kinematic.
///
/// Its first fields are as in `xgame::BodyProperties`. All may change at any time.
struct RigidBody {
    float mass = 1.0F;
    float friction = 0.6F;
    float bounce = 0.0F;
    float rolling_friction = 0.01F;
    float linear_damping = 0.0F;
    float angular_damping = 0.05F;
    float gravity_scale = 1.0F;
    std::uint32_t collides_with = ~0U;
    bool continuous = true;
    bool can_sleep = true;
    /// Only the game moves it, by its `Transform` or its velocities. That gives a collider a
    /// friction and a bounce of its own, and lets joints hang from it.
    bool kinematic = false;
    std::optional<glm::vec3> center_of_mass{};  ///< In the object's own space.
    glm::vec3 velocity{0.0F};                   ///< These two are in the world's space.
    glm::vec3 angular_velocity{0.0F};
};

/// Holds the object's `RigidBody` to another, or to the world. It is made in the first tick that
/// has it, from where the objects are then, and breaks when the other object dies.
struct Joint {
    xgame::JointKind kind = xgame::JointKind::hinge;
    xgame::Object other{};             ///< Without one that has a body, it is held to the world.
    glm::vec3 anchor{0.0F};            ///< These two are in the object's own space.
    glm::vec3 axis{0.0F, 1.0F, 0.0F};  ///< It turns about this, or slides along it.
    std::optional<float> min{};        ///< The limits of `position`.
    std::optional<float> max{};
    std::optional<float> swing{};  ///< As in `xgame::JointOptions`.
    float motor_speed = 0.0F;      ///< As in `xgame::Motor`: a force with no speed is friction.
    float motor_force = 0.0F;
    bool collide = false;  ///< Whether the two bodies still collide with each other.

    // The rest is written by the tick.

    float position = 0.0F;  ///< The radians that it has turned, or the metres that it has slid.
    /// Reset this to make the joint anew where the objects are now.
    std::optional<xgame::JointFrames> frames{};
};

/// Says how a `Character` acts on bodies. One without this component has these defaults.
struct Pusher {
    float mass = 80.0F;
    float strength = 500.0F;  ///< The newtons with which it pushes, or holds its ground.
};

/// Makes the object's `Model` go limp and fall. Remove it, and the model blends back to its clips.
/// It is only for show: the rules, rays and bodies do not see it, and the `Transform` stays put.
struct Ragdoll {
    glm::vec3 velocity{0.0F};  ///< A shove, which is added to a `Character`'s own velocity.
    float recovery = 0.5F;     ///< The seconds that blending back takes.
    std::uint32_t collides_with = ~0U;
    std::vector<xcore::Transform> pose{};  ///< A save keeps here how it lies.
};

/// The message that both objects get when a body hits something.
struct Impact {
    xgame::Object other{};  ///< It is null for a collider that the game added to `solids` itself.
    glm::vec3 position{0.0F};
    glm::vec3 normal{0.0F, 1.0F, 0.0F};  ///< Towards the object that gets the message.
    float impulse = 0.0F;                ///< Newton-seconds.
    float speed = 0.0F;                  ///< How fast they came together.
};

/// The message that a body gets when it leaves `PhysicsOptions::bounds`. It then sleeps until it is
/// moved.
struct FellOut {};

void describe(xcore::FieldTable<RigidBody>& table);
void describe(xcore::FieldTable<Joint>& table);
void describe(xcore::FieldTable<Pusher>& table);
void describe(xcore::FieldTable<Ragdoll>& table);
void describe(xcore::FieldTable<Impact>& table);
void describe(xcore::FieldTable<FellOut>& table);

}  // namespace xworld
