#pragma once

#include "collision/world/colliders.hpp"
#include "collision/world/mesh_data.hpp"

#include <algorithm>

namespace xgame::detail {

/// As `xcore::overlaps`, with one branch where that has six, since trees make those hard to
/// predict.
[[nodiscard]] inline bool boxes_meet(const xcore::Aabb& first, const xcore::Aabb& second) {
    const float x = std::max(first.lower.x - second.upper.x, second.lower.x - first.upper.x);
    const float y = std::max(first.lower.y - second.upper.y, second.lower.y - first.upper.y);
    const float z = std::max(first.lower.z - second.upper.z, second.lower.z - first.upper.z);
    return std::max(std::max(x, y), z) <= 0.0F;
}

/// The parts of collision's inside that physics reads. It searches the collision world's own trees,
/// so there is no second copy of the level to keep in step.
struct PhysicsAccess {
    using Entry = Colliders::Entry;
    using Form = ConvexShape::Form;

    static Colliders& colliders(const CollisionWorld& world) { return world.colliders(); }
    static auto& logs(Colliders& colliders) { return colliders.logs_; }
    static const Entry& entry(const Colliders& colliders, Collider collider) {
        return colliders.entries_[collider.index];
    }

    template <typename Visit>
    static void each_field(const Colliders& colliders, const Visit& visit) {
        for (const std::uint32_t index : colliders.fields_) {
            visit(colliders.handles_.at(index), colliders.entries_[index]);
        }
    }

    /// Calls `visit(collider, entry)` for at least those colliders that meet the box, whatever
    /// their layers. Which others come, and the order, depend on the tree's history.
    template <typename Visit>
    static void search(const Colliders& colliders, const xcore::Aabb& box, const Visit& visit) {
        const BoxTree& tree = colliders.tree_;
        if (tree.root_ != BoxTree::none && boxes_meet(tree.box(tree.root_), box)) {
            search_below(colliders, tree.root_, box, visit);
        }
        each_field(colliders, visit);
    }

    // It goes breadth first and without branches, so that the CPU can test several nodes at once.
    template <typename Visit>
    static void search_below(const Colliders& colliders, std::uint32_t top, const xcore::Aabb& box,
                             const Visit& visit) {
        const BoxTree::Node* nodes = colliders.tree_.nodes_.data();
        std::array<std::uint32_t, 256> queue;
        std::array<std::uint32_t, 2 * queue.size()> leaves;
        const bool is_leaf = nodes[top].height == 0;
        queue[0] = leaves[0] = top;
        std::size_t queued = is_leaf ? 0 : 1;
        std::size_t found = 1 - queued;
        std::size_t next = 0;
        for (; next < queued && queued + 2 <= queue.size(); ++next) {
            for (const std::uint32_t child : nodes[queue[next]].children) {
                const auto meets = static_cast<std::size_t>(boxes_meet(nodes[child].box, box));
                const auto ends = static_cast<std::size_t>(nodes[child].height == 0);
                queue[queued] = leaves[found] = child;
                queued += meets & (ends ^ 1U);
                found += meets & ends;
            }
        }
        for (const std::uint32_t leaf : std::span(leaves).first(found)) {
            const std::uint32_t index = nodes[leaf].children[0];
            visit(colliders.handles_.at(index), colliders.entries_[index]);
        }
        for (; next < queued; ++next) {
            search_below(colliders, queue[next], box, visit);
        }
    }

    /// Calls `visit(primitive)` for the collider's shape, or its triangles that the box meets.
    template <typename Visit>
    static void search_primitives(const Entry& entry, Collider collider, const SweptBox& swept,
                                  const Visit& visit) {
        Colliders::search_entry(entry, collider, swept, 1.0, std::cref(visit));
    }

    /// The same for a box that stands still, which a mesh can answer sooner.
    template <typename Visit>
    static void search_primitives(const Entry& entry, Collider collider, const xcore::Aabb& box,
                                  const Visit& visit) {
        const SweptBox still(box.center(), box.half_size(), Vector(0.0));
        if (!entry.mesh) {
            search_primitives(entry, collider, still, visit);
            return;
        }
        const auto [lower, upper] =
            still.transformed(entry.to_local.axes, entry.to_local.origin).corners(0.0);
        const xcore::Aabb local{lower, upper};
        const xcore::detail::IndexedTriangles triangles{entry.mesh->positions, entry.mesh->indices};
        const auto measure = [&](const xcore::Aabb& node) {
            return boxes_meet(node, local) ? 0 : 1;
        };
        entry.mesh->tree.search(measure, 0, [&](std::size_t triangle) {
            const std::array<glm::vec3, 3> corners = triangles[triangle];
            if (boxes_meet(xcore::detail::triangle_bounds(corners), local)) {
                const Frame& frame = entry.to_world;
                visit(Primitive{ConvexShape(frame.point(corners[0]), frame.point(corners[1]),
                                            frame.point(corners[2])),
                                collider});
            }
        });
    }

    static ShapeKind kind(const Shape& shape) { return shape.kind_; }
    static Vector half_size(const Shape& shape) { return shape.half_size_; }
    static double radius(const Shape& shape) { return shape.radius_; }

    static Form form(const ConvexShape& convex) { return convex.form_; }
    static ShapeKind kind(const ConvexShape& convex) { return convex.kind_; }
    static Vector half_size(const ConvexShape& convex) { return convex.half_size_; }
    static bool has_round_core(const ConvexShape& convex) { return convex.local_radius_ > 0.0F; }
    static const glm::dmat3& axes(const ConvexShape& convex) { return convex.axes_; }
    static const Vector& origin(const ConvexShape& convex) { return convex.origin_; }
};

}  // namespace xgame::detail
