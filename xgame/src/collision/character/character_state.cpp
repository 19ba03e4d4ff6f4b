// How a controller is saved and restored.

#include <xgame/collision/character_controller.hpp>

#include <xcore/fields/field_table.hpp>

#include "collision/checks.hpp"

namespace xgame {
namespace {

// A controller as a field table sees it.
struct StoredController {
    CharacterOptions options{};
    CharacterState state{};
};

void describe(xcore::FieldTable<StoredController>& table) {
    table.name("character_controller")
        .field("options", &StoredController::options)
        .field("state", &StoredController::state);
}

}  // namespace

CharacterState CharacterController::state() const {
    const Floor floor = floor_.value_or(Floor());
    return {.feet = feet_,
            .velocity = velocity_,
            .vertical_speed = vertical_speed_,
            .drift = drift_,
            .has_moved = world_revision_.has_value(),
            .grounded = grounded(),
            .floor_user = floor_user_,
            .floor_position = floor.position,
            .floor_normal = floor.normal,
            .floor_transform = floor_transform_,
            .floor_velocity = floor_velocity_,
            .floor_measured = floor_measured_};
}

void CharacterController::set_state(const CharacterState& state, std::optional<Collider> floor) {
    detail::check_vector(state.feet, "the position of the feet");
    detail::check_vector(glm::dvec3(state.vertical_speed), "the vertical speed");
    detail::check_vector(state.drift, "the drift");
    detail::check_vector(state.floor_velocity, "the floor's velocity");
    detail::check_vector(state.floor_measured, "the floor's measured velocity");
    detail::check_transform(state.floor_transform, "the floor's transform");
    feet_ = state.feet;
    velocity_ = state.velocity;
    vertical_speed_ = state.vertical_speed;
    drift_ = state.drift;
    floor_.reset();
    if (state.grounded) {
        floor_ = Floor{floor.value_or(Collider()), state.floor_position, state.floor_normal};
    }
    seeks_floor_ = !floor;
    floor_user_ = state.floor_user;
    floor_transform_ = state.floor_transform;
    floor_velocity_ = state.floor_velocity;
    floor_measured_ = state.floor_measured;
    // The colliders are new too, so any motion that they have came after the state was taken.
    world_revision_ = state.has_moved ? std::optional<std::uint64_t>(0) : std::nullopt;
    contact_count_ = 0;
}

void describe(xcore::FieldTable<CharacterState>& table) {
    table.name("character_state")
        .field("feet", &CharacterState::feet)
        .field("velocity", &CharacterState::velocity,
               {.replicated = true, .step = 0.125, .interpolated = true})
        .field("vertical_speed", &CharacterState::vertical_speed)
        .field("drift", &CharacterState::drift)
        .field("has_moved", &CharacterState::has_moved)
        .field("grounded", &CharacterState::grounded, {.replicated = true})
        .field("floor_user", &CharacterState::floor_user)
        .field("floor_position", &CharacterState::floor_position)
        .field("floor_normal", &CharacterState::floor_normal)
        .field("floor_transform", &CharacterState::floor_transform)
        .field("floor_velocity", &CharacterState::floor_velocity)
        .field("floor_measured", &CharacterState::floor_measured);
}

void describe(xcore::FieldTable<CollisionFilter>& table) {
    table.name("collision_filter").field("layers", &CollisionFilter::layers);
}

void describe(xcore::FieldTable<CharacterOptions>& table) {
    table.name("character_options")
        .field("radius", &CharacterOptions::radius)
        .field("height", &CharacterOptions::height)
        .field("step_height", &CharacterOptions::step_height)
        .field("snap_distance", &CharacterOptions::snap_distance)
        .field("max_slope", &CharacterOptions::max_slope, {.hint = xcore::FieldHint::angle})
        .field("gravity", &CharacterOptions::gravity)
        .field("max_fall_speed", &CharacterOptions::max_fall_speed)
        .field("filter", &CharacterOptions::filter);
}

void describe(xcore::FieldTable<CharacterController>& table) {
    table.name("character_controller")
        .stored_as<StoredController>(
            [](const CharacterController& controller) {
                return StoredController{controller.options(), controller.state()};
            },
            [](CharacterController& controller, const StoredController& stored) {
                CharacterOptions options = stored.options;
                options.filter.ignore = controller.options().filter.ignore;
                CharacterController restored(glm::vec3(0.0F), options);
                restored.set_state(stored.state);
                controller = restored;
            });
}

}  // namespace xgame
