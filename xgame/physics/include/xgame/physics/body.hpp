#pragma once

// What a rigid body is made of, how it behaves, and what it carries from step to step.

#include <xgame/collision/collision_world.hpp>

namespace xcore {
template <typename T>
class FieldTable;
}

namespace xgame {

using Body = xcore::Handle<struct BodyTag>;

/// One convex piece of a body.
struct BodyPart {
    Shape shape{};
    xcore::Transform transform{};  ///< Relative to the body.
    float density = 1.0F;          ///< Only its ratio to that of the other parts counts.
    /// With this, the body takes over a collider that is already there, and `shape` is ignored. The
    /// collider outlives the body. A mesh is simulated as its convex hull, unless the body is
    /// kinematic.
    Collider collider{};
};

/// What can be changed about a body once it is made.
struct BodyProperties {
    float mass = 1.0F;  ///< Kilograms.
    /// Two bodies use the geometric mean of theirs. Against a plain collider it counts alone.
    float friction = 0.6F;
    float bounce = 0.0F;  ///< The share of its speed that a hit gives back. The greater one counts.
    float rolling_friction = 0.01F;  ///< Brings what rolls to rest.
    float linear_damping = 0.0F;     ///< Speed falls by the factor exp(-damping) in each second.
    float angular_damping = 0.05F;
    float gravity_scale = 1.0F;
    std::uint32_t collides_with = ~0U;  ///< It passes through colliders in none of these layers.
    bool continuous = true;             ///< It is swept, so that it cannot pass through thin walls.
    bool can_sleep = true;
    /// It counts as at rest below this many metres a second, and three times as many radians.
    float sleep_speed = 0.03F;

    friend bool operator==(const BodyProperties&, const BodyProperties&) = default;
};

struct BodyOptions {
    xcore::Transform transform{};  ///< Its scale applies to the parts.
    float mass = 1.0F;             ///< These are as in `BodyProperties`.
    float friction = 0.6F;
    float bounce = 0.0F;
    float rolling_friction = 0.01F;
    float linear_damping = 0.0F;
    float angular_damping = 0.05F;
    float gravity_scale = 1.0F;
    std::uint32_t collides_with = ~0U;
    bool continuous = true;
    bool can_sleep = true;
    glm::vec3 velocity{0.0F};          ///< Of the centre of mass, in metres a second.
    glm::vec3 angular_velocity{0.0F};  ///< Radians a second, about the world's axes.
    /// Only the game moves it, by its transform or its velocity, and nothing can stop it.
    bool kinematic = false;
    /// Relative to the body. By default it follows from the parts.
    std::optional<glm::vec3> center_of_mass{};
    std::uint32_t layers = 1;  ///< The colliders that are made for it get these two.
    std::uint64_t user = 0;
    /// Bodies are solved in the order of their ids, so a saved game must give each its old one. The
    /// default is one more than the highest so far, and above 2^48, so lower ones stay free.
    std::uint64_t id = 0;
};

/// Two things that pressed on each other in the last step.
struct BodyContact {
    Body body{};
    Body other{};         ///< It is null for a plain collider.
    Collider collider{};  ///< The one that `body` touched.
    glm::vec3 position{0.0F};
    glm::vec3 normal{0.0F, 1.0F, 0.0F};  ///< It points towards `body`.
    float impulse = 0.0F;                ///< Newton-seconds along the normal, in one substep.
    float speed = 0.0F;                  ///< How fast they came together, in metres a second.
    bool is_impact = false;              ///< They have just met, or struck each other anew.
};

/// All that a body carries from one step to the next. It has a field table.
struct BodyState {
    /// A point of contact, from whose force the next step starts.
    struct Point {
        std::uint64_t other = 0;  ///< The other body's id, or 0.
        glm::vec3 arm{0.0F};      ///< From the centre of mass.
        glm::vec3 normal{0.0F};
        float force = 0.0F;
        bool has_touched = false;
    };

    glm::vec3 center{0.0F};  ///< The centre of mass, in the world.
    glm::quat rotation = xcore::no_rotation;
    glm::vec3 velocity{0.0F};
    glm::vec3 angular_velocity{0.0F};
    glm::vec3 force{0.0F};  ///< These two have been added since the last step.
    glm::vec3 torque{0.0F};
    float rest_time = 0.0F;  ///< The seconds for which it has hardly moved.
    bool is_asleep = false;
    bool is_lost = false;      ///< It has left the world's bounds.
    bool is_on_field = false;  ///< It touches a height field, whose edits then lift it.
    std::vector<Point> points{};
};

/// What a collider was before the game changed it. Its field table leaves out the handle.
struct ColliderChange {
    Collider collider{};
    xcore::Transform transform{};
    glm::vec3 lower{0.0F};  ///< These two are the corners of the box round it.
    glm::vec3 upper{0.0F};
    std::uint32_t layers = 0;
    bool has_jumped = false;  ///< It is new or was teleported.
};

void describe(xcore::FieldTable<ColliderChange>& table);
void describe(xcore::FieldTable<BodyState::Point>& table);
void describe(xcore::FieldTable<BodyState>& table);

}  // namespace xgame
