#include <xworld/components/solids.hpp>

#include <xcore/error.hpp>
#include <xcore/fields/field_table.hpp>

#include "replicate_all.hpp"

namespace xworld {

void describe(xcore::FieldTable<ColliderShape>& table) {
    table.name("collider_shape")
        .values({"automatic", "box", "sphere", "capsule", "cylinder", "cone", "hull", "mesh"});
}

void describe(xcore::FieldTable<Collider>& table) {
    table.name("collider")
        .cost(32)
        .field("shape", &Collider::shape)
        .field("size", &Collider::size, {.min = 0, .max = 1e6, .hint = xcore::FieldHint::scale})
        .field("offset", &Collider::offset, {.min = -1e6, .max = 1e6})
        .field("layers", &Collider::layers)
        .field("asset", &Collider::asset, {.asset = "model"});
    detail::replicate_all(table);
}

void describe(xcore::FieldTable<Touch>& table) {
    table.name("touch")
        .field("object", &Touch::object)
        .field("position", &Touch::position)
        .field("normal", &Touch::normal);
}

void describe(xcore::FieldTable<Character>& table) {
    using enum xcore::FieldHint;
    table.name("character")
        .cost(192)
        .field("radius", &Character::radius, {.min = 0.01F, .max = 1e6})
        .field("height", &Character::height, {.min = 0.02F, .max = 1e6})
        .field("step_height", &Character::step_height, {.min = 0, .max = 1e6})
        .field("snap_distance", &Character::snap_distance, {.min = 0, .max = 1e6})
        .field("max_slope", &Character::max_slope,
               {.min = 0, .max = glm::radians(89.0F), .hint = angle})
        .field("gravity", &Character::gravity, {.min = 0, .max = 1e6})
        .field("max_fall_speed", &Character::max_fall_speed, {.min = 0, .max = 1e6})
        .field("turn_rate", &Character::turn_rate, {.min = 0, .hint = angle})
        .field("solid", &Character::solid)
        .field("layers", &Character::layers)
        .field("blocked_by", &Character::blocked_by);
    detail::replicate_all(table);
    table.field("velocity", &Character::velocity, {.min = -1e6, .max = 1e6})
        .field("jump", &Character::jump, {.min = 0, .max = 1e6, .edited = false})
        .field("floor", &Character::floor, {.edited = false})
        .field("touched", &Character::touched, {.edited = false})
        .field("state", &Character::state, {.edited = false, .replicated = true})
        .field("placed_at", &Character::placed_at, {.edited = false})
        .check([](const Character& character) {
            if (character.height < 2 * character.radius) {
                xcore::reject("height is ", character.height, ", less than twice the radius");
            }
        });
}

void describe(xcore::FieldTable<Trigger>& table) {
    table.name("trigger")
        .cost(192)
        .field("shape", &Trigger::shape)
        .field("size", &Trigger::size, {.min = 0, .max = 1e6, .hint = xcore::FieldHint::scale})
        .field("offset", &Trigger::offset, {.min = -1e6, .max = 1e6})
        .field("layers", &Trigger::layers)
        .field("inside", &Trigger::inside, {.edited = false});
}

}  // namespace xworld
