#pragma once

#include <xgame/collision/character_state.hpp>
#include <xgame/collision/collision_world.hpp>

namespace xgame {

struct CharacterOptions {
    float radius = 0.3F;           ///< Metres.
    float height = 1.8F;           ///< From the feet to the top of the head.
    float step_height = 0.35F;     ///< The highest ledge that it walks on to.
    float snap_distance = 0.35F;   ///< The deepest drop that it walks down without falling.
    float max_slope = 0.8727F;     ///< Radians (50 degrees). Steeper ground is a wall.
    float gravity = 9.81F;         ///< Metres a second squared, downwards.
    float max_fall_speed = 55.0F;  ///< Metres a second.
    CollisionFilter filter{};      ///< What stops it.
};

/// What a character stands on.
struct Floor {
    Collider collider{};
    glm::vec3 position{0.0F};            ///< Where they touch.
    glm::vec3 normal{0.0F, 1.0F, 0.0F};  ///< Never steeper than the slope limit.
};

/// Something that a character touched.
struct CharacterContact {
    Collider collider{};
    glm::vec3 position{0.0F};            ///< Where they touched, on the collider.
    glm::vec3 normal{0.0F, 1.0F, 0.0F};  ///< Out of the collider, towards the character.
};

/// An upright capsule that walks through a `CollisionWorld`, 2 mm clear of everything. It slides
/// along walls, climbs steps, follows the ground, falls, and is carried and pushed by colliders
/// that have moved. It is a plain value that holds no pointer to the world, and it never allocates.
class CharacterController {
public:
    /// Throws if an option is negative or not finite, the radius is below 1 cm, the height is less
    /// than twice the radius, or the slope limit is above 89 degrees.
    explicit CharacterController(const glm::vec3& feet = glm::vec3(0.0F),
                                 const CharacterOptions& options = {});

    /// One tick; call it after moving the colliders. `velocity` is in metres a second, measured
    /// along the ground, and its Y is ignored. Throws if a number is not finite or is beyond
    /// `max_collision_extent`, or `seconds` is negative. A tick of no time does nothing.
    void move(const CollisionWorld& world, const glm::vec3& velocity, float seconds);
    /// The same for a displacement in metres, such as root motion turned into world space.
    void move_by(const CollisionWorld& world, const glm::vec3& displacement, float seconds);

    /// If it is grounded, makes the next tick a jump of `height` metres and returns true. Throws if
    /// the height is negative or not finite.
    bool jump(float height);
    /// Sets the upward speed, grounded or not: for a double jump, a spring or a jump cut short.
    /// Throws if it is not finite.
    void set_vertical_speed(float speed);
    /// Puts it there, at rest. The next tick frees it from anything that it is inside.
    void teleport(const glm::vec3& feet);

    /// The lowest point of the capsule.
    [[nodiscard]] glm::vec3 position() const { return feet_; }
    /// Returns how fast it really moved in the last tick. That leaves out what carried or pushed
    /// it, and the sudden rise or drop at a step, so on stairs its length is the walking speed.
    [[nodiscard]] glm::vec3 velocity() const { return velocity_; }
    [[nodiscard]] bool grounded() const { return floor_.has_value(); }
    /// As of the last tick. Empty in the air and on ground that is too steep.
    [[nodiscard]] const std::optional<Floor>& floor() const { return floor_; }
    /// Returns what it stood on, ran into or was pushed by in the last tick, in the order of
    /// meeting. A collider is listed once for each side that was touched, and at most 16 contacts
    /// are kept. The span is valid until the next move or teleport.
    [[nodiscard]] std::span<const CharacterContact> contacts() const {
        return {contacts_.data(), contact_count_};
    }

    /// The capsule and where it is, for a collider that others can hit.
    [[nodiscard]] Shape shape() const;
    [[nodiscard]] xcore::Transform transform() const;

    [[nodiscard]] const CharacterOptions& options() const { return options_; }
    /// The feet stay where they are. Throws as the constructor does.
    void set_options(const CharacterOptions& options);

    /// Returns all that its next ticks depend on, apart from the options and the world.
    [[nodiscard]] CharacterState state() const;
    /// Goes on from that state, with no contacts. Unless the floor is given, the next move looks
    /// through all colliders for the one with its `user`. Throws if a number is out of range.
    void set_state(const CharacterState& state, std::optional<Collider> floor = {});

private:
    friend struct detail::CollisionAccess;

    void advance(const CollisionWorld& world, const glm::dvec3& displacement, double seconds);
    [[nodiscard]] glm::dvec3 track_floor(const CollisionWorld& world, double seconds);
    [[nodiscard]] double fall(double seconds);

    CharacterOptions options_;
    glm::dvec3 feet_{0.0};
    glm::vec3 velocity_{0.0F};
    double vertical_speed_ = 0.0;
    glm::dvec3 drift_{0.0};  // The level part of the velocity of the floor that it last left.
    std::optional<Floor> floor_;
    bool seeks_floor_ = false;  // The floor is known only by its user.
    std::uint64_t floor_user_ = 0;
    xcore::Transform floor_transform_;
    glm::dvec3 floor_velocity_{0.0};  // What it takes along when it leaves the floor.
    glm::dvec3 floor_measured_{0.0};  // The floor's last move over its time, even if a teleport.
    std::optional<std::uint64_t> world_revision_;  // As of its last tick, unless it was teleported.
    std::array<CharacterContact, 16> contacts_{};
    std::size_t contact_count_ = 0;
};

/// These let a component that holds a controller be saved. They leave out the contacts and
/// `CollisionFilter::ignore`, which are handles.
void describe(xcore::FieldTable<CollisionFilter>& table);
void describe(xcore::FieldTable<CharacterOptions>& table);
void describe(xcore::FieldTable<CharacterController>& table);

}  // namespace xgame
