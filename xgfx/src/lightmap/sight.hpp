#pragma once

#include "lightmap/grid.hpp"

#include <cstdint>

// What can be seen among square blockers. A line may graze their corners, but only on one of its
// sides, so nothing passes between two that touch at a corner. The rule is the same from both ends.

namespace xgfx {

/// Not zero where a cell blocks.
using Blockers = Grid<std::uint8_t>;

/// Between the centres of two cells of the map, which themselves do not count.
[[nodiscard]] bool is_line_clear(const Blockers& blockers, glm::ivec2 from, glm::ivec2 to);

struct Exposure {
    float share = 0.0F;        ///< How much of the cell's width is in view, from 0 to 1.
    bool center_seen = false;  ///< By the rule above.
};

/// Finds all that is in view of a point by sweeping rows of cells outwards, in time proportional to
/// their number.
class ShadowCaster {
public:
    /// Fills in the open cells of `view`, whose area must be on the map and whose values must be
    /// zero. The eye is `offset` cells from the centre of `eye_cell`, at most a half each way.
    void cast(const Blockers& blockers, glm::ivec2 eye_cell, glm::dvec2 offset,
              Grid<Exposure>& view);

private:
    // Lines from the eye that nothing has stopped yet, as sideways distance over depth.
    struct Beam {
        double low = 0.0;
        double high = 0.0;
    };
    struct Sweep;

    void sweep(const Sweep& way, Grid<Exposure>& view);
    void find_walls(const Sweep& way, int depth);
    void cut(double from_depth, double to_depth);
    void expose(const Sweep& way, int depth, Grid<Exposure>& view) const;

    std::vector<Beam> beams_;
    std::vector<Beam> kept_;
    std::vector<glm::dvec2> walls_;  // The sideways ends of each run of blockers in the row.
};

}  // namespace xgfx
