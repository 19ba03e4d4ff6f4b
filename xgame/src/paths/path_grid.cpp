#include <xgame/path_grid.hpp>

#include <xcore/error.hpp>
#include <xcore/fields/field_table.hpp>
#include <xcore/profile.hpp>

#include "paths/regions.hpp"
#include "paths/search.hpp"

#include <algorithm>
#include <cfloat>
#include <span>
#include <utility>

namespace xgame {
namespace {

using xcore::reject;

constexpr float highest_cost = 1e6F;

// In cells. The least keeps lines from slipping between cells that touch at a corner, and the most
// still fits through a gap of one cell.
constexpr double least_margin = 1e-6;
constexpr double most_margin = 0.499;

const PathGridOptions& checked(const PathGridOptions& options) {
    const glm::ivec2 size = options.size;
    const bool too_large = size.x > max_path_grid_size || size.y > max_path_grid_size;
    if (too_large || size.x < 1 || size.y < 1) {
        xcore::fail(too_large ? xcore::ErrorCode::too_large : xcore::ErrorCode::invalid_argument,
                    "a path grid's size must be from 1 to ", max_path_grid_size, " a side, not ",
                    size.x, " x ", size.y);
    }
    if (options.cell_size <= 0.0F ||
        !xcore::is_finite(options.origin + glm::vec2(size) * options.cell_size)) {
        reject("a path grid needs a finite origin and a positive, finite cell_size");
    }
    return options;
}

void check_walk(glm::vec2 from, glm::vec2 to, float clearance) {
    if (!xcore::is_finite(from) || !xcore::is_finite(to)) {
        reject("a path's ends must be finite");
    }
    if (!std::isfinite(clearance) || clearance < 0.0F) {
        reject("a path's clearance must be finite and not negative, not ", clearance);
    }
}

// One who stands against a wall is judged from a little further out, or no shortcut would be clear.
// The true line stays within the margin of that one, and so out of the wall.
glm::dvec2 off_the_wall(const CostMap& map, glm::dvec2 point, double margin) {
    const glm::dvec2 corner = glm::floor(point);
    const double inset = margin + least_margin;
    return map.is_clear(point, point, margin)
               ? point
               : glm::clamp(point, corner + inset, corner + 1.0 - inset);
}

// The index of a far point that a straight line from `from` reaches at no more cost than the path
// does. `next` is the point after `from`. The stride doubles until a line fails and then halves, as
// in an exponential search, so that a long straight is not walked again for each of its points.
std::size_t end_of_shortcut(const CostMap& map, double margin, glm::dvec2 from,
                            std::span<const glm::dvec2> points, std::size_t next) {
    const glm::dvec2 start = off_the_wall(map, from, margin);
    std::size_t reached = next;
    double cost = map.line_cost(from, points[next]);
    std::size_t failed = points.size();
    for (std::size_t stride = 1; reached + 1 < failed; stride *= 2) {
        const std::size_t tried = failed == points.size() ? std::min(reached + stride, failed - 1)
                                                          : (reached + failed) / 2;
        if (!map.is_clear(start, off_the_wall(map, points[tried], margin), margin)) {
            failed = tried;
            continue;
        }
        double by_path = cost;
        for (std::size_t index = reached; index < tried; ++index) {
            by_path += map.line_cost(points[index], points[index + 1]);
        }
        if (const double direct = map.line_cost(from, points[tried]);
            direct <= by_path * (1.0 + 1e-9)) {
            reached = tried;
            cost = direct;
        } else {
            failed = tried;
        }
    }
    return reached;
}

// Drops the points that shortcuts can do without.
void smooth(const CostMap& map, double margin, std::vector<glm::dvec2>& points) {
    std::size_t kept = 0;
    for (std::size_t index = 0; index + 1 < points.size();) {
        index = end_of_shortcut(map, margin, points[kept], points, index + 1);
        points[++kept] = points[index];
    }
    points.resize(kept + 1);
}

}  // namespace

glm::vec2 Path::steer(glm::vec2 position, float reach) {
    if (!xcore::is_finite(position) || !(reach >= 0.0F)) {
        reject("steering needs a finite position and a reach that is not negative");
    }
    const glm::vec2 before = std::exchange(last_position, position).value_or(position);
    const glm::vec2 step = position - before;
    for (; !finished(); ++next) {
        const glm::vec2 point = points[next];
        const float along =
            glm::dot(point - before, step) / std::max(glm::dot(step, step), FLT_MIN);
        const glm::vec2 closest = before + step * std::clamp(along, 0.0F, 1.0F);
        if (std::min(glm::distance(closest, point), glm::distance(position, point)) > reach) {
            return glm::normalize(point - position);
        }
    }
    return glm::vec2(0.0F);
}

void describe(xcore::FieldTable<Path>& table) {
    table.name("path")
        .field("points", &Path::points)
        .field("next", &Path::next, {.edited = false})
        .field("last_position", &Path::last_position, {.edited = false});
}

struct PathGrid::Data {
    explicit Data(const PathGridOptions& given)
        : options(checked(given)), map(given.size), regions(given.size), search(map) {}

    [[nodiscard]] glm::dvec2 to_grid(glm::vec2 point) const {
        return (glm::dvec2(point) - glm::dvec2(options.origin)) / double{options.cell_size};
    }
    [[nodiscard]] glm::vec2 to_world(glm::dvec2 point) const {
        return point * double{options.cell_size} + glm::dvec2(options.origin);
    }
    [[nodiscard]] double margin_for(float clearance) const {
        return std::max(double{clearance} / options.cell_size, least_margin);
    }

    // Most goals are near and can be reached, and need no labelling of the regions.
    bool search_towards(glm::ivec2 start, glm::ivec2 goal, std::size_t max_cells) {
        constexpr std::size_t cells_to_try_first = 1000;
        if (map.is_open(goal) &&
            search.run(map, start, goal, std::min(max_cells, cells_to_try_first), points)) {
            return true;
        }
        const glm::ivec2 nearest = regions.nearest_reachable(start, goal);
        return search.run(map, start, nearest, max_cells, points) && nearest == goal;
    }

    PathGridOptions options;
    CostMap map;
    Regions regions;
    Search search;
    std::vector<glm::dvec2> points;
};

PathGrid::PathGrid(const PathGridOptions& options) : data_(std::make_unique<Data>(options)) {}
PathGrid::PathGrid(PathGrid&& other) noexcept = default;
PathGrid& PathGrid::operator=(PathGrid&& other) noexcept = default;
PathGrid::~PathGrid() = default;

const PathGridOptions& PathGrid::options() const {
    return data_->options;
}

std::optional<glm::ivec2> PathGrid::cell_at(glm::vec2 point) const {
    const glm::dvec2 place = data_->to_grid(point);
    return data_->map.contains(place) ? std::optional(glm::ivec2(place)) : std::nullopt;
}

glm::vec2 PathGrid::center_of(glm::ivec2 cell) const {
    return data_->to_world(glm::dvec2(cell) + 0.5);
}

void PathGrid::set_cost(glm::ivec2 cell, float cost) {
    const bool inside = data_->map.area().contains(cell);
    set_costs(inside ? xcore::GridRect{cell, cell + 1} : xcore::GridRect{}, cost);
}

void PathGrid::set_costs(const xcore::GridRect& cells, float cost) {
    const bool is_in_range = cost >= 1.0F && cost <= highest_cost;
    if (!is_in_range && cost != impassable) {
        reject("a cell's cost must be from 1 to a million, or impassable, not ", cost);
    }
    data_->map.fill(cells, cost);
    data_->regions.set_open(intersection(cells, data_->map.area()), cost != impassable);
}

float PathGrid::cost(glm::ivec2 cell) const {
    return data_->map.at(cell);
}

bool PathGrid::find_path(glm::vec2 from, glm::vec2 to, Path& path, const PathOptions& options) {
    const xcore::ProfileScope scope("Pathfinding");
    check_walk(from, to, options.clearance);
    path.points.clear();
    path.next = 0;
    path.last_position.reset();
    const CostMap& map = data_->map;
    const glm::dvec2 start = data_->to_grid(from);
    const glm::dvec2 goal = data_->to_grid(to);
    if (!map.contains(start)) {
        return false;
    }

    std::vector<glm::dvec2>& points = data_->points;
    const glm::ivec2 goal_cell =
        glm::clamp(goal, glm::dvec2(0.0), glm::dvec2(map.area().upper - 1));
    const bool arrives = data_->search_towards(glm::ivec2(start), goal_cell, options.max_cells) &&
                         map.contains(goal);
    if (!arrives && points.size() == 1) {
        return false;
    }
    // The true ends stand in for the centres of their cells.
    points.resize(std::max<std::size_t>(points.size(), 2));
    points.front() = start;
    points.back() = arrives ? goal : points.back();
    if (options.smooth) {
        smooth(map, std::min(data_->margin_for(options.clearance), most_margin), points);
    }
    for (std::size_t index = 1; index < points.size(); ++index) {
        path.points.push_back(data_->to_world(points[index]));
    }
    path.points.back() = arrives ? to : path.points.back();
    return arrives;
}

bool PathGrid::is_clear(glm::vec2 from, glm::vec2 to, float clearance) const {
    check_walk(from, to, clearance);
    return data_->map.is_clear(data_->to_grid(from), data_->to_grid(to),
                               data_->margin_for(clearance));
}

}  // namespace xgame
