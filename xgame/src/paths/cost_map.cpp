#include "paths/cost_map.hpp"

#include <algorithm>

namespace xgame {

bool CostMap::contains(glm::dvec2 point) const {
    return point.x >= 0.0 && point.y >= 0.0 && point.x < area_.upper.x && point.y < area_.upper.y;
}

void CostMap::fill(const xcore::GridRect& cells, float cost) {
    const xcore::GridRect inside = intersection(cells, area_);
    for (int row = 0; row < inside.size().y; ++row) {
        std::fill_n(&costs_[index_of(inside.lower + glm::ivec2(0, row))], inside.size().x, cost);
    }
}

bool CostMap::is_clear(glm::dvec2 from, glm::dvec2 to, double margin) const {
    const glm::dvec2 lower = glm::min(from, to) - margin;
    const glm::dvec2 upper = glm::max(from, to) + margin;
    if (!contains(lower) || !contains(upper)) {
        return false;
    }
    const glm::dvec2 way = to - from;
    const auto x_at = [&](double y, double if_level) {
        const double share = way.y == 0.0 ? if_level : std::clamp((y - from.y) / way.y, 0.0, 1.0);
        return from.x + way.x * share;
    };
    for (int row = static_cast<int>(lower.y); row <= static_cast<int>(upper.y); ++row) {
        const double enters = x_at(row - margin, 0.0);
        const double leaves = x_at(row + 1.0 + margin, 1.0);
        const int first = static_cast<int>(std::min(enters, leaves) - margin);
        const int last = static_cast<int>(std::max(enters, leaves) + margin);
        for (int column = first; column <= last; ++column) {
            if (!is_open({column, row})) {
                return false;
            }
        }
    }
    return true;
}

double CostMap::line_cost(glm::dvec2 from, glm::dvec2 to) const {
    const glm::dvec2 way = to - from;
    const glm::ivec2 last(to);
    glm::ivec2 cell(from);
    const auto exit_share = [&](int axis) {
        const double edge = cell[axis] + (way[axis] > 0.0 ? 1.0 : 0.0);
        return cell[axis] == last[axis] ? 2.0 : (edge - from[axis]) / way[axis];
    };
    double walked = 0.0;
    double sum = 0.0;
    while (cell != last) {
        const int axis = exit_share(0) <= exit_share(1) ? 0 : 1;
        const double share = exit_share(axis);
        sum += (share - walked) * toll(cell);
        walked = share;
        cell[axis] += way[axis] > 0.0 ? 1 : -1;
    }
    return (sum + (1.0 - walked) * toll(last)) * glm::length(way);
}

}  // namespace xgame
