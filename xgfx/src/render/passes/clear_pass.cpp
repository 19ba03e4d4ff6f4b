#include "render/passes/indirect_light.hpp"
#include "render/plan/mirrored_billboards.hpp"
#include "render/shading/environment_shading.hpp"

namespace xgfx::detail {
namespace {

/// Opens what the scene is drawn into, and fills it with the background. That is a float target
/// with as many samples as the destination, or else the destination itself.
class ClearPass final : public RenderPass {
public:
    ClearPass()
        : RenderPass({.name = "Clear", .writes = {"color", "depth", "indirect light", "output"}}) {}

    void run(PassContext& context) override {
        const View& view = context.view;
        const std::optional<glm::vec4> color = background(view, context.device.caps());
        PassTarget target = view.is_hdr
                                ? open_float_target(context, color.value_or(glm::vec4(0.0F)))
                                : context.open_destination(color);
        context.write("depth", target);
        context.write("color", std::move(target));
    }

private:
    PassTarget open_float_target(PassContext& context, const glm::vec4& color) {
        constexpr mingl::PixelFormat format = mingl::PixelFormat::rgba16f;
        const View& view = context.view;
        mingl::RenderTargetDesc desc{view.size, format, mingl::DepthStorage::texture,
                                     context.destination.samples()};
        const bool is_corrected = view.effects.ambient_occlusion || view.effects.reflections ||
                                  has_reflection_billboards(view);
        if (!is_corrected || !context.device.caps().has(mingl::Feature::multiple_targets)) {
            return context.acquire(desc, color);
        }
        desc.extra_colors = {format, format, format};
        PassTarget target = context.acquire(desc, color);
        clear_indirect_light_.draw(context.device, target.pass, {});
        context.write("indirect light", target);
        const float exposure = std::max(view.scene.environment().exposure, FLT_MIN);
        context.inputs.uniforms.insert(context.inputs.uniforms.end(),
                                       {{"u_world_to_view", glm::mat3(view.rotation)},
                                        {"u_inverse_exposure", 1.0F / exposure}});
        return target;
    }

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

    FullscreenShader clear_indirect_light_{shader_source("indirect_clear.frag.glsl")};
};

}  // namespace

std::unique_ptr<RenderPass> make_clear_pass() {
    return std::make_unique<ClearPass>();
}

}  // namespace xgfx::detail
