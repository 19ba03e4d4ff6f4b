#include "lightmap/sight.hpp"

#include <algorithm>

namespace xgfx {
namespace {

// A sweep fills in a quarter of the view. With the eye in a corner of its cell, the edges of the
// nearest cells of that quarter are up to this steep.
constexpr double steepest = 4.0;

// Keeps depths above zero, since slopes are divided by them.
constexpr double least_depth = 1e-6;

}  // namespace

bool is_line_clear(const Blockers& blockers, glm::ivec2 from, glm::ivec2 to) {
    const glm::ivec2 length = glm::abs(to - from);
    const glm::ivec2 step = glm::sign(to - from);
    glm::ivec2 taken(0);
    glm::bvec2 grazed(false);
    for (glm::ivec2 cell = from; cell != to; cell = from + taken * step) {
        if (cell != from && blockers[cell] != 0) {
            return false;
        }
        // Negative if the line leaves the cell along X first, and zero if through its corner.
        const int order = (2 * taken.x + 1) * length.y - (2 * taken.y + 1) * length.x;
        if (order == 0) {
            grazed.x |= blockers[{cell.x + step.x, cell.y}] != 0;
            grazed.y |= blockers[{cell.x, cell.y + step.y}] != 0;
        }
        taken += glm::ivec2(order <= 0, order >= 0);
    }
    return !glm::all(grazed);
}

// One of the four directions. Rows are counted by depth from the eye's cell, and the cells of a row
// sideways from it.
struct ShadowCaster::Sweep {
    const Blockers& blockers;
    glm::ivec2 eye_cell;
    glm::ivec2 forward;
    glm::ivec2 sideways;
    double eye_depth;
    double eye_side;
    int first_side;
    int last_side;
    int first_depth;
    int last_depth;

    [[nodiscard]] glm::ivec2 cell(int depth, int side) const {
        return eye_cell + forward * depth + sideways * side;
    }
};

void ShadowCaster::cast(const Blockers& blockers, glm::ivec2 eye_cell, glm::dvec2 offset,
                        Grid<Exposure>& view) {
    // A beam needs a blocker on each side, so there are seldom more than a row has cells.
    const glm::ivec2 size = blockers.area().size();
    for (auto* list : {&beams_, &kept_}) {
        list->reserve(size.x + size.y);
    }
    walls_.reserve(size.x + size.y);

    offset = glm::clamp(offset, 2 * least_depth - 0.5, 0.5 - 2 * least_depth);
    const glm::ivec2 first = view.area().lower - eye_cell;
    const glm::ivec2 last = view.area().upper - 1 - eye_cell;
    for (const int axis : {0, 1}) {
        const glm::ivec2 along(axis == 0, axis == 1);
        const int across = 1 - axis;
        for (const int sign : {-1, 1}) {
            sweep({.blockers = blockers,
                   .eye_cell = eye_cell,
                   .forward = along * sign,
                   .sideways = 1 - along,
                   .eye_depth = offset[axis] * sign,
                   .eye_side = offset[across],
                   .first_side = first[across],
                   .last_side = last[across],
                   .first_depth = std::max(0, sign > 0 ? first[axis] : -last[axis]),
                   .last_depth = sign > 0 ? last[axis] : -first[axis]},
                  view);
        }
    }
    if (view.area().contains(eye_cell)) {
        view[eye_cell] = {1.0F, true};
    }
}

void ShadowCaster::sweep(const Sweep& way, Grid<Exposure>& view) {
    beams_.assign(1, {-steepest, steepest});
    for (int depth = way.first_depth; depth <= way.last_depth && !beams_.empty(); ++depth) {
        const double middle = depth - way.eye_depth;
        find_walls(way, depth);
        if (depth > 0) {
            cut(middle - 0.5, middle);
            expose(way, depth, view);
        }
        cut(depth > 0 ? middle : least_depth, middle + 0.5);
    }
}

void ShadowCaster::find_walls(const Sweep& way, int depth) {
    walls_.clear();
    bool in_run = false;
    for (int side = way.first_side; side <= way.last_side; ++side) {
        const bool blocks = way.blockers[way.cell(depth, side)] != 0 && (depth != 0 || side != 0);
        if (blocks) {
            if (!in_run) {
                walls_.emplace_back(side - 0.5 - way.eye_side);
            }
            walls_.back().y = side + 0.5 - way.eye_side;
        }
        in_run = blocks;
    }
}

// From the centre of a cell every slope is one division of exact numbers, so slopes that are equal
// on paper are equal here.
void ShadowCaster::cut(double from_depth, double to_depth) {
    const auto shadow_of = [&](glm::dvec2 wall) {
        return Beam{wall.x / (wall.x < 0.0 ? from_depth : to_depth),
                    wall.y / (wall.y > 0.0 ? from_depth : to_depth)};
    };
    kept_.clear();
    auto wall = walls_.begin();
    for (Beam beam : beams_) {
        for (; wall != walls_.end(); ++wall) {
            const Beam shadow = shadow_of(*wall);
            if (shadow.low > beam.low) {
                kept_.push_back({beam.low, std::min(shadow.low, beam.high)});
            }
            beam.low = std::max(beam.low, shadow.high);
            if (beam.low >= beam.high) {
                break;  // The wall may reach the next beam too.
            }
        }
        if (beam.low < beam.high) {
            kept_.push_back(beam);
        }
    }
    beams_.swap(kept_);
}

void ShadowCaster::expose(const Sweep& way, int depth, Grid<Exposure>& view) const {
    // The diagonals belong to the sweeps along X.
    const int reach = way.forward.x != 0 ? depth : depth - 1;
    const double lowest = std::max(way.first_side, -reach);
    const double highest = std::min(way.last_side, reach);
    const double middle = depth - way.eye_depth;
    for (const Beam& beam : beams_) {
        const double low = beam.low * middle + way.eye_side;
        const double high = beam.high * middle + way.eye_side;
        const int last = static_cast<int>(std::min(std::round(high), highest));
        for (int side = static_cast<int>(std::max(std::round(low), lowest)); side <= last; ++side) {
            const double slope = (side - way.eye_side) / middle;
            const double width = std::min(high, side + 0.5) - std::max(low, side - 0.5);
            Exposure& exposure = view[way.cell(depth, side)];
            exposure.share += static_cast<float>(width);
            exposure.center_seen |= beam.low <= slope && slope <= beam.high;
        }
    }
}

}  // namespace xgfx
