#include "render/passes/post_effect.hpp"

namespace xgfx::detail {
namespace {

/// Takes a view from its float target to the destination: through colour grading, the tone curve
/// and, in mingl, the sRGB curve. The depth goes along, for what the overlay or the game draws
/// afterwards. If antialiasing is to follow, the picture goes to "tone-mapped" instead.
class ToneMapPass final : public RenderPass {
public:
    ToneMapPass()
        : RenderPass({.name = "Tone map",
                      .reads = {"color", "depth"},
                      .writes = {"output", "tone-mapped"},
                      .needs = {mingl::Feature::float_targets}}) {}

    void run(PassContext& context) override {
        const View& view = context.view;
        const ColorGrading grading = view.effects.color_grading.value_or(ColorGrading());
        const mingl::Texture* table =
            context.textures.data_map(view, {.image = grading.lookup_table}).texture;
        const bool is_last = !view.effects.antialiasing;

        PassTarget target = is_last ? context.open_destination(std::nullopt)
                                    : context.acquire(post::light_target(view.size));
        shader_for(view).draw(
            context.device, target.pass,
            {{"u_color", unfiltered(context.read("color").color())},
             {"u_depth", unfiltered(context.read("depth").depth())},
             {"u_filter", grading.filter},
             {"u_contrast", grading.contrast},
             {"u_saturation", grading.saturation},
             {"u_lift", grading.lift},
             {"u_gamma", grading.gamma},
             {"u_gain", grading.gain},
             {"u_table", table != nullptr ? post::bilinear(*table) : mingl::Sampled()}},
            is_last ? post::output_state(view) : FullscreenShader::overwrite);
        if (!is_last) {
            context.write("tone-mapped", target);
        }
    }

private:
    /// Returns a shader that has only the steps which the view needs.
    FullscreenShader& shader_for(const View& view) {
        const Effects& effects = view.effects;
        const std::array<std::pair<bool, const char*>, 7> steps{
            {{!effects.tone_curve && view.scene.environment().tone_curve, "XE_TONE_CURVE"},
             {effects.tone_curve == ToneCurve::neutral, "XE_NEUTRAL"},
             {effects.tone_curve == ToneCurve::filmic, "XE_FILMIC"},
             {effects.color_grading.has_value(), "XE_GRADING"},
             {effects.color_grading && effects.color_grading->lookup_table, "XE_TABLE"},
             {effects.dithering && !effects.antialiasing, "XE_DITHER"},
             {!effects.antialiasing, "XE_DEPTH"}}};
        unsigned key = 0;
        for (const auto& [is_needed, define] : steps) {
            key = 2 * key + (is_needed ? 1U : 0U);
        }
        auto found = shaders_.find(key);
        if (found == shaders_.end()) {
            std::vector<std::string> defines;
            for (const auto& [is_needed, define] : steps) {
                if (is_needed) {
                    defines.emplace_back(define);
                }
            }
            found = shaders_.try_emplace(key, shader_source("tone_map.frag.glsl"), defines).first;
        }
        return found->second;
    }

    std::map<unsigned, FullscreenShader> shaders_;
};

}  // namespace

std::unique_ptr<RenderPass> make_tone_map_pass() {
    return std::make_unique<ToneMapPass>();
}

}  // namespace xgfx::detail
