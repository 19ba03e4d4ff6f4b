#include "render/passes/render_pass.hpp"
#include "render/shading/environment_shading.hpp"

namespace xgfx::detail {
namespace {

/// Opens what the scene is drawn into, and fills it with the background. That is a float target
/// with as many samples as the destination, or else the destination itself.
class ClearPass final : public RenderPass {
public:
    ClearPass() : RenderPass({.name = "Clear", .writes = {"color", "depth", "output"}}) {}

    void run(PassContext& context) override {
        const View& view = context.view;
        const std::optional<glm::vec4> color = background(view, context.device.caps());
        PassTarget target =
            view.is_hdr
                ? context.acquire({view.size, mingl::PixelFormat::rgba16f,
                                   mingl::DepthStorage::texture, context.destination.samples()},
                                  color.value_or(glm::vec4(0.0F)))
                : context.open_destination(color);
        context.write("depth", target);
        context.write("color", std::move(target));
    }

private:
    static std::optional<glm::vec4> background(const View& view, const mingl::Caps& caps) {
        if (!view.options.clear) {
            return std::nullopt;
        }
        const Environment& environment = view.scene.environment();
        glm::vec3 color = glm::clamp(glm::vec3(environment.background) * environment.exposure, 0.0F,
                                     brightest_light);
        if (view.tone_maps_surfaces() && caps.has(mingl::Feature::shaders)) {
            color = tone_curve(color);
        }
        return glm::vec4(color, std::clamp(environment.background.a, 0.0F, 1.0F));
    }
};

}  // namespace

std::unique_ptr<RenderPass> make_clear_pass() {
    return std::make_unique<ClearPass>();
}

}  // namespace xgfx::detail
