#pragma once

#include <xworld/components/bodies.hpp>

namespace xgame {
class Objects;
}

namespace xworld::detail {

/// What the tick last wrote to a body's components. A difference from these is the game's doing.
struct Written {
    xcore::Transform transform{};  ///< In the world.
    glm::vec3 velocity{0.0F};
    glm::vec3 angular_velocity{0.0F};
};

/// The component in which a save keeps what physics knows of an object. The next tick removes it.
struct PhysicsMemory {
    std::optional<xgame::BodyState> body{};
    glm::vec3 scale{1.0F};  ///< The one that the body was made with.
    Written written{};
    std::optional<xgame::ColliderChange> change{};
    std::optional<glm::vec4> capsule{};  ///< A character's middle and radius.
    float height = 0.0F;
    std::uint32_t layers = 0;
};

void describe(xcore::FieldTable<Written>& table);
void describe(xcore::FieldTable<PhysicsMemory>& table);

/// Makes all components of this library known by name.
void add_physics_types(xgame::Objects& objects);

/// Returns the object's memory, which is added if need be.
PhysicsMemory& memory_of(xgame::Objects& objects, xgame::Object object);

}  // namespace xworld::detail
