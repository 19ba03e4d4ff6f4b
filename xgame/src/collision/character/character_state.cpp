#include <xgame/collision/character_state.hpp>

#include <xcore/fields/field_table.hpp>

namespace xgame {

void describe(xcore::FieldTable<CharacterState>& table) {
    table.name("character_state")
        .field("feet", &CharacterState::feet)
        .field("velocity", &CharacterState::velocity)
        .field("vertical_speed", &CharacterState::vertical_speed)
        .field("drift", &CharacterState::drift)
        .field("has_moved", &CharacterState::has_moved)
        .field("grounded", &CharacterState::grounded)
        .field("floor_user", &CharacterState::floor_user)
        .field("floor_position", &CharacterState::floor_position)
        .field("floor_normal", &CharacterState::floor_normal)
        .field("floor_transform", &CharacterState::floor_transform)
        .field("floor_velocity", &CharacterState::floor_velocity)
        .field("floor_measured", &CharacterState::floor_measured);
}

}  // namespace xgame
