#pragma once

#include <xcore/geometry/math.hpp>

#include <cstdint>
#include <vector>

namespace xcore {
template <typename T>
class FieldTable;
}

namespace xgame {

/// Each place on a navigation mesh is in one area, from 0 to this less one. Plain ground is in 0.
inline constexpr int nav_area_count = 32;

/// Says how a walker gets from one point to the next.
enum class NavMove {
    walk,
    jump,    ///< It leaps along an arc, upwards, downwards or across.
    climb,   ///< It goes straight up and then across, or across and then straight down.
    custom,  ///< It waits until the game has taken it there, as for a lift or a portal.
};

struct NavPoint {
    glm::vec3 position{0.0F};
    NavMove move = NavMove::walk;  ///< Says how this point is reached from the one before.
    std::uint32_t tag = 0;         ///< Is the tag of the link that ends here, if one does.
};

struct NavPath {
    /// Holds the start, the corners and the end. It is empty if the start is far from the mesh.
    std::vector<NavPoint> points{};
    /// If this is false, the path ends at the nearest point to the goal that can be reached.
    bool reaches_goal = false;

    /// Returns the length in metres, in straight lines from point to point.
    [[nodiscard]] float length() const;
};

/// Says which areas a walker prefers, and which it keeps out of.
struct NavFilter {
    /// Gives the cost of a metre in each area, from 0.01 to 10,000. Areas that it omits cost 1.
    std::vector<float> costs{};
    /// Has a bit for each area that is never entered. A walker who is in one may leave it.
    std::uint32_t forbidden = 0;
    /// Gives up on ways that cost this many metres more than the straight line. A low value keeps
    /// the search for an unreachable goal from covering the whole level.
    float max_detour = 1e9F;
};

/// Joins two places between which one cannot walk. Each end must be within 1 m of the mesh.
struct NavLink {
    glm::vec3 start{0.0F};
    glm::vec3 end{0.0F};
    NavMove move = NavMove::jump;  ///< It may be anything but `walk`.
    bool both_ways = true;
    int area = 0;           ///< A filter treats the link as ground of this area.
    std::uint32_t tag = 0;  ///< Is yours, to choose an animation by, say.

    friend bool operator==(const NavLink&, const NavLink&) = default;
};

void describe(xcore::FieldTable<NavMove>& table);
void describe(xcore::FieldTable<NavPoint>& table);
void describe(xcore::FieldTable<NavPath>& table);
void describe(xcore::FieldTable<NavFilter>& table);
void describe(xcore::FieldTable<NavLink>& table);

}  // namespace xgame
