#pragma once

#include "mesh/path_smoother.hpp"

namespace xgame::detail {

/// Searches the polygons and links of a mesh. It keeps its memory from one search to the next.
class PathSearch {
public:
    explicit PathSearch(Tiles& tiles) : tiles_(tiles), smoother_(tiles) {}

    void add_link(const NavLink& link);
    void remove_link(const NavLink& link);
    [[nodiscard]] std::span<const NavLink> links() const { return links_; }

    /// `max_detour` may lower the filter's.
    void find_path(const Spot& start, const glm::vec3& goal, const NavFilter& filter, NavPath& path,
                   float max_detour = FLT_MAX);
    [[nodiscard]] glm::vec3 random_point(const Spot& center, float radius, xcore::Random& random,
                                         const NavFilter& filter);

private:
    struct Node {
        Spot entry{};
        float cost = FLT_MAX;
        int parent = -1;
        int jump = -1;  // Is the one by which it was entered, if any.
        bool is_closed = false;
    };

    // One direction of a link.
    struct Jump {
        Spot from{};
        Spot to{};
        const NavLink* link = nullptr;
    };

    void begin(const Spot& start);
    [[nodiscard]] int node_of(Polygon polygon);
    void find_jumps(const LoadedTile& tile);
    void expand(int index, const NavFilter& filter);
    void offer(const Spot& entry, float cost, int parent, int jump, const NavFilter& filter);
    [[nodiscard]] std::pair<int, glm::vec3> nearest_to(const glm::vec3& goal) const;
    void build_path(int last, const glm::vec3& end, const NavFilter& filter, NavPath& path);

    Tiles& tiles_;
    PathSmoother smoother_;
    std::vector<NavLink> links_;  // They are sorted, so that their order of adding is forgotten.

    std::uint64_t search_ = 0;
    int tile_count_ = 0;
    Spot target_;
    float least_cost_ = 1.0F;
    std::vector<Node> nodes_;
    std::vector<std::pair<float, int>> open_;
    std::vector<Jump> jumps_;
    std::vector<int> chain_;
    std::vector<dtPolyRef> corridor_;
};

}  // namespace xgame::detail
