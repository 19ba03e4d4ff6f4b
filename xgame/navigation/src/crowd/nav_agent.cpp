#include <xgame/navigation/nav_agent.hpp>
#include <xgame/navigation/nav_mesh.hpp>

#include <xcore/fields/field_table.hpp>

#include "mesh/checks.hpp"

namespace xgame {

void NavAgent::go_to(const glm::vec3& place) {
    detail::check_nav_point(place, "the goal");
    goal = place;
    if (status != NavStatus::moving && status != NavStatus::crossing) {
        status = NavStatus::moving;
        path.points.clear();
    }
}

void NavAgent::stop() {
    goal.reset();
    stalled_seconds = 0.0F;
}

const NavPoint* NavAgent::next_point() const {
    return memory.next < path.points.size() ? &path.points[memory.next] : nullptr;
}

void NavAgent::move(CharacterController& controller, const CollisionWorld& world,
                    float seconds) const {
    if (vertical_speed) {
        controller.set_vertical_speed(*vertical_speed);
    }
    controller.move(world, velocity, seconds);
}

void describe(xcore::FieldTable<NavStatus>& table) {
    table.values({"idle", "moving", "crossing", "arrived", "unreachable"});
}

void describe(xcore::FieldTable<NavMemory>& table) {
    table.field("next", &NavMemory::next)
        .field("planned_goal", &NavMemory::planned_goal)
        .field("last_position", &NavMemory::last_position)
        .field("preferred_velocity", &NavMemory::preferred_velocity)
        .field("since_planned", &NavMemory::since_planned)
        .field("since_checked", &NavMemory::since_checked)
        .field("on_link", &NavMemory::on_link)
        .field("yielding", &NavMemory::yielding)
        .field("is_blocked", &NavMemory::is_blocked);
}

void describe(xcore::FieldTable<NavAgent>& table) {
    table.name("nav_agent")
        .cost(64)
        .field("goal", &NavAgent::goal, {.min = -max_nav_extent, .max = max_nav_extent})
        .field("speed", &NavAgent::speed, {.min = 0, .max = 1000})
        .field("acceleration", &NavAgent::acceleration, {.min = 0.125, .max = 1e6})
        .field("stop_distance", &NavAgent::stop_distance, {.min = 0, .max = max_nav_extent})
        .field("gives_way", &NavAgent::gives_way)
        .field("filter", &NavAgent::filter)
        .field("status", &NavAgent::status, {.edited = false, .replicated = true})
        .field("velocity", &NavAgent::velocity, {.edited = false})
        .field("vertical_speed", &NavAgent::vertical_speed, {.edited = false})
        .field("stalled_seconds", &NavAgent::stalled_seconds, {.edited = false})
        .field("path", &NavAgent::path, {.edited = false})
        .field("memory", &NavAgent::memory, {.edited = false});
}

}  // namespace xgame
