// A dynamic bounding volume hierarchy. A new leaf goes beside the node for which it adds the least
// surface area, and tree rotations on the way back to the root keep the boxes small and the depth
// bounded, as in Catto, "Dynamic Bounding Volume Hierarchies" (2019).

#include "collision/world/box_tree.hpp"

#include <algorithm>
#include <cfloat>

namespace xgame::detail {
namespace {

// Siblings may differ this much in height. The slack lets a huge box, such as a floor, stay near
// the root, and still bounds the depth.
constexpr int max_imbalance = 6;

// Half the surface, which goes with the chance of being met.
double cost_of(const xcore::Aabb& box) {
    const Vector size = Vector(box.upper) - Vector(box.lower);
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

double cost_of_both(xcore::Aabb first, const xcore::Aabb& second) {
    first.add(second);
    return cost_of(first);
}

}  // namespace

std::uint32_t BoxTree::insert(std::uint32_t id, const xcore::Aabb& box) {
    const std::uint32_t leaf = new_node();
    nodes_[leaf] = {.box = box, .children = {id, none}};
    attach(leaf);
    return leaf;
}

void BoxTree::remove(std::uint32_t leaf) {
    detach(leaf);
    free_node(leaf);
}

void BoxTree::move(std::uint32_t leaf, const xcore::Aabb& box) {
    detach(leaf);
    nodes_[leaf].box = box;
    attach(leaf);
}

std::uint32_t BoxTree::new_node() {
    if (first_unused_ == none) {
        nodes_.emplace_back();
        return static_cast<std::uint32_t>(nodes_.size() - 1);
    }
    const std::uint32_t index = first_unused_;
    first_unused_ = nodes_[index].parent;
    return index;
}

void BoxTree::free_node(std::uint32_t index) {
    nodes_[index].parent = first_unused_;
    first_unused_ = index;
}

void BoxTree::join(std::uint32_t parent, std::uint32_t first, std::uint32_t second) {
    Node& node = nodes_[parent];
    node.children = {first, second};
    node.box = box(first);
    node.box.add(box(second));
    node.height = 1 + std::max(nodes_[first].height, nodes_[second].height);
    nodes_[first].parent = parent;
    nodes_[second].parent = parent;
}

// Hangs `replacement` where `old` hangs.
void BoxTree::replace(std::uint32_t old, std::uint32_t replacement) {
    const std::uint32_t parent = nodes_[old].parent;
    nodes_[replacement].parent = parent;
    if (parent == none) {
        root_ = replacement;
    } else {
        std::ranges::replace(nodes_[parent].children, old, replacement);
    }
}

// Branch and bound. Going only down the side that grows least would always follow a huge box, such
// as a floor, since that never grows. The budget keeps a move cheap, and more buys little.
std::uint32_t BoxTree::best_sibling(const xcore::Aabb& added) const {
    const double own_cost = cost_of(added);
    std::uint32_t best = none;
    double best_cost = DBL_MAX;
    int budget = 20;
    // `both` is the cost of the node's box with the new one, and `above` is how its ancestors grow.
    const auto visit = [&](const auto& self, std::uint32_t index, double both,
                           double above) -> void {
        const Node& node = nodes_[index];
        if (node.height <= max_imbalance && (best == none || both + above < best_cost)) {
            best = index;
            best_cost = both + above;
        }
        above += both - cost_of(node.box);
        if (node.height == 0 || (best != none && (own_cost + above >= best_cost || --budget < 0))) {
            return;
        }
        const std::array costs{cost_of_both(box(node.children[0]), added),
                               cost_of_both(box(node.children[1]), added)};
        const auto growth = [&](std::size_t side) {
            return costs[side] - cost_of(box(node.children[side]));
        };
        const std::size_t first = growth(1) < growth(0) ? 1 : 0;
        for (const std::size_t side : {first, 1 - first}) {
            self(self, node.children[side], costs[side], above);
        }
    };
    visit(visit, root_, cost_of_both(box(root_), added), 0.0);
    return best;
}

void BoxTree::attach(std::uint32_t leaf) {
    if (root_ == none) {
        root_ = leaf;
        nodes_[leaf].parent = none;
        return;
    }
    const std::uint32_t sibling = best_sibling(box(leaf));
    const std::uint32_t fork = new_node();
    replace(sibling, fork);
    join(fork, sibling, leaf);
    refit(fork);
}

void BoxTree::detach(std::uint32_t leaf) {
    const std::uint32_t fork = nodes_[leaf].parent;
    if (fork == none) {
        root_ = none;
        return;
    }
    const auto [first, second] = nodes_[fork].children;
    const std::uint32_t sibling = first == leaf ? second : first;
    replace(fork, sibling);
    free_node(fork);
    refit(nodes_[sibling].parent);
}

// Swaps the shorter child with a child of the taller one, if that is needed for balance or makes a
// smaller box.
void BoxTree::rotate(std::uint32_t index) {
    const auto height = [this](std::uint32_t node) { return nodes_[node].height; };
    auto [shorter, taller] = nodes_[index].children;
    if (height(shorter) > height(taller)) {
        std::swap(shorter, taller);
    }
    if (height(taller) > 0) {
        auto [stays, rises] = nodes_[taller].children;
        const bool lopsided = height(taller) - height(shorter) > max_imbalance;
        const auto cost = [&, uncle = shorter](std::uint32_t node) {
            return cost_of_both(box(uncle), box(node));
        };
        if (lopsided ? height(stays) > height(rises) : cost(rises) < cost(stays)) {
            std::swap(stays, rises);
        }
        const int new_height = 1 + std::max(height(shorter), height(stays));
        if (lopsided ||
            (cost(stays) < cost_of(box(taller)) && new_height - height(rises) <= max_imbalance)) {
            join(taller, shorter, stays);
            shorter = rises;
        }
    }
    join(index, shorter, taller);
}

void BoxTree::refit(std::uint32_t index) {
    for (; index != none; index = nodes_[index].parent) {
        rotate(index);
    }
}

}  // namespace xgame::detail
