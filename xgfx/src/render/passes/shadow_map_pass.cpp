#include "render/passes/render_pass.hpp"

namespace xgfx::detail {
namespace {

// Over the texels that filtering reads, a caster must not rise above itself.
constexpr float shadow_bias_in_texels = 2.5F;

/// Draws the depth of the casters as the sun sees them, a cascade to each part of the map.
class ShadowMapPass final : public RenderPass {
public:
    ShadowMapPass()
        : RenderPass({.name = "Shadow map", .writes = {"shadow map"}, .tally = Tally::shadows}) {}

    [[nodiscard]] bool is_wanted(const View& view) const override { return view.shadows.count > 0; }

    void run(PassContext& context) override {
        const ShadowPlan& shadows = context.view.shadows;
        PassTarget map = context.acquire(
            {glm::ivec2(shadows.map_size), std::nullopt, mingl::DepthStorage::texture});
        View from_sun = context.view;
        from_sun.rotation = glm::mat4(shadows.rotation);
        for (std::size_t index = 0; index < shadows.count; ++index) {
            const Cascade& cascade = shadows.cascades.at(index);
            from_sun.frustum = cascade.frustum;
            from_sun.projection = cascade.projection();
            mingl::Pass pass(context.destination.device,
                             {std::nullopt, false, cascade.area, map.pooled.get()});
            context.path.draw(from_sun,
                              {.draws = from_sun.list.buckets().casters.at(index),
                               .purpose = Purpose::depth,
                               .shadow_bias = shadow_bias_in_texels},
                              pass);
        }
        context.write("shadow map", std::move(map));
    }
};

}  // namespace

std::unique_ptr<RenderPass> make_shadow_map_pass() {
    return std::make_unique<ShadowMapPass>();
}

}  // namespace xgfx::detail
