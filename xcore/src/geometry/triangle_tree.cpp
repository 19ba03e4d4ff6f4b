// A linear bounding volume hierarchy, as in Lauterbach and others, "Fast BVH Construction on GPUs"
// (2009). The triangles are sorted by the Morton codes of their centres, and each node is split
// where the highest bit that differs among its codes changes. Triangles that share one code get new
// codes on a grid that spans only them, so a small, fine part of a large mesh is as well off.

#include <xcore/detail/triangle_tree.hpp>

#include <algorithm>
#include <bit>

namespace xcore::detail {
namespace {

constexpr std::size_t triangles_in_leaf = 4;

// Puts two zeros between each two of ten bits.
std::uint32_t spread_bits(std::uint32_t bits) {
    bits = (bits | bits << 16U) & 0x0300'00FFU;
    bits = (bits | bits << 8U) & 0x0300'F00FU;
    bits = (bits | bits << 4U) & 0x030C'30C3U;
    return (bits | bits << 2U) & 0x0924'9249U;
}

// Each item's value is a triangle. The grid's cells are cubes, 1,024 along its longest side.
void sort_by_morton_code(const IndexedTriangles& triangles, std::span<SortItem> items,
                         std::span<SortItem> scratch) {
    const auto center_of = [&triangles](const SortItem& item) {
        return triangle_bounds(triangles[item.value]).center();
    };
    Aabb centers;
    for (const SortItem& item : items) {
        centers.add(center_of(item));
    }
    const glm::dvec3 corner = centers.lower;
    const glm::dvec3 size = glm::dvec3(centers.upper) - corner;
    const double scale = 1023.5 / std::max({size.x, size.y, size.z, 1e-99});
    for (SortItem& item : items) {
        const glm::uvec3 cell = glm::ivec3((glm::dvec3(center_of(item)) - corner) * scale);
        item.key = spread_bits(cell.x) | spread_bits(cell.y) << 1U | spread_bits(cell.z) << 2U;
    }
    if (items.size() > 128) {
        radix_sort(items, scratch);
    } else {
        std::ranges::sort(items, {}, [](SortItem item) { return std::pair(item.key, item.value); });
    }
}

// How many of the sorted items go to the first child.
std::size_t morton_split(std::span<const SortItem> items) {
    const std::uint32_t bit = std::bit_floor(items.front().key ^ items.back().key);
    if (bit == 0) {
        return items.size() / 2;
    }
    const auto is_before = [bit](const SortItem& item) { return (item.key & bit) == 0; };
    return static_cast<std::size_t>(std::ranges::partition_point(items, is_before) - items.begin());
}

}  // namespace

TriangleTree::TriangleTree(const IndexedTriangles& triangles) {
    rebuild(triangles);
    items_ = std::vector<SortItem>();
    scratch_ = std::vector<SortItem>();
    nodes_.shrink_to_fit();
}

void TriangleTree::rebuild(const IndexedTriangles& triangles) {
    const std::size_t count = triangles.size();
    nodes_.clear();
    order_.clear();
    nodes_.reserve(2 * count);
    order_.reserve(count);
    items_.resize(count);
    scratch_.resize(count);
    for (std::uint32_t triangle = 0; triangle < count; ++triangle) {
        items_[triangle] = {0, triangle};
    }
    if (count > 0) {
        nodes_.emplace_back();
        const Node root = build(triangles, items_);
        nodes_.front() = root;
    }
}

TriangleTree::Node TriangleTree::build(const IndexedTriangles& triangles,
                                       std::span<SortItem> items) {
    if (items.size() <= triangles_in_leaf) {
        Node leaf{{},
                  static_cast<std::uint32_t>(order_.size()),
                  static_cast<std::uint32_t>(items.size())};
        for (const SortItem& item : items) {
            leaf.box.add(triangle_bounds(triangles[item.value]));
            order_.push_back(item.value);
        }
        return leaf;
    }
    if (items.front().key == items.back().key) {
        sort_by_morton_code(triangles, items, scratch_);
    }
    const std::size_t split = morton_split(items);
    Node fork{.box = {}, .first = static_cast<std::uint32_t>(nodes_.size())};
    nodes_.emplace_back();
    nodes_.emplace_back();
    for (const std::uint32_t side : {0U, 1U}) {
        const Node child = build(triangles, side == 0 ? items.first(split) : items.subspan(split));
        nodes_[fork.first + side] = child;
        fork.box.add(child.box);
    }
    return fork;
}

}  // namespace xcore::detail
