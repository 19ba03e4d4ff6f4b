#include "render/passes/render_pass.hpp"
#include "render/shading/fullscreen_shader.hpp"
#include "render/shading/shader_sources.hpp"

namespace xgfx::detail {
namespace {

/// Takes a view from its float target to the destination: through the tone curve and, in mingl, the
/// sRGB curve. The depth goes along, for what the overlay or the game draws afterwards.
class ToneMapPass final : public RenderPass {
public:
    ToneMapPass()
        : RenderPass({.name = "Tone map",
                      .reads = {"color", "depth"},
                      .writes = {"output"},
                      .needs = {mingl::Feature::float_targets}}) {}

    void run(PassContext& context) override {
        const View& view = context.view;
        PassTarget output = context.open_destination(std::nullopt);
        shader_.draw(
            context.device, output.pass,
            {{"u_color", unfiltered(context.read("color").color())},
             {"u_depth", unfiltered(context.read("depth").depth())},
             {"u_tone_curve", view.scene.environment().tone_curve ? 1 : 0}},
            {.depth_test = mingl::DepthTest::off,
             .blend = view.options.clear ? mingl::Blend::off : mingl::Blend::premultiplied});
    }

private:
    FullscreenShader shader_{shader_source("tone_map.frag.glsl")};
};

}  // namespace

std::unique_ptr<RenderPass> make_tone_map_pass() {
    return std::make_unique<ToneMapPass>();
}

}  // namespace xgfx::detail
