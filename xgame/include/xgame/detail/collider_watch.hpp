#pragma once

#include <xgame/collision/collision_world.hpp>

namespace xgame::detail {

class ColliderLog;

/// Lets navigation read a collision world's geometry and follow its changes. It may be destroyed
/// after the world.
class ColliderWatch {
public:
    struct Facts {
        xcore::Transform transform{};
        std::uint32_t layers = 0;
        xcore::Aabb bounds{};
        const xcore::HeightField* field = nullptr;
    };

    using ShapeVisitor = std::function<void(Collider, const Shape&)>;
    using TriangleVisitor = std::function<void(Collider, const std::array<glm::vec3, 3>&)>;

    explicit ColliderWatch(const CollisionWorld& world) : world_(&world) {}
    ColliderWatch(const ColliderWatch&) = delete;
    ColliderWatch& operator=(const ColliderWatch&) = delete;
    ~ColliderWatch();

    /// Appends the colliders that may have come, changed or gone since the last call. On the first
    /// call, and after another world was assigned to this one, it appends all and returns true.
    bool take_changes(std::vector<Collider>& changed);
    /// Returns nothing if the collider has gone.
    [[nodiscard]] std::optional<Facts> facts(Collider collider) const;
    /// Visits the convex colliders, and the triangles of the others, that may touch the box.
    void search(const xcore::Aabb& box, const CollisionFilter& filter, const ShapeVisitor& shape,
                const TriangleVisitor& triangle) const;

private:
    const CollisionWorld* world_;
    std::shared_ptr<ColliderLog> log_;
};

/// Returns what `triangulate` would for a shape in its place, several times as fast, since it makes
/// no tree and does not seek the fewest triangles.
[[nodiscard]] std::vector<std::array<glm::vec3, 3>> surface_of(const Shape& shape,
                                                               const xcore::Transform& transform,
                                                               double tolerance);

}  // namespace xgame::detail
