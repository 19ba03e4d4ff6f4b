#pragma once

#include <xcore/containers/radix_sort.hpp>
#include <xcore/detail/swept_box.hpp>

#include <vector>

namespace xcore::detail {

/// A view of triangles that have three indices each.
struct IndexedTriangles {
    std::span<const glm::vec3> positions;
    std::span<const std::uint32_t> indices;

    [[nodiscard]] std::size_t size() const { return indices.size() / 3; }
    [[nodiscard]] std::array<glm::vec3, 3> operator[](std::size_t triangle) const {
        const std::uint32_t* corners = &indices[3 * triangle];
        return {positions[corners[0]], positions[corners[1]], positions[corners[2]]};
    }
};

[[nodiscard]] inline Aabb triangle_bounds(const std::array<glm::vec3, 3>& corners) {
    return {(glm::min)((glm::min)(corners[0], corners[1]), corners[2]),
            (glm::max)((glm::max)(corners[0], corners[1]), corners[2])};
}

/// A tree of boxes over triangles, which it knows only by their numbers. Any number of threads may
/// search it at once.
class TriangleTree {
public:
    TriangleTree() = default;
    /// The positions must be finite, and the indices in range.
    explicit TriangleTree(const IndexedTriangles& triangles);

    /// Builds it anew and keeps its working memory, so that it allocates nothing for no more
    /// triangles than it has had in such a call before.
    void rebuild(const IndexedTriangles& triangles);

    [[nodiscard]] Aabb bounds() const { return nodes_.empty() ? Aabb() : nodes_.front().box; }
    /// The numbers of all triangles, with those that are near each other together.
    [[nodiscard]] std::span<const std::uint32_t> order() const { return order_; }

    /// Calls `visit(triangle)` for the triangles of each leaf whose `measure(box)` is within
    /// `limit`, roughly from the lowest up. A box must not measure less than one around it. The
    /// visitor may lower the limit, and ends the search by making it negative.
    template <typename Measure, typename Number, typename Visit>
    void search(const Measure& measure, const Number& limit, const Visit& visit) const {
        if (!nodes_.empty() && measure(bounds()) <= limit) {
            search_below(nodes_.front(), measure, limit, visit);
        }
    }

private:
    struct Node {
        Aabb box;
        std::uint32_t first =
            0;  // In a leaf, a place in `order_`. Otherwise the first of two nodes.
        std::uint32_t count = 0;  // Of a leaf's triangles. Other nodes have 0.
    };

    template <typename Measure, typename Number, typename Visit>
    void search_below(const Node& node, const Measure& measure, const Number& limit,
                      const Visit& visit) const {
        if (node.count != 0) {
            for (std::uint32_t index = 0; index < node.count && limit >= 0; ++index) {
                visit(order_[node.first + index]);
            }
            return;
        }
        const Node* children = &nodes_[node.first];
        const std::array measures{measure(children[0].box), measure(children[1].box)};
        const std::size_t lower = measures[1] < measures[0] ? 1 : 0;
        for (const std::size_t side : {lower, 1 - lower}) {
            if (measures[side] <= limit) {
                search_below(children[side], measure, limit, visit);
            }
        }
    }

    [[nodiscard]] Node build(const IndexedTriangles& triangles, std::span<SortItem> items);

    std::vector<Node> nodes_;
    std::vector<std::uint32_t> order_;
    std::vector<SortItem> items_;  // These two are only for building.
    std::vector<SortItem> scratch_;
};

/// Calls `visit(triangle, corners)` for each triangle whose box `swept` meets by `max_time`, which
/// the visitor may lower. `tree` is that of the triangles, or null to try each of them.
template <typename Visit>
void sweep(const IndexedTriangles& triangles, const TriangleTree* tree, const SweptBox& swept,
           const double& max_time, const Visit& visit) {
    const auto visit_if_met = [&](std::size_t triangle) {
        const std::array<glm::vec3, 3> corners = triangles[triangle];
        if (swept.entry(triangle_bounds(corners)) <= max_time) {
            visit(triangle, corners);
        }
    };
    if (tree != nullptr) {
        tree->search([&swept](const Aabb& box) { return swept.entry(box); }, max_time,
                     visit_if_met);
        return;
    }
    for (std::size_t triangle = 0; triangle < triangles.size(); ++triangle) {
        visit_if_met(triangle);
    }
}

}  // namespace xcore::detail
