#pragma once

// Small levels and walkers for the tests of navigation.

#include <xgame/navigation/crowd.hpp>

#include "support/catch.hpp"

#include <deque>

namespace yard {

using glm::vec3;
using xgame::NavStatus;

inline constexpr float tick_seconds = 1.0F / 60.0F;

inline glm::quat turn(float radians) {
    return glm::angleAxis(radians, vec3(0, 1, 0));
}

inline float level_distance(const vec3& first, const vec3& second) {
    return glm::length((first - second) * vec3(1, 0, 1));
}

/// A square floor whose top is at 0. All that is added is turned and moved by `frame`.
struct Yard {
    explicit Yard(float half_size = 4.5F, const xcore::Transform& placed = {.position = {5, 0, 5}})
        : frame(placed) {
        box({-half_size, -1, -half_size}, {half_size, 0, half_size});
    }

    [[nodiscard]] vec3 at(float x, float y, float z) const {
        return frame.position + frame.rotation * vec3(x, y, z);
    }
    xgame::Collider box(const vec3& lower, const vec3& upper) {
        const vec3 middle = (lower + upper) / 2.0F;
        return world.add(xgame::Shape::box(upper - lower),
                         {{at(middle.x, middle.y, middle.z), frame.rotation}});
    }
    /// Adds a wall along Z at X = 0, with a door in the middle.
    void wall_with_door(float width, float thickness = 0.3F, float height = 2.0F) {
        box({-thickness / 2, 0, -9}, {thickness / 2, 3, -width / 2});
        box({-thickness / 2, 0, width / 2}, {thickness / 2, 3, 9});
        box({-thickness / 2, height, -width / 2}, {thickness / 2, 3, width / 2});
    }
    /// Adds stairs that rise along X from `foot`.
    void stairs(const vec3& foot, int steps, float rise, float tread, float width) {
        for (int step = 0; step < steps; ++step) {
            const auto count = static_cast<float>(step);
            box(foot + vec3(tread * count, 0, -width / 2),
                foot + vec3(tread * (count + 1), rise * (count + 1), width / 2));
        }
    }

    xcore::Transform frame;
    xgame::CollisionWorld world;
};

/// Takes a controller from point to point in straight lines, with no help from the mesh, and
/// returns where it ends up.
inline vec3 walk(const xgame::CollisionWorld& world, const xgame::NavPath& path,
                 const xgame::CharacterOptions& options = {}) {
    xgame::CharacterController walker(path.points.at(0).position + vec3(0, 0.15F, 0), options);
    for (int tick = 0; tick < 30; ++tick) {
        walker.move(world, {}, tick_seconds);
    }
    for (const xgame::NavPoint& point : path.points) {
        const float length = glm::distance(walker.position(), point.position);
        for (int left = 60 + static_cast<int>(length * 50); left > 0; --left) {
            const vec3 way = (point.position - walker.position()) * vec3(1, 0, 1);
            const float distance = glm::length(way);
            if (distance < 0.03F) {
                break;
            }
            walker.move(world, way * std::min(3.0F / distance, 60.0F), tick_seconds);
        }
    }
    return walker.position();
}

inline bool can_walk(const xgame::CollisionWorld& world, const xgame::NavPath& path,
                     const xgame::CharacterOptions& options = {}) {
    const vec3 end = walk(world, path, options);
    const vec3 wanted = path.points.back().position;
    return level_distance(end, wanted) < options.radius && std::abs(end.y - wanted.y) < 0.5F;
}

/// Agents with real controllers, which collide with each other in layer 2.
struct Walkers {
    struct Walker {
        xgame::NavAgent agent;
        xgame::CharacterController controller;
        xgame::Collider collider;
    };

    explicit Walkers(xgame::CollisionWorld& solids)
        : world(solids), mesh(solids, {.character = {.filter = {.layers = 1}}}) {}

    Walker& add(const vec3& feet, std::optional<vec3> goal) {
        xgame::CharacterController controller(feet);
        const xgame::Collider own = world.add(controller.shape(), {controller.transform(), 2});
        controller.set_options({.filter = {.ignore = own}});
        return all.emplace_back(Walker{{.goal = goal}, controller, own});
    }
    void tick() {
        for (Walker& walker : all) {
            crowd.add(walker.agent, walker.controller);
        }
        crowd.steer(mesh, tick_seconds);
        for (Walker& walker : all) {
            walker.agent.move(walker.controller, world, tick_seconds);
            world.teleport(walker.collider, walker.controller.transform());
        }
    }
    /// Ticks until nobody is on the way, or the time is up, and returns the seconds that it took.
    float run(float most_seconds) {
        int ticks = 0;
        do {
            tick();
        } while (static_cast<float>(++ticks) * tick_seconds < most_seconds &&
                 count(NavStatus::moving) + count(NavStatus::crossing) > 0);
        return static_cast<float>(ticks) * tick_seconds;
    }
    [[nodiscard]] std::ptrdiff_t count(NavStatus status) const {
        return std::ranges::count_if(all,
                                     [&](const Walker& one) { return one.agent.status == status; });
    }

    xgame::CollisionWorld& world;
    xgame::NavMesh mesh;
    xgame::Crowd crowd;
    std::deque<Walker> all;
};

}  // namespace yard
