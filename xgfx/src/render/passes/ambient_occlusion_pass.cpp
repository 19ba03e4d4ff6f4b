#include "render/passes/bilateral_blur.hpp"
#include "render/passes/indirect_light.hpp"

namespace xgfx::detail {
namespace {

/// Finds at half the resolution how much of its surroundings each surface sees, blurs that, and
/// takes the light that is hidden out of the colour. It leaves its correction as "occlusion".
class AmbientOcclusionPass final : public RenderPass {
public:
    AmbientOcclusionPass()
        : RenderPass({.name = "Ambient occlusion",
                      .reads = {"indirect light", "depth"},
                      .writes = {"color", "occlusion"}}) {}

    [[nodiscard]] bool is_wanted(const View& view) const override {
        return view.effects.ambient_occlusion.has_value();
    }

    void run(PassContext& context) override {
        const AmbientOcclusion settings =
            context.view.effects.ambient_occlusion.value_or(AmbientOcclusion());
        const mingl::RenderTarget& scene = context.read("indirect light");
        const mingl::Uniform depth{"u_depth", unfiltered(context.read("depth").depth())};
        const mingl::Uniform projection{"u_projection", context.view.projection};

        PassTarget visibility = blur_.acquire(context);
        horizons_.draw(context.device, visibility.pass,
                       {depth, projection, {"u_radius", settings.radius}});
        blur_.apply(context, visibility, BilateralBlur::Width::block);

        PassTarget correction = LightCorrector::acquire(context);
        correction_.draw(context.device, correction.pass,
                         {depth,
                          projection,
                          {"u_visibility", unfiltered(visibility.pooled->color(0))},
                          {"u_guides", unfiltered(visibility.pooled->color(1))},
                          {"u_color", unfiltered(scene.color(0))},
                          {"u_diffuse", unfiltered(scene.color(1))},
                          {"u_mirrored", unfiltered(scene.color(2))},
                          {"u_reflectance", unfiltered(scene.color(3))},
                          {"u_strength", settings.strength}});
        corrector_.add(context, correction);
        context.write("occlusion", std::move(correction));
    }

private:
    FullscreenShader horizons_{shader_source("occlusion.frag.glsl")};
    BilateralBlur blur_{2};
    FullscreenShader correction_{shader_source("occlusion_correction.frag.glsl")};
    LightCorrector corrector_;
};

}  // namespace

std::unique_ptr<RenderPass> make_ambient_occlusion_pass() {
    return std::make_unique<AmbientOcclusionPass>();
}

}  // namespace xgfx::detail
