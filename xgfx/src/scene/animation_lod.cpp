#include "scene/animation_lod.hpp"

#include <xcore/error.hpp>
#include <xcore/geometry/sphere.hpp>

namespace xgfx::detail {

AnimationLod::AnimationLod(const AnimationFocus& focus)
    : focus_(focus), frustum_(focus.camera.frustum(focus.max_aspect)) {
    if (!(focus.distance > 0.0F) || focus.max_interval < 1) {
        xcore::reject("an animation focus needs a distance and an interval above zero");
    }
}

int AnimationLod::interval(const Hierarchy& hierarchy, Row root,
                           const xcore::Aabb& rest_bounds) const {
    if (rest_bounds.empty()) {
        return 1;  // It is there for what it wears or carries.
    }
    // Twice the size at rest leaves room for limbs, and for a shadow just out of view.
    const xcore::Sphere rest =
        xcore::bounding_sphere(xcore::transform_box(hierarchy.world(root), rest_bounds));
    if (hierarchy.is_concealed(root) ||
        !xcore::overlaps(frustum_, xcore::Sphere{rest.center, 2.0F * rest.radius})) {
        return focus_.max_interval;
    }
    // With an orthographic camera nothing gets smaller with distance.
    const float distance = focus_.camera.projection == Projection::perspective
                               ? glm::distance(rest.center, focus_.camera.position)
                               : focus_.camera.height;
    const float updates = 1.0F + distance / focus_.distance;
    return updates < static_cast<float>(focus_.max_interval) ? static_cast<int>(updates)
                                                             : focus_.max_interval;
}

}  // namespace xgfx::detail
