#include "paths/regions.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace xgame {

void Regions::set_open(const xcore::GridRect& cells, bool open) {
    const int left = cells.lower.x;
    const int right = cells.upper.x;
    for (int y = cells.lower.y; y < cells.upper.y && left < right; ++y) {
        // The runs that overlap or touch the cells give way to what is left of them.
        std::vector<Run>& runs = rows_[y];
        const auto first = std::ranges::lower_bound(runs, left, {}, &Run::end);
        const auto end = std::ranges::upper_bound(runs, right, {}, &Run::first);
        const auto inner = std::ranges::upper_bound(runs, left, {}, &Run::end);
        const bool has_open = inner != runs.end() && inner->first < right;
        if (open ? has_open && inner->first <= left && inner->end >= right : !has_open) {
            continue;  // They are so already, and the labels still hold.
        }
        const Run whole = first == end
                              ? Run{left, right}
                              : Run{std::min(first->first, left), std::max(end[-1].end, right)};
        auto place = runs.erase(first, end);
        for (const Run piece :
             {open ? whole : Run{whole.first, left}, open ? Run{0, 0} : Run{right, whole.end}}) {
            if (piece.first < piece.end) {
                place = runs.insert(place, piece) + 1;
            }
        }
        is_labelled_ = false;
    }
}

// No step cuts a corner, so cells that meet only at one are not connected.
void Regions::label() {
    first_of_row_.assign(1, 0);
    for (const std::vector<Run>& runs : rows_) {
        first_of_row_.push_back(first_of_row_.back() + static_cast<std::uint32_t>(runs.size()));
    }
    parents_.resize(first_of_row_.back());
    std::iota(parents_.begin(), parents_.end(), 0U);
    for (std::size_t y = 1; y < rows_.size(); ++y) {
        for (std::uint32_t above = 0, here = 0;
             above < rows_[y - 1].size() && here < rows_[y].size();) {
            const Run upper = rows_[y - 1][above];
            const Run lower = rows_[y][here];
            if (upper.first < lower.end && lower.first < upper.end) {
                const std::uint32_t one = root_of(first_of_row_[y - 1] + above);
                const std::uint32_t other = root_of(first_of_row_[y] + here);
                parents_[std::max(one, other)] = std::min(one, other);
            }
            ++(upper.end < lower.end ? above : here);
        }
    }
    is_labelled_ = true;
}

std::uint32_t Regions::root_of(std::uint32_t run) {
    while (parents_[run] != run) {
        run = parents_[run] = parents_[parents_[run]];
    }
    return run;
}

std::uint32_t Regions::region_at(glm::ivec2 cell) {
    if (cell.y < 0 || cell.y >= std::ssize(rows_)) {
        return UINT32_MAX;
    }
    const std::vector<Run>& runs = rows_[cell.y];
    const auto run = std::ranges::upper_bound(runs, cell.x, {}, &Run::end);
    return run != runs.end() && run->first <= cell.x
               ? root_of(first_of_row_[cell.y] + static_cast<std::uint32_t>(run - runs.begin()))
               : UINT32_MAX;
}

glm::ivec2 Regions::nearest_reachable(glm::ivec2 start, glm::ivec2 goal) {
    if (!is_labelled_) {
        label();
    }
    // From inside a wall, one may step out to any side.
    const std::array reachable{
        region_at(start + glm::ivec2(1, 0)), region_at(start - glm::ivec2(1, 0)),
        region_at(start + glm::ivec2(0, 1)), region_at(start - glm::ivec2(0, 1))};
    const auto rank_of = [&](glm::ivec2 cell) {
        const glm::ivec2 to_goal = goal - cell;
        const glm::ivec2 to_start = start - cell;
        return std::pair(to_goal.x * to_goal.x + to_goal.y * to_goal.y,
                         to_start.x * to_start.x + to_start.y * to_start.y);
    };
    glm::ivec2 best = start;
    const auto search_row = [&](int y) {
        for (std::uint32_t index = 0; y >= 0 && y < std::ssize(rows_) && index < rows_[y].size();
             ++index) {
            const Run run = rows_[y][index];
            const glm::ivec2 cell(std::clamp(goal.x, run.first, run.end - 1), y);
            if (rank_of(cell) < rank_of(best) &&
                std::ranges::count(reachable, root_of(first_of_row_[y] + index)) > 0) {
                best = cell;
            }
        }
    };
    for (int rows = 0; rows * rows <= rank_of(best).first; ++rows) {
        search_row(goal.y - rows);
        search_row(goal.y + rows);
    }
    return best;
}

}  // namespace xgame
