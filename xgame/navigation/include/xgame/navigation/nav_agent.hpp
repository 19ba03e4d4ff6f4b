#pragma once

#include <xgame/navigation/nav_path.hpp>

#include <optional>

namespace xgame {

class CharacterController;
class CollisionWorld;

enum class NavStatus {
    idle,         ///< It has no goal.
    moving,       ///< It is on its way.
    crossing,     ///< It is on a link, which `NavAgent::next_point` describes.
    arrived,      ///< It has reached its goal, and stays so even if it is pushed aside.
    unreachable,  ///< It is as near as it can get, and goes on if a way opens.
};

/// What a `Crowd` remembers of an agent from one tick to the next. A game need not touch it.
struct NavMemory {
    std::uint32_t next = 0;  ///< Is the index of the point that it is heading for.
    glm::vec3 planned_goal{0.0F};
    glm::vec3 last_position{0.0F};
    glm::vec2 preferred_velocity{0.0F};
    float since_planned = 0.0F;  ///< These four are in seconds.
    float since_checked = 0.0F;
    float on_link = 0.0F;
    float yielding = 0.0F;
    bool is_blocked = false;  ///< It cannot walk straight to its next point.
};

/// Someone who walks to a goal, steered by a `Crowd`. It is a plain value that holds all that the
/// crowd knows of it, so it can be copied, saved or dropped at any time between two ticks.
struct NavAgent {
    /// Sets the goal, and makes the status `moving` until the next tick says otherwise. Throws if
    /// the place is not finite.
    void go_to(const glm::vec3& place);
    /// Drops the goal. An agent that is on a link still goes to its end.
    void stop();
    /// Returns the point that it is heading for, or null.
    [[nodiscard]] const NavPoint* next_point() const;
    /// Moves a controller for one tick by `velocity` and `vertical_speed`.
    void move(CharacterController& controller, const CollisionWorld& world, float seconds) const;

    std::optional<glm::vec3> goal{};  ///< It may change in every tick, to chase something.
    float speed = 3.5F;               ///< Is in metres a second.
    float acceleration = 20.0F;       ///< Is in metres a second squared.
    float stop_distance = 0.1F;       ///< It has arrived when this many metres are left to walk.
    bool gives_way = true;            ///< Says whether it steps aside for others while it stands.
    NavFilter filter{};

    // The crowd sets the rest.

    NavStatus status = NavStatus::idle;
    glm::vec3 velocity{0.0F};               ///< Is level, for `CharacterController::move`.
    std::optional<float> vertical_speed{};  ///< Is set to begin a jump, and all through a climb.
    float stalled_seconds = 0.0F;           ///< Says for how long something has held it up.
    NavPath path{};
    NavMemory memory{};
};

void describe(xcore::FieldTable<NavStatus>& table);
void describe(xcore::FieldTable<NavMemory>& table);
void describe(xcore::FieldTable<NavAgent>& table);

}  // namespace xgame
