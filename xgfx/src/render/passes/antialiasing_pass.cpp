#include "render/passes/post_effect.hpp"

namespace xgfx::detail {
namespace {

/// Smooths the steps of the tone-mapped picture on its way to the destination, and takes the depth
/// along. Dithering comes last, since smoothing would undo it.
class AntialiasingPass final : public RenderPass {
public:
    AntialiasingPass()
        : RenderPass(
              {.name = "Antialiasing", .reads = {"tone-mapped", "depth"}, .writes = {"output"}}) {}

    [[nodiscard]] bool is_wanted(const View& view) const override {
        return view.effects.antialiasing;
    }

    void run(PassContext& context) override {
        PassTarget output = context.open_destination(std::nullopt);
        FullscreenShader& shader = context.view.effects.dithering ? dithered_ : plain_;
        shader.draw(context.device, output.pass,
                    {{"u_color", post::bilinear(context.read("tone-mapped").color())},
                     {"u_depth", unfiltered(context.read("depth").depth())}},
                    post::output_state(context.view));
    }

private:
    FullscreenShader plain_{shader_source("antialiasing.frag.glsl")};
    FullscreenShader dithered_{shader_source("antialiasing.frag.glsl"), {"XE_DITHER"}};
};

}  // namespace

std::unique_ptr<RenderPass> make_antialiasing_pass() {
    return std::make_unique<AntialiasingPass>();
}

}  // namespace xgfx::detail
