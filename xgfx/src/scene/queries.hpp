#pragma once

// Bounds, triangles and rays. Each takes only what is visible.

#include "scene/scene_view.hpp"

namespace xgfx::detail {

[[nodiscard]] xcore::Aabb subtree_bounds(const SceneView& scene, Row root);
[[nodiscard]] std::vector<Triangle> subtree_triangles(const SceneView& scene, Row root);

[[nodiscard]] std::optional<SceneHit> nearest_hit(const SceneView& scene, const xcore::Ray& ray,
                                                  const RaycastOptions& options);
/// Gives the nearest hit of each node that is not skinned, morphed or a terrain, in no order.
void for_each_rigid_hit(const SceneView& scene, const xcore::Ray& ray,
                        const RaycastOptions& options,
                        const std::function<void(const SceneHit&)>& visit);

}  // namespace xgfx::detail
