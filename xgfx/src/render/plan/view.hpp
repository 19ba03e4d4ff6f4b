#pragma once

#include "render/plan/draw_list.hpp"
#include "render/plan/placed_lights.hpp"
#include "render/plan/rehearsal.hpp"

namespace xgfx::detail {

/// A probe that is in view.
struct PlacedProbe {
    xcore::Sphere reach;
    /// The matrix into its box; half the box's size, and its fade; its eye, and 1 if it gives
    /// diffuse light; its slot in the atlas, and what multiplies that.
    std::array<glm::vec4, 6> texels;
};

/// One picture to draw, as it has been planned. All positions in drawing are relative to the
/// camera's, which keeps them precise far from the origin.
struct View {
    const SceneView& scene;
    const DrawList& list;
    const Camera& camera;
    const ViewOptions& options;  ///< With a transparency that the device has.
    glm::ivec2 size;             ///< In pixels.
    /// Whether it is lit and blended in a float target, and tone-mapped afterwards. If not, each
    /// surface goes straight to the window or the view target.
    bool is_hdr;
    bool is_probe;  ///< Whether it is a picture that a probe takes, which keeps its linear light.
    mingl::Tier tier;
    bool has_instancing;
    const Effects& effects;  ///< The scene's, or none if this view cannot or should not have them.
    /// The same for one camera from frame to frame: a key for what a pass keeps in an `AssetCache`.
    std::weak_ptr<const void> state;
    glm::mat3 axes;  ///< The camera's.
    std::span<const PlacedLight> lights;
    const ShadowPlan& shadows;
    const LampShadows* lamp_shadows;  ///< Null unless the scene has lamps with shadows.
    std::span<const PlacedProbe> probes;
    PixelError allowed;
    Rehearsal* rehearsal;  ///< Null for a view that is shown.

    /// The camera's, or while a shadow map is drawn, the light's. The frustum is in the world.
    xcore::Frustum frustum;
    glm::mat4 rotation;
    glm::mat4 projection;

    /// A row's matrix, turned if it is a billboard.
    [[nodiscard]] xcore::Affine matrix_of(Row row) const;
    /// Whether each surface must apply the tone curve by itself.
    [[nodiscard]] bool tone_maps_surfaces() const {
        return !is_hdr && !is_probe && scene.environment().tone_curve;
    }
};

}  // namespace xgfx::detail
