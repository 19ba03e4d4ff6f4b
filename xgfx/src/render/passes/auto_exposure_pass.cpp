#include "render/passes/post_effect.hpp"

namespace xgfx::detail {
namespace {

/// Brings the picture's geometric mean luminance to a target (Reinhard and others, "Photographic
/// Tone Reproduction for Digital Images", 2002). The gain nears its goal exponentially, so the
/// frame rate makes no difference. It stays in a texture of one texel, and is never read back.
class AutoExposurePass final : public RenderPass {
public:
    AutoExposurePass()
        : RenderPass({.name = "Auto exposure", .reads = {"color"}, .writes = {"color"}}) {}

    [[nodiscard]] bool is_wanted(const View& view) const override {
        return view.effects.auto_exposure.has_value();
    }

    void run(PassContext& context) override {
        const View& view = context.view;
        const AutoExposure exposure = view.effects.auto_exposure.value_or(AutoExposure());
        const mingl::Uniform color{"u_color", unfiltered(context.read("color").color())};
        const mingl::Uniform stops{
            "u_stops", glm::log2(glm::vec3(exposure.min_gain, exposure.max_gain, exposure.target))};

        PassTarget zones = context.acquire(post::light_target({16, 16}));
        meter_.draw(context.device, zones.pass, {color, stops});

        mingl::Device& device = context.destination.device;
        History& history = histories_.get(
            view.state, [&device] { return History{one_texel(device), one_texel(device)}; });
        std::swap(history.gain, history.previous);
        // A scene's clock may run backwards.
        const double elapsed =
            std::abs(view.scene.seconds - std::exchange(history.seconds, view.scene.seconds));
        const auto progress = [elapsed](float seconds) {
            return seconds > 0.0F ? static_cast<float>(-std::expm1(-elapsed / seconds)) : 1.0F;
        };
        mingl::Pass adapting(device, {.target = &history.gain});
        adapt_.draw(context.device, adapting,
                    {stops,
                     {"u_zones", unfiltered(zones.pooled->color())},
                     {"u_gain", unfiltered(history.previous.color())},
                     {"u_progress", glm::vec2(progress(exposure.darken_seconds),
                                              progress(exposure.brighten_seconds))}});

        PassTarget result = context.acquire(post::light_target(view.size));
        expose_.draw(context.device, result.pass,
                     {color, {"u_gain", unfiltered(history.gain.color())}});
        context.write("color", result);
    }

    void drop_expired() override { histories_.drop_expired(); }

private:
    struct History {
        mingl::RenderTarget gain;
        mingl::RenderTarget previous;
        /// A new camera has had for ever to adapt.
        double seconds = -std::numeric_limits<double>::infinity();
    };

    static mingl::RenderTarget one_texel(mingl::Device& device) {
        mingl::RenderTarget target(device, post::light_target({1, 1}));
        const mingl::Pass clearing(device, {.target = &target});
        return target;
    }

    AssetCache<History> histories_;
    FullscreenShader meter_{shader_source("auto_exposure.frag.glsl"), {"XE_METER"}};
    FullscreenShader adapt_{shader_source("auto_exposure.frag.glsl"), {"XE_ADAPT"}};
    FullscreenShader expose_{shader_source("auto_exposure.frag.glsl"), {"XE_EXPOSE"}};
};

}  // namespace

std::unique_ptr<RenderPass> make_auto_exposure_pass() {
    return std::make_unique<AutoExposurePass>();
}

}  // namespace xgfx::detail
