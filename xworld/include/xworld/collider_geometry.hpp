#pragma once

#include <xgame/collision/triangle_mesh.hpp>
#include <xgame/object.hpp>

#include <xcore/geometry/transform.hpp>

#include <optional>

namespace xworld {

class World;

/// What a `Collider` component comes to: a convex shape or a mesh.
struct ColliderGeometry {
    xgame::Shape shape{};                       ///< It counts if there is no mesh.
    std::optional<xgame::TriangleMesh> mesh{};  ///< The instances of a model share it.
    xcore::Transform local{};                   ///< Its offset and scale within the object.
};

/// Returns the geometry of the object's `Collider`, and waits for its model if need be. It is empty
/// if there is no such component, or the model has no triangles. With `convex`, a mesh is replaced
/// by its hull. `World::collider_of` gives a new handle whenever the geometry has changed.
[[nodiscard]] std::optional<ColliderGeometry> collider_geometry(World& world, xgame::Object object,
                                                                bool convex = false);

/// Returns `child`, which is relative to `parent`, in the space that `parent` is in. Shear is lost.
[[nodiscard]] xcore::Transform combine(const xcore::Transform& parent,
                                       const xcore::Transform& child);

}  // namespace xworld
