#pragma once

#include "render/shading/prefilter.hpp"

namespace xgfx::detail {

/// The light of one scene's sky and probes on the GPU. It needs float targets.
class EnvironmentAtlas {
public:
    /// Draws what the camera sees of some layers into a face of a cube.
    using Photograph =
        std::function<void(const Camera&, Layers, const mingl::RenderTarget&, int face)>;

    [[nodiscard]] static bool is_needed(const SceneView& scene);

    /// Filters the sky if it has changed, and the probes in the frustum that are new, moved or set.
    /// `photograph` may call `place_probes` and `add_to`.
    void update(mingl::Device& device, Prefilter& prefilter, const SceneView& scene,
                const xcore::Frustum& frustum, const glm::vec3& eye, const Photograph& photograph);

    /// Gives those that are in the frustum and have a slot, the smallest first.
    void place_probes(const SceneView& scene, const xcore::Frustum& frustum, const glm::vec3& eye,
                      xcore::CArray<PlacedProbe>& placed) const;
    void add_to(const SceneView& scene, SurfaceInputs& inputs) const;

private:
    struct Slot {
        EnvironmentSlot place;
        Row row = none;
        std::uint64_t revision = 0;  ///< The probe's. It is 0 while the slot is free.
        xcore::Affine world{};
        float gain = 0.0F;  ///< Undoes the exposure of its picture. It is 0 until there is one.
        std::uint64_t seen_at = 0;
    };
    struct Candidate {
        Row row;
        float distance;
    };

    [[nodiscard]] const mingl::RenderTarget& make_room(mingl::Device& device, bool for_probes);
    void update_sky(Prefilter& prefilter, const SceneView& scene, const mingl::RenderTarget& atlas);
    void assign_slots(const SceneView& scene, const xcore::Frustum& frustum, const glm::vec3& eye);

    std::optional<mingl::RenderTarget> atlas_;
    int largest_slot_ = 0;
    EnvironmentSlot sky_;
    std::optional<mingl::Image>
        sky_image_;  // That which the slot has. It is null for the gradient.
    std::vector<Slot> slots_;
    xcore::CArray<Candidate> candidates_;
    std::uint64_t updates_ = 0;
};

}  // namespace xgfx::detail
