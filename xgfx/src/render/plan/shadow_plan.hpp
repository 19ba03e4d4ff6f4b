#pragma once

#include <xgfx/camera.hpp>
#include <xgfx/environment.hpp>

#include <mingl/rect.hpp>

namespace xgfx::detail {

inline constexpr std::size_t max_cascades = 4;
inline constexpr int smallest_shadow_map = 16;

/// A box of the world, seen from the sun, and the part of the map that it has.
struct Cascade {
    /// With these, a point after `ShadowPlan::rotation` goes to -1 to 1 across the box.
    glm::vec3 scale{0.0F};
    glm::vec3 offset{2.0F};
    float texel = 0.0F;  ///< Metres.
    mingl::Rect area{};
    xcore::Frustum frustum{};

    [[nodiscard]] glm::mat4 projection() const;
};

/// Points are relative to the eye, as everywhere in drawing.
struct ShadowPlan {
    int map_size = 0;
    bool cascaded = false;     ///< Whether the map is in quarters, or has one box.
    glm::mat3 rotation{1.0F};  ///< To axes whose Z points at the sun.
    std::array<Cascade, max_cascades> cascades{};
    std::size_t count = 0;  ///< Of those in use, finest first. At 0 there are no shadows.

    /// Takes a cascade's X and Y to UVs: times the last two, plus the first two.
    [[nodiscard]] glm::vec4 place_in_map(const Cascade& cascade) const;
};

struct ShadowRequest {
    const Camera& camera;
    float aspect;
    const Sun& sun;
    xcore::Aabb scene_bounds;
    xcore::Aabb receivers;  ///< Round what must have shadows on it, which may be the whole scene.
    int map_size;
    bool may_cascade;
};

/// Moves each plane outwards by `margin` metres.
[[nodiscard]] inline xcore::Frustum widened(xcore::Frustum frustum, float margin) {
    for (xcore::Plane& plane : frustum.planes) {
        plane.offset += margin;
    }
    return frustum;
}

/// As the camera moves and turns, the boxes keep their size and move by whole texels, so that no
/// shadow's edge crawls.
[[nodiscard]] ShadowPlan plan_shadows(const ShadowRequest& request);

}  // namespace xgfx::detail
