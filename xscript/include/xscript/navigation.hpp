#pragma once

// Navigation for scripts. A game that includes this links `xengine::xworld_navigation`.

#include <xscript/scripts.hpp>

#include <xcore/fields/fields.hpp>
#include <xworld/navigation.hpp>
#include <xworld/world.hpp>

namespace xscript {

namespace detail {
/// It has a filter's fields, of which an argument may leave out any.
struct PathOptions : xgame::NavFilter {};

inline void describe(xcore::FieldTable<PathOptions>& table) {
    table.name("path_options").type().fields = xcore::type_of<xgame::NavFilter>().fields;
}
}  // namespace detail

/// Gives scripts the table `navigation`, and the methods `go_to` and `stop` of a `nav_agent`. The
/// navigation must last for as long as the scripts run.
inline void expose_navigation(Scripts& scripts, xworld::Navigation& navigation) {
    using Filter = std::optional<detail::PathOptions>;
    using Place = const glm::vec3&;
    constexpr std::int64_t query_steps = 5000;
    xworld::World& world = scripts.world();
    scripts.expose(
        "navigation.find_path",
        [&navigation](Place from, Place to, const Filter& filter) {
            const xgame::NavPath path =
                navigation.mesh().find_path(from, to, filter.value_or(detail::PathOptions()));
            std::vector<glm::vec3> corners;
            corners.reserve(path.points.size());
            for (const xgame::NavPoint& point : path.points) {
                corners.push_back(point.position);
            }
            return std::tuple(std::move(corners), path.reaches_goal);
        },
        {"from, to, filter", "Returns the corners of a path, and whether it reaches the goal.",
         true, 20 * query_steps});
    scripts.expose(
        "navigation.nearest_point",
        [&navigation](Place point, std::optional<float> within) {
            return navigation.mesh().nearest_point(point, within.value_or(2.0F));
        },
        {"point, within", "Returns the nearest place to stand, if one is within 2 m or `within`.",
         true, query_steps});
    scripts.expose(
        "navigation.random_point",
        [&navigation, &world](Place center, float radius) {
            return navigation.mesh().random_point(center, radius, world.random);
        },
        {"center, radius", "Returns a place that one can walk to within the circle, or nil.", true,
         5 * query_steps});
    scripts.expose(
        "navigation.can_walk_straight",
        [&navigation](Place from, Place to) {
            return navigation.mesh().can_walk_straight(from, to);
        },
        {"from, to", "Tells whether nothing is in the way of a straight walk.", true, query_steps});

    scripts.expose("nav_agent:go_to",
                   [&world](xgame::Object walker, Place goal) {
                       auto& agent = world.objects.get<xworld::NavAgent>(walker);
                       xcore::set_field(agent, "goal",
                                        xcore::to_value(goal));  // This checks its range.
                       agent.go_to(goal);
                   },
                   {"self, goal", "Walks there. `status` then tells how it goes."});
    scripts.expose(
        "nav_agent:stop",
        [&world](xgame::Object walker) { world.objects.get<xworld::NavAgent>(walker).stop(); },
        {"self", "Drops the goal."});
}

}  // namespace xscript
