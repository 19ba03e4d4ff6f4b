#pragma once

#include <xcore/geometry/grid_rect.hpp>

#include <cstdint>
#include <vector>

namespace xgame {

/// Knows which open cells of a grid are connected, without visiting them. Each row is kept as runs
/// of open cells, and runs that touch are joined with union-find, as in run-based connected
/// component labelling (He, Chao and Suzuki, 2008). So the work follows the number of obstacles,
/// and not the size of the grid.
class Regions {
public:
    /// All cells start open.
    explicit Regions(glm::ivec2 size) : rows_(size.y, std::vector<Run>{{0, size.x}}) {}

    /// `cells` are inside the grid.
    void set_open(const xcore::GridRect& cells, bool open);

    /// Of the cells that can be walked to from `start`, gives the nearest to `goal`, and of several
    /// such the nearest to `start`. The start counts as one of them, even if it is not open.
    [[nodiscard]] glm::ivec2 nearest_reachable(glm::ivec2 start, glm::ivec2 goal);

private:
    struct Run {
        int first;
        int end;
    };

    void label();
    [[nodiscard]] std::uint32_t root_of(std::uint32_t run);
    /// The label of the cell's region, or one that no region has if it is not open.
    [[nodiscard]] std::uint32_t region_at(glm::ivec2 cell);

    std::vector<std::vector<Run>> rows_;       // Sorted, with a gap between any two runs.
    std::vector<std::uint32_t> first_of_row_;  // Runs are numbered row by row.
    std::vector<std::uint32_t> parents_;
    bool is_labelled_ = false;
};

}  // namespace xgame
