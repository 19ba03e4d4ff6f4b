#pragma once

#include "collision/world/colliders.hpp"

namespace xgame::detail {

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

    /// Calls `visit(collider, entry)` for at least those colliders that the box meets on its way,
    /// whatever their layers. Which others come, and the order, depend on the tree's history.
    template <typename Visit>
    static void search(const Colliders& colliders, const SweptBox& swept, const Visit& visit) {
        colliders.tree_.search(swept, 1.0, [&](std::uint32_t index) {
            visit(colliders.handles_.at(index), colliders.entries_[index]);
        });
        each_field(colliders, visit);
    }

    /// Calls `visit(primitive)` for the collider's shape, or its triangles that the box meets.
    template <typename Visit>
    static void search_primitives(const Entry& entry, Collider collider, const SweptBox& swept,
                                  const Visit& visit) {
        Colliders::search_entry(entry, collider, swept, 1.0, std::cref(visit));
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
