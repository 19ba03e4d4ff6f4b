#pragma once

#include <xgame/detail/collision_access.hpp>

#include "collision/convex/cast.hpp"
#include "collision/world/box_tree.hpp"
#include "collision/world/collider_log.hpp"

#include <atomic>

namespace xgame::detail {

/// A convex part of a collider: its shape, or one of its triangles.
struct Primitive {
    const ConvexShape& convex;
    Collider collider;
    std::uint64_t user = 0;
    bool is_height_field =
        false;  ///< It belongs to a height field, and its face normal points out.
};

struct ColliderImpact : Impact {
    Collider collider;
};

/// The inside of a `CollisionWorld`.
class Colliders {
public:
    /// Pass a lambda through `std::cref`, so that nothing is allocated.
    using Visitor = std::function<void(const Primitive&)>;

    Collider add(const Shape& shape, const ColliderOptions& options);
    Collider add(const TriangleMesh& mesh, const ColliderOptions& options);
    Collider add(std::shared_ptr<const xcore::HeightField> field, const ColliderOptions& options);
    void remove(Collider collider);
    void set_transform(Collider collider, const xcore::Transform& transform);
    void teleport(Collider collider, const xcore::Transform& transform);
    void set_layers(Collider collider, std::uint32_t layers);
    /// These are as in `CollisionAccess`.
    void set_motion(Collider collider, const std::optional<xcore::Transform>& from);
    std::uint32_t swap_layers(Collider collider, std::uint32_t layers);
    [[nodiscard]] Surroundings surroundings(const SweptBox& box,
                                            const CollisionFilter& filter) const;

    /// Returns the collider with this user that is nearest to `position`, or null. It scans.
    [[nodiscard]] Collider find(std::uint64_t user, const glm::vec3& position) const;
    /// Orders colliders by user and then by place, which no history of adding and moving changes.
    [[nodiscard]] bool comes_before(Collider first, Collider second) const;

    [[nodiscard]] bool contains(Collider collider) const { return handles_.contains(collider); }
    [[nodiscard]] std::size_t size() const { return handles_.size(); }
    [[nodiscard]] const ColliderOptions& options(Collider collider) const {
        return entries_[handles_.check(collider, "collider")].options;
    }

    /// Visits the primitives that the swept box may meet, as `BoxTree::search` visits boxes. The
    /// primitives of one collider come together.
    void search(const SweptBox& swept, const double& max_time, const CollisionFilter& filter,
                const Visitor& visit) const;
    /// The same for a box that stands still, with the colliders in the order of `comes_before`.
    void search_in_order(const SweptBox& box, const CollisionFilter& filter,
                         const Visitor& visit) const;

    [[nodiscard]] std::optional<ColliderImpact> cast(const ConvexShape& moving,
                                                     const Vector& direction, double max_time,
                                                     const CollisionFilter& filter) const;

    /// Counts the moves of all colliders.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    /// Returns the revision, and ends each collider's current motion. The world has no clock, so
    /// all the moves of a collider between two such calls count as one. Any thread may call it.
    std::uint64_t observe() const;
    /// How far a point fixed to the collider went in its last motion, if that came after `since`.
    [[nodiscard]] Vector travel(Collider collider, std::uint64_t since, const Vector& point) const;
    [[nodiscard]] bool was_teleported(Collider collider, std::uint64_t since) const {
        return entries_[collider.index].teleported_at > since;
    }
    /// Visits the colliders that have moved after `since`, and that may now be in the box, in
    /// order.
    void search_moved(const SweptBox& box, std::uint64_t since, const CollisionFilter& filter,
                      const std::function<void(Collider)>& visit) const;

private:
    friend class ColliderWatch;
    friend struct PhysicsAccess;

    // It has a mesh, a field or else a shape.
    struct Entry {
        ColliderOptions options;
        std::uint32_t leaf = 0;
        ConvexShape convex;
        Shape shape;
        std::shared_ptr<const MeshData> mesh;
        std::shared_ptr<const xcore::HeightField> field;
        Frame to_world;
        Frame to_local;
        xcore::Transform previous;   // Where its last motion began.
        std::uint64_t moved_at = 0;  // These are revisions.
        std::uint64_t teleported_at = 0;
        std::uint64_t changed_at = 0;  // Of `changes_`.

        void place(const xcore::Transform& transform);
        [[nodiscard]] xcore::Aabb bounds(double padding) const;
    };

    void log_change(Collider collider, bool jumps, bool is_new = false);
    Collider insert(Entry entry, const ColliderOptions& options);
    template <typename Visit>
    void search_colliders(const SweptBox& swept, const double& max_time,
                          const CollisionFilter& filter, const Visit& visit) const;
    template <typename Wanted, typename Visit>
    void visit_in_order(const SweptBox& box, const CollisionFilter& filter, const Wanted& wanted,
                        const Visit& visit) const;
    static void search_entry(const Entry& entry, Collider collider, const SweptBox& swept,
                             const double& max_time, const Visitor& visit);

    xcore::HandlePool<ColliderTag> handles_;
    std::vector<Entry> entries_;
    std::vector<std::shared_ptr<ColliderLog>> logs_;  // Each is shared with one watcher.
    BoxTree tree_;
    std::vector<std::uint32_t> fields_;  // Edits change their bounds, so they are not in the tree.
    std::uint64_t revision_ = 0;
    std::uint64_t changes_ = 0;
    mutable std::atomic<std::uint64_t> observed_revision_ = 0;
};

}  // namespace xgame::detail
