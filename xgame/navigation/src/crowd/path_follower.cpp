// An agent's path is a list of points, and names no polygon. The agent is never told that the mesh
// has changed, which a game that was loaded could not know. Instead it looks a few metres ahead in
// each tick, and along its whole path each second.

#include "crowd/path_follower.hpp"

#include <algorithm>

namespace xgame::detail {
namespace {

constexpr std::size_t plans_per_tick = 32;

// These are in seconds.
constexpr float plan_pause = 0.2F;
constexpr float check_interval = 1.0F;
constexpr float retry_interval = 1.5F;
constexpr float stall_before_yielding = 1.5F;
constexpr float yield_time = 2.0F;

// These are in metres.
constexpr float goal_tolerance = 0.1F;
constexpr float look_ahead = 3.0F;
constexpr float max_repair_detour = 3.0F;
constexpr float jump_clearance = 0.5F;

bool is_link(const NavPoint& point) {
    return point.move != NavMove::walk;
}

float remaining_length(const NavAgent& agent, const glm::vec3& feet) {
    const std::vector<NavPoint>& points = agent.path.points;
    float length = 0.0F;
    glm::vec3 from = feet;
    for (std::size_t index = agent.memory.next; index < points.size(); ++index) {
        const glm::vec3 leg = points[index].position - from;
        length += is_link(points[index]) ? glm::length(leg) : glm::length(flat(leg));
        from = points[index].position;
    }
    return length;
}

bool has_link(const NavState& nav, const glm::vec3& from, const NavPoint& to) {
    const auto joins = [&](const glm::vec3& start, const glm::vec3& end) {
        return glm::distance(start, from) <= 1.001F && glm::distance(end, to.position) <= 1.001F;
    };
    return std::ranges::any_of(nav.search.links(), [&](const NavLink& link) {
        return link.move == to.move &&
               (joins(link.start, link.end) || (link.both_ways && joins(link.end, link.start)));
    });
}

// Says whether each leg that is left can still be walked, and each link is still there.
bool is_path_clear(NavState& nav, const NavAgent& agent, const Spot& spot) {
    const std::vector<NavPoint>& points = agent.path.points;
    const glm::vec3& first = points[agent.memory.next].position;
    if (!trace_to(nav.tiles, spot, first, agent.filter)) {
        return false;
    }
    for (std::size_t index = agent.memory.next + 1; index < points.size(); ++index) {
        const glm::vec3& from = points[index - 1].position;
        const std::optional<Spot> start = locate(nav.tiles, from);
        const bool is_clear =
            is_link(points[index])
                ? has_link(nav, from, points[index])
                : start && trace_to(nav.tiles, *start, points[index].position, agent.filter);
        if (!is_clear) {
            return false;
        }
    }
    return true;
}

bool has_goal_moved(const NavAgent& agent, const glm::vec3& goal, const glm::vec3& feet) {
    const float drift = glm::distance(goal, agent.memory.planned_goal);
    return drift > goal_tolerance && drift > 0.1F * glm::distance(goal, feet);
}

// Updates the status for a new goal, and says whether a path is wanted.
bool wants_plan(NavAgent& agent, const glm::vec3& goal, const glm::vec3& feet) {
    const NavMemory& memory = agent.memory;
    const float drift = glm::distance(goal, memory.planned_goal);
    if (agent.status == NavStatus::idle ||
        (agent.status == NavStatus::arrived && drift > goal_tolerance) ||
        (agent.status == NavStatus::unreachable && drift > snap_reach)) {
        agent.go_to(goal);
    }
    if (agent.status == NavStatus::arrived) {
        return false;
    }
    if (agent.status == NavStatus::moving && (agent.next_point() == nullptr || drift > 2.0F)) {
        return agent.next_point() == nullptr || has_goal_moved(agent, goal, feet);
    }
    // A search for what cannot be reached is the dearest, so it is repeated least often.
    if (!agent.path.reaches_goal && !memory.is_blocked) {
        return memory.since_planned >= (agent.path.points.empty() ? plan_pause : retry_interval);
    }
    return memory.since_planned >= plan_pause &&
           (memory.is_blocked || has_goal_moved(agent, goal, feet));
}

void advance_timers(NavAgent& agent, const glm::vec3& feet, float seconds) {
    NavMemory& memory = agent.memory;
    const float wanted = glm::length(memory.preferred_velocity) * seconds;
    const bool is_stalled = agent.status == NavStatus::moving && agent.goal &&
                            glm::length(flat(feet - memory.last_position)) < 0.1F * wanted;
    const float before = agent.stalled_seconds;
    agent.stalled_seconds = is_stalled ? before + seconds : 0.0F;
    // Whoever has the right of way and still gets nowhere may be blocking a dead end.
    const bool begins_to_yield = memory.yielding == 0.0F && is_stalled &&
                                 std::floor(agent.stalled_seconds / stall_before_yielding) >
                                     std::floor(before / stall_before_yielding);
    memory.yielding = begins_to_yield ? yield_time : std::max(memory.yielding - seconds, 0.0F);
    memory.since_planned = std::min(memory.since_planned + seconds, 60.0F);
    memory.since_checked = std::min(memory.since_checked + seconds, 60.0F);
    memory.last_position = feet;
}

// Steers along a link. The body still collides, so it is steered from where it really is.
void cross_link(const NavState& nav, Member& member, float seconds) {
    NavAgent& agent = *member.agent;
    NavMemory& memory = agent.memory;
    const NavPoint& end = agent.path.points[memory.next];
    const glm::vec3 start = agent.path.points[memory.next - 1].position;
    const glm::vec3 left = end.position - member.body.feet;
    const float across = glm::length(flat(left));
    const float pace = std::max(agent.speed, 0.1F);
    float duration = FLT_MAX / 2.0F;
    float speed = 0.0F;
    if (end.move == NavMove::jump) {
        const float gravity = std::max(nav.options.character.gravity, 0.1F);
        const float apex = std::max(start.y, end.position.y) + jump_clearance;
        const float rise = std::sqrt(2.0F * (apex - start.y) / gravity);
        duration = rise + std::sqrt(2.0F * (apex - end.position.y) / gravity);
        if (memory.on_link == 0.0F) {
            agent.vertical_speed = gravity * rise;
        }
        // Going down, it must be past its own ledge by the time that it is level with it again.
        const float flight = std::min(duration, 2.0F * rise + 0.1F) - memory.on_link;
        speed = across / std::max(flight, 0.1F);
    } else if (end.move == NavMove::climb) {
        const float climbing = 0.5F * pace;
        const float hover = 0.5F * nav.options.character.gravity * seconds;
        const float up = left.y + (end.position.y > start.y && across > 0.1F ? 0.1F : 0.0F);
        duration = (glm::length(flat(end.position - start)) + std::abs(end.position.y - start.y)) /
                   climbing;
        agent.vertical_speed = glm::clamp(up / seconds, -climbing, climbing) + hover;
        speed = up < 0.05F ? climbing : 0.0F;
    }
    member.desired = flat(left) / std::max(across, 1e-6F) * std::min(speed, across / seconds);
    memory.on_link += seconds;

    const float reach = end.move == NavMove::custom ? 1.0F : 0.2F;
    const bool is_there = across < reach && std::abs(left.y) < reach;
    if (is_there || memory.on_link > duration + 2.0F) {
        agent.status = NavStatus::moving;
        agent.vertical_speed.reset();
        memory.next = is_there ? memory.next + 1 : static_cast<std::uint32_t>(-1);
    }
}

// Moves on from the points that have been reached or passed.
void pass_points(Tiles& tiles, NavAgent& agent, const Member& member, const Spot& spot,
                 float seconds) {
    const std::vector<NavPoint>& points = agent.path.points;
    std::uint32_t& next = agent.memory.next;
    for (; next + 1 < points.size() && !is_link(points[next]); ++next) {
        const glm::vec3& corner = points[next].position;
        const NavPoint& after = points[next + 1];
        const glm::vec2 way = flat(corner - spot.position);
        const float distance = glm::length(way);
        const float step = agent.speed * seconds;
        if (is_link(after)) {
            if (distance > std::max(0.5F * member.body.radius, step) ||
                std::abs(corner.y - member.body.feet.y) > 0.3F * member.body.height) {
                return;
            }
            continue;
        }
        const bool is_near = distance < member.body.radius + step;
        const bool is_past = distance < look_ahead && agent.filter.costs.empty() &&
                             glm::dot(way, flat(after.position - corner)) < 0.0F;
        if (distance > 0.02F &&
            !((is_near || is_past) && trace_to(tiles, spot, after.position, agent.filter))) {
            return;
        }
    }
}

// Says whether it is done with its path, and then sets the status.
bool try_to_finish(NavAgent& agent, const Member& member, float remaining, const glm::vec3& goal) {
    const float touching = agent.stalled_seconds > 0.3F ? 2.0F * member.body.radius + 0.15F : 0.0F;
    const float stop = agent.path.reaches_goal ? agent.stop_distance : goal_tolerance;
    const float rise = std::abs(agent.path.points.back().position.y - member.body.feet.y);
    if (remaining > std::max(stop, 0.01F) + touching || rise > remaining + member.body.height) {
        return false;
    }
    if (glm::distance(goal, agent.memory.planned_goal) > goal_tolerance) {
        agent.path.points.clear();
        return true;
    }
    agent.status = agent.path.reaches_goal ? NavStatus::arrived : NavStatus::unreachable;
    agent.memory.next = static_cast<std::uint32_t>(agent.path.points.size());
    agent.memory.is_blocked = false;
    return true;
}

}  // namespace

void PathFollower::plan(NavState& nav, std::span<Member> members, float seconds) {
    overdue_.clear();
    for (std::size_t index = 0; index < members.size(); ++index) {
        NavAgent* const agent = members[index].agent;
        if (agent == nullptr) {
            continue;
        }
        const glm::vec3& feet = members[index].body.feet;
        advance_timers(*agent, feet, seconds);
        agent->vertical_speed.reset();
        const NavPoint* const next = agent->next_point();
        if (agent->status == NavStatus::crossing) {
            if (next != nullptr && agent->memory.next > 0 &&
                (agent->goal || next->move != NavMove::custom)) {
                continue;
            }
            agent->status = NavStatus::idle;
        }
        if (!agent->goal) {
            agent->status = NavStatus::idle;
            agent->path.points.clear();
        } else if (wants_plan(*agent, *agent->goal, feet)) {
            const float urgency = agent->path.points.empty() ? 1.0F : 0.0F;
            overdue_.emplace_back(-agent->memory.since_planned - urgency, index);
        }
    }
    std::ranges::sort(overdue_);
    overdue_.resize(std::min(overdue_.size(), plans_per_tick));
    for (const auto& [waited, index] : overdue_) {
        const Member& member = members[index];
        plan_path(nav, *member.agent, member.body.feet, member.agent->goal.value_or(glm::vec3()));
    }
}

// One who was pushed off its line needs only a way back to its next point.
bool PathFollower::repair(NavState& nav, NavAgent& agent, const Spot& spot) {
    std::vector<NavPoint>& points = agent.path.points;
    const glm::vec3 target = points[agent.memory.next].position;
    nav.search.find_path(spot, target, agent.filter, detour_,
                         max_repair_detour * cost_of(agent.filter, spot.polygon.area()));
    if (!detour_.reaches_goal || glm::distance(detour_.points.back().position, target) > 0.2F) {
        return false;
    }
    points.erase(points.begin(), points.begin() + agent.memory.next + 1);
    points.insert(points.begin(), detour_.points.begin(), detour_.points.end());
    agent.memory.next = 1;
    return is_path_clear(nav, agent, spot);
}

void PathFollower::plan_path(NavState& nav, NavAgent& agent, const glm::vec3& feet,
                             const glm::vec3& goal) {
    NavMemory& memory = agent.memory;
    const bool may_repair = memory.is_blocked && agent.next_point() != nullptr &&
                            agent.path.reaches_goal && !has_goal_moved(agent, goal, feet);
    memory.since_planned = 0.0F;
    memory.since_checked = 0.0F;
    memory.is_blocked = false;
    nav.tiles.update();
    const std::optional<Spot> spot = locate(nav.tiles, feet);
    if (spot && may_repair && repair(nav, agent, *spot)) {
        return;
    }
    memory.planned_goal = goal;
    memory.next = 1;
    if (spot) {
        nav.search.find_path(*spot, goal, agent.filter, agent.path);
        agent.status = NavStatus::moving;
    } else {
        agent.path.points.clear();
        agent.path.reaches_goal = false;
        agent.status = NavStatus::unreachable;
    }
}

void PathFollower::follow(NavState& nav, Member& member, float seconds) {
    NavAgent& agent = *member.agent;
    NavMemory& memory = agent.memory;
    if (agent.status == NavStatus::moving && agent.goal && agent.next_point() != nullptr) {
        const std::optional<Spot>& spot = member.locate_once(nav.tiles);
        if (!spot) {
            memory.is_blocked = true;
            return;
        }
        pass_points(nav.tiles, agent, member, *spot, seconds);
        const NavPoint& next = agent.path.points[memory.next];
        if (is_link(next) && memory.next > 0) {
            agent.status = NavStatus::crossing;
            memory.on_link = 0.0F;
        } else {
            const float remaining = remaining_length(agent, member.body.feet);
            if (try_to_finish(agent, member, remaining, *agent.goal)) {
                return;
            }
            const glm::vec2 way = flat(next.position - member.body.feet);
            const float distance = std::max(glm::length(way), 1e-6F);
            const glm::vec2 ahead =
                flat(member.body.feet) + way * std::min(look_ahead / distance, 1.0F);
            memory.is_blocked =
                memory.is_blocked || trace(nav.tiles, *spot, ahead, agent.filter).is_blocked;
            if (memory.since_checked >= check_interval) {
                memory.since_checked = 0.0F;
                memory.is_blocked = memory.is_blocked || !is_path_clear(nav, agent, *spot);
            }
            const float braking = std::max(remaining - 0.5F * agent.stop_distance, 0.005F);
            const float speed = std::min(
                {agent.speed, std::sqrt(agent.acceleration * braking), distance / seconds});
            member.remaining = remaining;
            member.desired = way * (speed / distance);
        }
    }
    if (agent.status == NavStatus::crossing) {
        cross_link(nav, member, seconds);
    }
}

}  // namespace xgame::detail
