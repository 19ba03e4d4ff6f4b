#pragma once

#include "collision/world/sweep.hpp"

#include <cstdint>

namespace xgame::detail {

/// A balanced tree of boxes, with one in each leaf. Unlike `xcore::KdTree`, whose large leaves suit
/// culling, it answers small swept queries quickly, and moves a box without allocating.
class BoxTree {
public:
    /// Returns the leaf, which names the box until it is removed.
    std::uint32_t insert(std::uint32_t id, const xcore::Aabb& box);
    void remove(std::uint32_t leaf);
    void move(std::uint32_t leaf, const xcore::Aabb& box);

    [[nodiscard]] const xcore::Aabb& box(std::uint32_t leaf) const { return nodes_[leaf].box; }

    /// Calls `visit(id)` for each box that the swept box meets by `max_time`, roughly in that
    /// order. The visitor may lower the limit, and ends the search by making it negative.
    template <typename Visit>
    void search(const SweptBox& swept, const double& max_time, const Visit& visit) const {
        if (root_ != none && swept.entry(box(root_)) <= max_time) {
            search_below(root_, swept, max_time, visit);
        }
    }

private:
    friend struct PhysicsAccess;

    static constexpr std::uint32_t none = ~0U;

    struct Node {
        xcore::Aabb box;
        std::array<std::uint32_t, 2> children{none, none};  // A leaf has its id in the first.
        std::uint32_t parent = none;                        // In an unused node, the next such.
        int height = 0;
    };

    template <typename Visit>
    void search_below(std::uint32_t index, const SweptBox& swept, const double& max_time,
                      const Visit& visit) const {
        const Node& node = nodes_[index];
        if (node.height == 0) {
            visit(node.children[0]);
            return;
        }
        const std::array times{swept.entry(box(node.children[0])),
                               swept.entry(box(node.children[1]))};
        const std::size_t sooner = times[1] < times[0] ? 1 : 0;
        for (const std::size_t side : {sooner, 1 - sooner}) {
            if (times[side] <= max_time) {
                search_below(node.children[side], swept, max_time, visit);
            }
        }
    }

    std::uint32_t new_node();
    void free_node(std::uint32_t index);
    void join(std::uint32_t parent, std::uint32_t first, std::uint32_t second);
    void replace(std::uint32_t old, std::uint32_t replacement);
    [[nodiscard]] std::uint32_t best_sibling(const xcore::Aabb& added) const;
    void attach(std::uint32_t leaf);
    void detach(std::uint32_t leaf);
    void rotate(std::uint32_t index);
    void refit(std::uint32_t index);

    std::vector<Node> nodes_;
    std::uint32_t root_ = none;
    std::uint32_t first_unused_ = none;
};

}  // namespace xgame::detail
