#pragma once

#include <xcore/geometry/grid_rect.hpp>

#include <vector>

namespace xgfx {

/// A value for each cell of a rectangle, row after row. Cells keep their places on the map.
template <typename T>
class Grid {
public:
    Grid() = default;
    explicit Grid(const xcore::GridRect& area) { reset(area); }

    /// Covers another rectangle with zeros, and keeps its memory.
    void reset(const xcore::GridRect& area) {
        area_ = area;
        width_ = area.size().x;
        values_.assign(area.area(), T{});
    }
    void reserve(std::size_t cells) { values_.reserve(cells); }

    [[nodiscard]] const xcore::GridRect& area() const { return area_; }
    [[nodiscard]] const std::vector<T>& values() const { return values_; }

    /// `cell` must be in the area.
    [[nodiscard]] T& operator[](glm::ivec2 cell) { return values_[index(cell)]; }
    [[nodiscard]] const T& operator[](glm::ivec2 cell) const { return values_[index(cell)]; }

private:
    [[nodiscard]] std::size_t index(glm::ivec2 cell) const {
        return (cell.y - area_.lower.y) * width_ + (cell.x - area_.lower.x);
    }

    xcore::GridRect area_;
    std::size_t width_ = 0;
    std::vector<T> values_;
};

template <typename Visit>
void for_each_cell(xcore::GridRect area, const Visit& visit) {
    for (int row = area.lower.y; row < area.upper.y; ++row) {
        for (int column = area.lower.x; column < area.upper.x; ++column) {
            visit(glm::ivec2(column, row));
        }
    }
}

}  // namespace xgfx
