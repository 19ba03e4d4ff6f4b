#pragma once

#include <xcore/geometry/transform.hpp>

#include <cstdint>

namespace xcore {
template <typename T>
class FieldTable;
}

namespace xgame {

/// All that a `CharacterController` carries from one tick to the next. It holds no handle, so it
/// can be saved, or kept to go back to.
struct CharacterState {
    glm::dvec3 feet{0.0};
    glm::vec3 velocity{0.0F};
    double vertical_speed = 0.0;
    glm::dvec3 drift{0.0};   ///< The level part of the velocity of the floor that it last left.
    bool has_moved = false;  ///< It has had a tick since it was made or teleported.
    bool grounded = false;
    std::uint64_t floor_user = 0;  ///< The floor's `ColliderOptions::user`, by which it is found.
    glm::vec3 floor_position{0.0F};
    glm::vec3 floor_normal{0.0F, 1.0F, 0.0F};
    xcore::Transform floor_transform{};
    glm::dvec3 floor_velocity{0.0};  ///< What it takes along when it leaves the floor.
    glm::dvec3 floor_measured{0.0};  ///< The floor's last move over its time, even if a teleport.
};

void describe(xcore::FieldTable<CharacterState>& table);

}  // namespace xgame
