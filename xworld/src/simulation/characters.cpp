#include "simulation/characters.hpp"

#include <xcore/fields/fields.hpp>
#include <xcore/profile.hpp>

#include "bad_objects.hpp"
#include "simulation/names.hpp"
#include "world_state.hpp"

#include <algorithm>
#include <utility>

namespace xworld::detail {
namespace {

using xgame::detail::CollisionAccess;

xgame::CharacterOptions options_of(const Character& character, xgame::Collider own) {
    return {character.radius,         character.height,           character.step_height,
            character.snap_distance,  character.max_slope,        character.gravity,
            character.max_fall_speed, {character.blocked_by, own}};
}

bool same_capsule(const Character& first, const Character& second) {
    return first.solid == second.solid &&
           (!first.solid || (first.radius == second.radius && first.height == second.height &&
                             first.layers == second.layers));
}

// Turns about Y, by at most `most` radians, so that +Z comes to point along `way`.
glm::quat turn_towards(const glm::quat& rotation, const glm::vec3& way, float most) {
    const glm::vec3 facing = glm::normalize(rotation) * glm::vec3(0.0F, 0.0F, 1.0F);
    const float angle =
        std::atan2(facing.z * way.x - facing.x * way.z, facing.x * way.x + facing.z * way.z);
    if (!(most > 0.0F) || way.x * way.x + way.z * way.z < 1e-6F || std::abs(angle) < 1e-5F) {
        return rotation;
    }
    const glm::vec3 up(0.0F, 1.0F, 0.0F);
    return glm::normalize(glm::angleAxis(glm::clamp(angle, -most, most), up) * rotation);
}

}  // namespace

void Characters::update(std::vector<Object>& changed) {
    tracker_.update([&](Object object, const Character* now, const Character* before) {
        if (now == nullptr || before == nullptr) {
            is_ordered_ = false;
            changed.push_back(object);
        } else if (!same_capsule(*now, *before)) {
            changed.push_back(object);
        }
        if (now != nullptr) {
            walkers_[object].is_resting = false;
        }
    });
}

std::span<const Object> Characters::all() {
    if (!std::exchange(is_ordered_, true)) {
        order_.clear();
        world_.objects.each<const Character>(
            [this](Object object, const Character& /*character*/) { order_.push_back(object); });
        std::ranges::sort(order_, {}, [this](Object one) { return world_.objects.id_of(one); });
    }
    return order_;
}

void Characters::move(float seconds) {
    const xcore::ProfileScope scope("Characters");
    const bool is_new_rate = std::exchange(last_seconds_, seconds) != seconds;
    for (const Object object : all()) {
        walkers_[object].is_resting &= !is_new_rate;
        if (world_.is_replica() && world_.objects.id_of(object) < first_local_id) {
            continue;
        }
        try {
            step(object, seconds);
        } catch (const xcore::Error& error) {
            complain_of(world_, object, error.code(),
                        xcore::concat("cannot move ", title_of(world_.objects, object), ": ",
                                      error.what()));
        }
    }
}

void Characters::move_one(Object object, float seconds) {
    walkers_[object].is_resting = false;
    step(object, seconds);
}

void Characters::step(Object object, float seconds) {
    const auto& character = world_.objects.get<const Character>(object);
    Walker& walker = walkers_[object];
    const Transform placed = world_.world_transform(object);
    const bool is_placed = character.placed_at == placed.position;
    const xgame::CharacterOptions options = options_of(character, solids_.collider_of(object));

    std::optional<xgame::detail::Surroundings> surroundings;
    if (is_placed && character.grounded() && character.velocity.x == 0.0F &&
        character.velocity.z == 0.0F) {
        surroundings =
            CollisionAccess::surroundings(world_.solids, character.state.feet, options, seconds);
    }
    const bool is_calm = surroundings && surroundings == walker.surroundings;
    if (is_calm && walker.is_resting) {
        return;
    }

    xgame::CharacterController controller(placed.position, options);
    if (is_placed) {
        controller.set_state(character.state, floor_of(character, walker));
        CollisionAccess::heed_since(controller, solids_.settled_at());
    } else if (character.placed_at) {
        world_.state().teleported.push_back(object);
        solids_.mark_teleported(object);
    } else if (!character.state.has_moved) {
        controller.set_vertical_speed(static_cast<float>(character.state.vertical_speed));
    }
    if (character.jump != 0.0F) {
        controller.jump(character.jump);
    }
    move_alone(object, controller, character.velocity, seconds);

    const auto& floor = controller.floor();
    const bool has_changed = keep_results(object, controller);
    walker = {floor ? floor->collider : xgame::Collider(), surroundings, is_calm && !has_changed};
    if (has_changed || !surroundings) {
        write_transform(object, placed, seconds);
    }
}

// Only after a load is a floor that the game added itself unknown, and the controller seeks it.
std::optional<xgame::Collider> Characters::floor_of(const Character& character,
                                                    const Walker& walker) const {
    if (character.floor) {
        return solids_.collider_of(character.floor);
    }
    return walker.floor ? std::optional(walker.floor) : std::nullopt;
}

// The colliders of a character's children, such as a shield's, must not stand in its own way.
void Characters::move_alone(Object object, xgame::CharacterController& controller,
                            const glm::vec3& velocity, float seconds) {
    hierarchy_.collect(object, family_);
    hidden_.clear();
    for (const Object child : std::span(family_).subspan(1)) {
        if (const xgame::Collider own = solids_.collider_of(child); world_.solids.contains(own)) {
            hidden_.emplace_back(own, CollisionAccess::swap_layers(world_.solids, own, 0));
        }
    }
    const auto show_again = [this] {
        for (const auto& [collider, layers] : hidden_) {
            CollisionAccess::swap_layers(world_.solids, collider, layers);
        }
    };
    try {
        controller.move(world_.solids, velocity, seconds);
    } catch (...) {
        show_again();
        throw;
    }
    show_again();
}

bool Characters::keep_results(Object object, const xgame::CharacterController& controller) {
    auto& character = world_.objects.get<Character>(object);
    const xgame::CharacterState state = controller.state();
    const bool has_changed = character.jump != 0.0F || state.feet != character.state.feet ||
                             !xcore::same_fields(state, character.state);
    const auto& floor = controller.floor();
    character.state = state;
    character.jump = 0.0F;
    character.floor = floor ? solids_.object_of(floor->collider) : Object();
    character.touched.clear();
    for (const xgame::CharacterContact& contact : controller.contacts()) {
        character.touched.push_back(
            {solids_.object_of(contact.collider), contact.position, contact.normal});
    }
    return has_changed;
}

// The scale is left alone, since rounding would wear it away under a parent.
void Characters::write_transform(Object object, Transform placed, float seconds) {
    xgame::Objects& objects = world_.objects;
    auto& character = objects.get<Character>(object);
    placed.position = character.state.feet;
    placed.rotation =
        turn_towards(placed.rotation, character.velocity, character.turn_rate * seconds);
    const auto* before = objects.find<const Transform>(object);
    const glm::vec3 scale = before != nullptr ? before->scale : glm::vec3(1.0F);
    world_.set_world_transform(object, placed);
    objects.get<Transform>(object).scale = scale;
    character.placed_at = world_.world_transform(object).position;
    solids_.place(object);
}

}  // namespace xworld::detail
