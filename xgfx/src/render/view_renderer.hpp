#pragma once

#include "render/occlusion/occlusion_culler.hpp"
#include "render/passes/pass_list.hpp"
#include "render/plan/shadow_receivers.hpp"
#include "render/shading/environment_atlas.hpp"

namespace xgfx::detail {

/// What is behind a `Renderer`. It plans a view, sends what has changed, and runs the passes.
class ViewRenderer {
public:
    ViewRenderer(mingl::Device& device, RenderPasses passes);

    /// Each throws once the device has gone.
    [[nodiscard]] RenderStats draw(const SceneView& scene, const Camera& camera,
                                   const ViewOptions& options, const RendererOptions& quality);
    /// Takes one step of preparing to draw the rows, and returns the share that is done. Rows that
    /// are added anew for each step need `known_draws`, in which it keeps how far it has come.
    [[nodiscard]] float prepare(const SceneView& scene, std::span<const Row> rows,
                                const Camera& camera, const ViewOptions& options,
                                const RendererOptions& quality, std::size_t& known_draws);
    [[nodiscard]] const mingl::RenderTarget& render_target(const SceneView& scene,
                                                           ViewTarget target);

private:
    /// What a rehearsal draws, and how much of that it has found done.
    struct RehearsalPlan {
        Rehearsal step;
        std::span<const Row> rows;
        std::size_t left_out = 0;
    };

    void require_device() const;
    void drop_expired();
    [[nodiscard]] Destination destination_for(const SceneView& scene, const ViewOptions& options);
    /// Brings the light of the sky and the probes up to date, which may take views of its own.
    void update_environment(const SceneView& scene, const ViewKey& view,
                            const RendererOptions& quality);
    RenderStats draw_view(const SceneView& scene, const Destination& destination,
                          const RendererOptions& quality, const std::shared_ptr<ViewState>& state,
                          RehearsalPlan* rehearsal = nullptr);
    [[nodiscard]] View plan(const SceneView& scene, const Destination& destination,
                            const RendererOptions& quality, const std::shared_ptr<ViewState>& state,
                            RehearsalPlan* rehearsal);
    void plan_surroundings(const SceneView& scene, const xcore::Frustum& frustum,
                           const glm::vec3& eye);
    [[nodiscard]] const InstanceSets& instance_sets_of(const SceneView& scene);
    void plan_sun_shadows(const SceneView& scene, const Destination& destination,
                          const RendererOptions& quality, const Camera& camera,
                          const xcore::Frustum& frustum, bool is_rehearsal);

    mingl::Device* device_;
    std::weak_ptr<const void> device_identity_;
    GpuTextures textures_;
    std::unique_ptr<DrawPath> path_;
    ViewStates views_;
    TargetPool pool_{views_};
    PassList passes_;
    const Effects no_effects_;
    std::optional<Prefilter> prefilter_;
    AssetCache<EnvironmentAtlas> environments_;  // Each is by scene.
    AssetCache<LampShadows> lamp_atlases_;
    AssetCache<InstanceSets> instance_sets_;

    // The plan of the view that is being drawn.
    ViewOptions options_;
    ShadowReceivers receivers_;
    ShadowPlan shadows_;
    LampShadows* lamp_shadows_ = nullptr;
    EnvironmentAtlas* environment_ = nullptr;
    xcore::CArray<PlacedProbe> probes_;
    OcclusionCuller occlusion_;
    DrawList list_;
    SurfaceInputs inputs_;
    xcore::CArray<PlacedLight> lights_;
};

}  // namespace xgfx::detail
