#include "paths/search.hpp"

#include <algorithm>
#include <array>
#include <tuple>

namespace xgame {
namespace {

// The square root of 2 in so few bits that sums of it are exact. Equally long ways then tie, and
// the search follows one of them across open ground rather than all.
constexpr double diagonal = 1482910.0 / 1048576.0;

constexpr std::array<std::array<int, 2>, 8> steps{
    {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}};

double least_cost(glm::ivec2 from, glm::ivec2 to) {
    const glm::ivec2 span = glm::abs(to - from);
    return std::abs(span.x - span.y) + diagonal * std::min(span.x, span.y);
}

int squared_distance(glm::ivec2 from, glm::ivec2 to) {
    const glm::ivec2 span = to - from;
    return span.x * span.x + span.y * span.y;
}

}  // namespace

// A total order, so that every standard library finds the same path.
bool Search::comes_later(const Candidate& first, const Candidate& second) {
    return std::tie(first.estimate, second.cost, first.index) >
           std::tie(second.estimate, first.cost, second.index);
}

void Search::offer(int index, int parent, double cost, double least_left) {
    Visit& visit = visits_[index];
    if (visit.search != search_ || cost < visit.cost) {
        visit = {cost, parent, search_};
        open_.push_back({cost + least_left, cost, index});
        std::push_heap(open_.begin(), open_.end(), comes_later);
    }
}

void Search::expand(const CostMap& map, const Candidate& candidate, glm::ivec2 goal) {
    const glm::ivec2 cell = map.cell_of(candidate.index);
    const double toll = map.toll(cell);
    for (const auto& [along_x, along_y] : steps) {
        const glm::ivec2 next = cell + glm::ivec2(along_x, along_y);
        const bool slants = along_x != 0 && along_y != 0;
        if (map.is_open(next) &&
            (!slants || (map.is_open({next.x, cell.y}) && map.is_open({cell.x, next.y})))) {
            const double step = (toll + map.at(next)) / 2.0 * (slants ? diagonal : 1.0);
            offer(map.index_of(next), candidate.index, candidate.cost + step,
                  least_cost(next, goal));
        }
    }
}

bool Search::run(const CostMap& map, glm::ivec2 start, glm::ivec2 goal, std::size_t max_cells,
                 std::vector<glm::dvec2>& centers) {
    if (search_ == UINT32_MAX) {
        visits_.assign(map.area().area(), {});
        search_ = 0;
    }
    ++search_;
    open_.clear();
    offer(map.index_of(start), -1, 0.0, 0.0);

    glm::ivec2 nearest = start;
    while (!open_.empty() && nearest != goal && max_cells > 0) {
        std::pop_heap(open_.begin(), open_.end(), comes_later);
        const Candidate candidate = open_.back();
        open_.pop_back();
        if (candidate.cost > visits_[candidate.index].cost) {
            continue;  // A cheaper way to it has been found since.
        }
        const glm::ivec2 cell = map.cell_of(candidate.index);
        if (squared_distance(cell, goal) < squared_distance(nearest, goal)) {
            nearest = cell;
        }
        expand(map, candidate, goal);
        --max_cells;
    }

    centers.clear();
    for (int index = map.index_of(nearest); index >= 0; index = visits_[index].parent) {
        centers.push_back(glm::dvec2(map.cell_of(index)) + 0.5);
    }
    std::reverse(centers.begin(), centers.end());
    return nearest == goal;
}

}  // namespace xgame
