#pragma once

#include <xcore/geometry/grid_rect.hpp>

#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace xcore {
template <typename T>
class FieldTable;
}

namespace xgame {

/// The most cells on either side of a path grid.
inline constexpr int max_path_grid_size = 4096;

/// The cost of a cell that cannot be entered.
inline constexpr float impassable = INFINITY;

struct PathGridOptions {
    glm::ivec2 size{128};    ///< Cells along world X and Z.
    float cell_size = 1.0F;  ///< Metres.
    glm::vec2 origin{0.0F};  ///< World X and Z of the outer corner of cell (0, 0).
};

struct PathOptions {
    /// Takes straight shortcuts that cost no more. Without it, a path goes from the centre of
    /// each cell to the next.
    bool smooth = true;
    /// Metres that shortcuts keep from impassable cells. At most half a cell of it counts.
    float clearance = 0.4F;
    /// The search gives up after this many cells, which bounds the time for a long way round.
    std::size_t max_cells = SIZE_MAX;
};

/// A way to walk. Using one again keeps its memory.
struct Path {
    std::vector<glm::vec2> points{};           ///< World X and Z, without the start.
    std::size_t next = 0;                      ///< The first point that has not been reached.
    std::optional<glm::vec2> last_position{};  ///< As `steer` was last given it.

    /// Gives the unit direction from `position` to the next point, or zero at the end. A point is
    /// reached once the walker has come within `reach` metres of it, also between two calls.
    [[nodiscard]] glm::vec2 steer(glm::vec2 position, float reach = 0.2F);
    [[nodiscard]] bool finished() const { return next >= points.size(); }
};

/// Lets a save keep a path, as a field or as the component "path".
void describe(xcore::FieldTable<Path>& table);

/// Finds the cheapest ways over a grid with A*. Points are world X and Z. A number that is not
/// finite or out of range throws. For one thread at a time, as a search uses the grid's memory.
class PathGrid {
public:
    /// Every cell costs 1.
    explicit PathGrid(const PathGridOptions& options = {});
    PathGrid(PathGrid&& other) noexcept;
    PathGrid& operator=(PathGrid&& other) noexcept;
    ~PathGrid();

    [[nodiscard]] const PathGridOptions& options() const;
    /// Empty outside the grid.
    [[nodiscard]] std::optional<glm::ivec2> cell_at(glm::vec2 point) const;
    [[nodiscard]] glm::vec2 center_of(glm::ivec2 cell) const;

    /// For each metre walked there: from 1 to a million, or `impassable`. Cells outside the grid
    /// are ignored, and are impassable.
    void set_cost(glm::ivec2 cell, float cost);
    void set_costs(const xcore::GridRect& cells, float cost);
    [[nodiscard]] float cost(glm::ivec2 cell) const;

    /// Fills `path`, and returns whether it ends at `to`. If not, it ends at the nearest cell that
    /// was reached, and is empty if that is the first or `from` is outside the grid. It cuts no
    /// corner of an impassable cell, but may start in one.
    bool find_path(glm::vec2 from, glm::vec2 to, Path& path, const PathOptions& options = {});

    /// Whether a straight walk keeps `clearance` metres, along X or Z, from impassable cells.
    [[nodiscard]] bool is_clear(glm::vec2 from, glm::vec2 to, float clearance = 0.0F) const;

private:
    struct Data;
    std::unique_ptr<Data> data_;
};

}  // namespace xgame
