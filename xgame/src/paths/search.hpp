#pragma once

#include "paths/cost_map.hpp"

namespace xgame {

/// A* between cells, in eight directions. It keeps its memory, and clears none between searches.
class Search {
public:
    explicit Search(const CostMap& map) : visits_(map.area().area()) {}

    /// Gives the centres of the cells from `start` to `goal`, or else to the nearest one that was
    /// reached, and returns whether that is the goal.
    bool run(const CostMap& map, glm::ivec2 start, glm::ivec2 goal, std::size_t max_cells,
             std::vector<glm::dvec2>& centers);

private:
    struct Visit {
        double cost = 0.0;
        int parent = -1;
        std::uint32_t search = 0;  // The rest is stale unless this is the present one.
    };
    struct Candidate {
        double estimate = 0.0;
        double cost = 0.0;
        int index = 0;
    };

    static bool comes_later(const Candidate& first, const Candidate& second);
    void offer(int index, int parent, double cost, double least_left);
    void expand(const CostMap& map, const Candidate& candidate, glm::ivec2 goal);

    std::vector<Visit> visits_;
    std::vector<Candidate> open_;
    std::uint32_t search_ = 0;
};

}  // namespace xgame
