#pragma once

#include "bake/tile_input.hpp"

#include <Recast.h>

#include <new>

namespace xgame::detail {

/// Recast fails only for want of memory, unless a caller says otherwise.
inline void check_memory(bool succeeded) {
    if (!succeeded) {
        throw std::bad_alloc();
    }
}

/// What is solid in one cell, in steps of height.
struct ColumnSpan {
    int cell = 0;
    int bottom = 0;
    int top = 0;
};

/// A tile and its border as columns of solid spans, and the floors on top of those. Coordinates are
/// measured from `origin`. Recast's areas are ours plus one, since its 0 means "no floor".
struct Voxels {
    /// Rasterises the input, which it moves to the tile's coordinates. No floor is eroded yet.
    Voxels(const BakeSettings& bake_settings, TileInput& input);

    /// Calls `visit(x, z, index)` for each floor in the cells that `box` touches.
    template <typename Visit>
    void for_floors_under(const xcore::Aabb& box, const Visit& visit) const {
        const auto [first, last] = cells_under(box);
        for (int z = first.y; z <= last.y; ++z) {
            for (int x = first.x; x <= last.x; ++x) {
                const rcCompactCell cell = floors.cells[x + z * width];
                for (int index = cell.index, end = index + cell.count; index < end; ++index) {
                    visit(x, z, index);
                }
            }
        }
    }
    /// Returns the first and the last of them.
    [[nodiscard]] std::array<glm::ivec2, 2> cells_under(const xcore::Aabb& box) const;
    /// Returns the floor that is joined to this one in one of Recast's four directions, or -1.
    [[nodiscard]] int neighbor(int x, int z, int index, int direction) const {
        const int layer = rcGetCon(floors.spans[index], direction);
        if (layer == RC_NOT_CONNECTED) {
            return -1;
        }
        const int cell = x + rcGetDirOffsetX(direction) + (z + rcGetDirOffsetY(direction)) * width;
        return static_cast<int>(floors.cells[cell].index) + layer;
    }

    const BakeSettings& settings;
    int width;
    int base_steps = 0;  ///< Is the height of the origin, for `height_of_base`.
    glm::vec3 origin{0.0F};
    rcContext context{false};
    rcHeightfield solid;
    rcCompactHeightfield floors;
    std::vector<ColumnSpan> banks;  ///< These are the faces that are too steep, but not upright.
};

/// Returns the height of a tile's origin. It is off the grid, so that floors at round heights are
/// not on the brink between two steps.
[[nodiscard]] inline float height_of_base(int steps, const BakeSettings& settings) {
    return (static_cast<float>(steps) + 0.1F) * settings.cell_height;
}

/// Takes away the floors on which the walker's axis cannot be.
void erode(Voxels& voxels, const TileInput& input);

}  // namespace xgame::detail
