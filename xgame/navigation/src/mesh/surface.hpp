#pragma once

// Questions about the mesh near a point or along a line.

#include "mesh/tiles.hpp"

namespace xgame::detail {

/// A point on the mesh.
struct Spot {
    Polygon polygon{};
    glm::vec3 position{0.0F};
};

/// How far a straight walk got.
struct Trace {
    Polygon last{};
    float share = 1.0F;      ///< Is the part of the line before the wall.
    glm::vec2 normal{0.0F};  ///< Points away from the wall.
    float cost = 0.0F;
    bool is_blocked = false;
};

/// Starts and goals are looked for within this many metres.
inline constexpr float snap_reach = 2.0F;

[[nodiscard]] inline float cost_of(const NavFilter& filter, int area) {
    return area < std::ssize(filter.costs) ? filter.costs[area] : 1.0F;
}

[[nodiscard]] inline bool is_forbidden(const NavFilter& filter, int area) {
    return (filter.forbidden >> area & 1U) != 0;
}

[[nodiscard]] inline bool may_enter(const NavFilter& filter, int from_area, int to_area) {
    return from_area == to_area || !is_forbidden(filter, to_area);
}

/// Returns the nearest spot within `reach`.
[[nodiscard]] std::optional<Spot> locate(Tiles& tiles, const glm::vec3& point,
                                         float reach = snap_reach);

/// Says whether someone on the spot is as good as at the point. The mesh keeps clear of walls and
/// drops, but a point may be right beside one.
[[nodiscard]] inline bool is_beside(const BakeSettings& settings, const Spot& spot,
                                    const glm::vec3& point) {
    return glm::length(flat(spot.position - point)) <= 1.5F * settings.radius + 2 * settings.cell &&
           std::abs(spot.position.y - point.y) <= settings.height;
}

/// Walks in a straight line, seen from above, until it is there or meets the edge of the mesh.
[[nodiscard]] Trace trace(Tiles& tiles, const Spot& from, glm::vec2 to, const NavFilter& filter);

/// Returns that walk if it ends at `to`, and not at a wall or on another floor.
[[nodiscard]] std::optional<Trace> trace_to(Tiles& tiles, const Spot& from, const glm::vec3& to,
                                            const NavFilter& filter);

/// Returns the part of an edge through which a link leads.
[[nodiscard]] std::array<glm::vec3, 2> portal_of(Polygon polygon, const dtLink& link);

[[nodiscard]] inline float squared_distance(const xcore::Aabb& box, const glm::vec3& point) {
    const glm::vec3 offset = point - glm::min(glm::max(point, box.lower), box.upper);
    return glm::dot(offset, offset);
}

}  // namespace xgame::detail
