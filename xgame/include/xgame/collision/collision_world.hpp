#pragma once

#include <xgame/collision/queries.hpp>
#include <xgame/collision/triangle_mesh.hpp>

#include <xcore/containers/handle.hpp>

namespace xcore {
class HeightField;
}

namespace xgame {

namespace detail {
class ColliderWatch;
struct CollisionAccess;
}  // namespace detail

using Collider = xcore::Handle<struct ColliderTag>;

struct ColliderOptions {
    xcore::Transform transform{};
    std::uint32_t layers = 1;  ///< A bit for each layer that it is in.
    std::uint64_t user = 0;    ///< Yours: an id, say. Of two equal hits, the lower one wins.
};

/// Which colliders a query sees.
struct CollisionFilter {
    std::uint32_t layers = ~0U;  ///< Those that are in any of these.
    Collider ignore{};           ///< But not this one, which may be null or stale.
};

struct ColliderHit : Hit {
    Collider collider{};
};

/// Holds colliders and answers questions about them. It moves nothing by itself.
///
/// A null, stale or foreign handle throws, and so does a transform or direction that is not finite
/// or is beyond `max_collision_extent`. The transform of a mesh or height field must also not
/// flatten it. Queries and moves do not allocate. Any number of threads may query while none
/// changes the world or one of its height fields.
class CollisionWorld {
public:
    CollisionWorld();
    CollisionWorld(CollisionWorld&&) noexcept;
    CollisionWorld& operator=(CollisionWorld&&) noexcept;
    ~CollisionWorld();

    Collider add(const Shape& shape, const ColliderOptions& options = {});
    Collider add(const TriangleMesh& mesh, const ColliderOptions& options = {});
    /// Later edits to the field take effect at once. Throws if it is null.
    Collider add(std::shared_ptr<const xcore::HeightField> field,
                 const ColliderOptions& options = {});
    void remove(Collider collider);

    [[nodiscard]] bool contains(Collider collider) const;
    [[nodiscard]] std::size_t size() const;

    [[nodiscard]] xcore::Transform transform(Collider collider) const;
    /// Moves the collider. It carries the characters that stand on it and pushes those in its way,
    /// unless it goes so far in one tick that it must have been teleported.
    void set_transform(Collider collider, const xcore::Transform& transform);
    /// Puts the collider elsewhere without carrying or pushing any character, however near that is.
    void teleport(Collider collider, const xcore::Transform& transform);
    [[nodiscard]] std::uint32_t layers(Collider collider) const;
    /// With 0, no query sees it.
    void set_layers(Collider collider, std::uint32_t layers);
    [[nodiscard]] std::uint64_t user(Collider collider) const;

    /// The nearest hit, as the free functions of these names give it.
    [[nodiscard]] std::optional<ColliderHit> raycast(const xcore::Ray& ray,
                                                     float max_distance = FLT_MAX,
                                                     const CollisionFilter& filter = {}) const;
    [[nodiscard]] std::optional<ColliderHit> shapecast(const Shape& shape,
                                                       const xcore::Transform& transform,
                                                       const glm::vec3& direction,
                                                       float max_distance = FLT_MAX,
                                                       const CollisionFilter& filter = {}) const;

    /// Whether the shape overlaps any collider.
    [[nodiscard]] bool overlaps(const Shape& shape, const xcore::Transform& transform,
                                const CollisionFilter& filter = {}) const;
    /// Replaces what is in `found` by the colliders that the shape overlaps, each once, in the
    /// order of their `user`.
    void find_overlaps(const Shape& shape, const xcore::Transform& transform,
                       std::vector<Collider>& found, const CollisionFilter& filter = {}) const;

private:
    friend class CharacterController;
    friend class detail::ColliderWatch;
    friend struct detail::CollisionAccess;
    friend struct detail::PhysicsAccess;

    [[nodiscard]] detail::Colliders& colliders() const;

    std::unique_ptr<detail::Colliders> colliders_;
};

}  // namespace xgame
