#include "render/passes/render_pass.hpp"

namespace xgfx::detail {
namespace {

/// Draws the faces of lamps that are out of date into the scene's atlas, which keeps the others.
class LampShadowPass final : public RenderPass {
public:
    LampShadowPass() : RenderPass({.name = "Lamp shadows", .tally = Tally::shadows}) {}

    [[nodiscard]] bool is_wanted(const View& view) const override {
        return view.lamp_shadows != nullptr;
    }
    void drop_expired() override { atlases_.drop_expired(); }

    void run(PassContext& context) override {
        const LampShadows& plan = *context.view.lamp_shadows;
        const auto make = [&] {
            return mingl::RenderTarget(context.device, {glm::ivec2(plan.atlas_size()), std::nullopt,
                                                        mingl::DepthStorage::texture});
        };
        mingl::RenderTarget& atlas = atlases_.get(context.view.scene.identity, make);
        if (atlas.size().x != plan.atlas_size()) {
            atlas = make();
        }

        View from_lamp = context.view;
        const Buckets& buckets = from_lamp.list.buckets();
        std::span<const Draw> casters = buckets.lamp_casters;
        for (std::size_t index = 0; index < plan.stale_faces().size(); ++index) {
            const LampFace& face = plan.stale_faces()[index];
            from_lamp.frustum = face.frustum;
            from_lamp.rotation = face.view;
            from_lamp.projection = face.projection;
            mingl::Pass pass(context.device, {std::nullopt, true, face.area, &atlas});
            const std::size_t count = buckets.lamp_caster_counts[index];
            context.path.draw(
                from_lamp,
                {.draws = casters.first(count), .purpose = Purpose::depth, .shadow_bias = 0.0F},
                pass);
            casters = casters.subspan(count);
        }

        context.inputs.uniforms.insert(
            context.inputs.uniforms.end(),
            {{"u_lamp_atlas", compared(atlas.depth())},
             {"u_lamp_texel", 1.0F / static_cast<float>(plan.atlas_size())}});
        context.inputs.lamp_shadows = true;
    }

private:
    AssetCache<mingl::RenderTarget> atlases_;  // By scene.
};

}  // namespace

std::unique_ptr<RenderPass> make_lamp_shadow_pass() {
    return std::make_unique<LampShadowPass>();
}

}  // namespace xgfx::detail
