#pragma once

#include <xgame/path_grid.hpp>

namespace xgame {

/// The cost of each cell, and of straight lines across them. Lengths and points are in cells.
class CostMap {
public:
    explicit CostMap(glm::ivec2 size) : area_{glm::ivec2(0), size}, costs_(area_.area(), 1.0F) {}

    [[nodiscard]] const xcore::GridRect& area() const { return area_; }
    [[nodiscard]] bool contains(glm::dvec2 point) const;
    [[nodiscard]] int index_of(glm::ivec2 cell) const { return cell.y * area_.upper.x + cell.x; }
    [[nodiscard]] glm::ivec2 cell_of(int index) const {
        return {index % area_.upper.x, index / area_.upper.x};
    }

    void fill(const xcore::GridRect& cells, float cost);
    [[nodiscard]] float at(glm::ivec2 cell) const {
        return area_.contains(cell) ? costs_[index_of(cell)] : impassable;
    }
    [[nodiscard]] bool is_open(glm::ivec2 cell) const { return at(cell) != impassable; }
    /// The same, but 1 for an impassable cell: that is what it costs to walk out of one.
    [[nodiscard]] float toll(glm::ivec2 cell) const { return is_open(cell) ? at(cell) : 1.0F; }

    /// Whether a square that reaches `margin` from its centre can slide along the line.
    [[nodiscard]] bool is_clear(glm::dvec2 from, glm::dvec2 to, double margin) const;
    /// The sum of each cell's toll times the line's length in it. Both ends must be on the map.
    [[nodiscard]] double line_cost(glm::dvec2 from, glm::dvec2 to) const;

private:
    xcore::GridRect area_;
    std::vector<float> costs_;
};

}  // namespace xgame
