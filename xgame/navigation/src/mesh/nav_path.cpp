#include <xgame/navigation/nav_mesh.hpp>

#include <xcore/error.hpp>
#include <xcore/fields/field_table.hpp>

#include "mesh/checks.hpp"

namespace xgame {
namespace detail {

void check_nav_point(const glm::vec3& point, const char* name) {
    if (!nav_everywhere.contains(point)) {
        xcore::reject(name, " is (", point.x, ", ", point.y, ", ", point.z,
                      "), but must be finite and within ", max_nav_extent, " m of the origin");
    }
}

void check_nav_range(float number, float least, float most, const char* name) {
    if (!(number >= least && number <= most)) {
        xcore::reject(name, " is ", number, ", but must be from ", least, " to ", most);
    }
}

void check_nav_area(int area) {
    if (area < 0 || area >= nav_area_count) {
        xcore::reject("the area is ", area, ", but must be from 0 to ", nav_area_count - 1);
    }
}

void check_nav_filter(const NavFilter& filter) {
    if (filter.costs.size() > nav_area_count) {
        xcore::reject("the filter has ", filter.costs.size(), " costs, but there are only ",
                      nav_area_count, " areas");
    }
    check_nav_range(filter.max_detour, 0.0F, INFINITY, "max_detour");
    for (const float cost : filter.costs) {
        check_nav_range(cost, 0.01F, 1e4F, "the cost of an area");
    }
}

void check_nav_link(const NavLink& link) {
    check_nav_point(link.start, "the link's start");
    check_nav_point(link.end, "the link's end");
    check_nav_area(link.area);
    if (link.move == NavMove::walk) {
        xcore::reject("a link's move must be jump, climb or custom");
    }
}

}  // namespace detail

float NavPath::length() const {
    float sum = 0.0F;
    for (std::size_t index = 1; index < points.size(); ++index) {
        sum += glm::distance(points[index - 1].position, points[index].position);
    }
    return sum;
}

void describe(xcore::FieldTable<NavMove>& table) {
    table.values({"walk", "jump", "climb", "custom"});
}

void describe(xcore::FieldTable<NavPoint>& table) {
    table.field("position", &NavPoint::position, {.min = -max_nav_extent, .max = max_nav_extent})
        .field("move", &NavPoint::move)
        .field("tag", &NavPoint::tag);
}

void describe(xcore::FieldTable<NavPath>& table) {
    table.field("points", &NavPath::points).field("reaches_goal", &NavPath::reaches_goal);
}

void describe(xcore::FieldTable<NavFilter>& table) {
    table.field("costs", &NavFilter::costs)
        .field("forbidden", &NavFilter::forbidden)
        .field("max_detour", &NavFilter::max_detour)
        .check(detail::check_nav_filter);
}

void describe(xcore::FieldTable<NavLink>& table) {
    table.name("nav_link")
        .cost(256)
        .field("start", &NavLink::start)
        .field("end", &NavLink::end)
        .field("move", &NavLink::move)
        .field("both_ways", &NavLink::both_ways)
        .field("area", &NavLink::area, {.min = 0, .max = nav_area_count - 1})
        .field("tag", &NavLink::tag)
        .check(detail::check_nav_link);
}

}  // namespace xgame
