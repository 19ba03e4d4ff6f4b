#pragma once

#include "scene/scene_view.hpp"

namespace xgfx::detail {

class OcclusionCuller;

[[nodiscard]] inline bool casts_shadows(const LightDesc& light) {
    return light.shadows && light.kind != LightKind::directional;
}

struct PlacedLight {
    LightDesc desc;
    glm::vec3 position;  ///< Relative to the eye.
    glm::vec3 axis;      ///< The way that it shines.
    Row row;
    std::uint64_t serial;  ///< No other lamp of the scene ever has the same.
    bool hidden = false;   ///< Whether all that it reaches is behind occluders.

    [[nodiscard]] bool has_shadows() const { return casts_shadows(desc); }
    /// As lighting.glsl reads it, without shadows.
    [[nodiscard]] std::array<glm::vec4, 3> texels() const;
    /// The share of its intensity that reaches so far.
    [[nodiscard]] float falloff(float distance) const;
};

/// The visible lights that may reach what is in the frustum.
void place_lights(const SceneView& scene, const xcore::Frustum& frustum, const glm::vec3& eye,
                  xcore::CArray<PlacedLight>& lights);

/// Sets `hidden` for each of the lights.
void find_hidden_lights(const OcclusionCuller& occlusion, std::span<PlacedLight> lights);

/// How many light a node on the old tiers.
inline constexpr std::size_t max_near_lights = 4;
/// Rising by address, and then null.
using NearLights = std::array<const PlacedLight*, max_near_lights>;

/// Those that shine most on a box that is relative to the eye.
[[nodiscard]] NearLights lights_near(std::span<const PlacedLight> lights, const xcore::Aabb& box);

}  // namespace xgfx::detail
