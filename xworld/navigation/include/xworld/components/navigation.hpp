#pragma once

// The components that find their way, and that change where others can go. They need a
// `Navigation`.

#include <xgame/navigation/nav_agent.hpp>

namespace xworld {

/// Walks the object's `Character` to a goal in world space, round the other characters. On an
/// object that has no `Character`, it only gives a velocity for the game to use.
using NavAgent = xgame::NavAgent;
using xgame::NavMove;
using xgame::NavStatus;

/// Joins two places between which one cannot walk. Its ends are relative to the object.
using NavLink = xgame::NavLink;

/// A box round the object of which paths keep clear, though nothing collides with it.
struct NavObstacle {
    glm::vec3 size{1.0F};    ///< Is in metres, before the object's scale.
    glm::vec3 offset{0.0F};  ///< Moves the box within the object.
};

/// A box round the object that puts the ground within it in an area, for `NavAgent::filter`.
struct NavArea {
    glm::vec3 size{1.0F};
    glm::vec3 offset{0.0F};
    int area = 1;
};

/// Leaves the colliders of the object, and of all below it, out of the navigation mesh. Give it to
/// whatever the game keeps moving, and to a door that opens for whoever comes.
struct NavIgnore {};

void describe(xcore::FieldTable<NavObstacle>& table);
void describe(xcore::FieldTable<NavArea>& table);
void describe(xcore::FieldTable<NavIgnore>& table);

}  // namespace xworld
