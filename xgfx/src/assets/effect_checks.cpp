#include "assets/effect_checks.hpp"

#include <xcore/error.hpp>

namespace xgfx::detail {
namespace {

/// Checks the members of one effect, and names them as a game's code does.
struct EffectMembers {
    std::string_view type;

    void within(std::string_view name, float value, float lowest, float highest) const {
        if (!(value >= lowest && value <= highest)) {
            xcore::reject(type, "::", name, " is ", value, ", not from ", lowest, " to ", highest);
        }
    }
    void within(std::string_view name, const glm::vec3& color, float lowest, float highest) const {
        for (const float channel : {color.r, color.g, color.b}) {
            within(name, channel, lowest, highest);
        }
    }
};

void check_bloom(const Bloom& bloom) {
    const EffectMembers members{"Bloom"};
    members.within("strength", bloom.strength, 0.0F, 1.0F);
    members.within("radius", bloom.radius, 0.01F, 1.0F);
    members.within("threshold", bloom.threshold, 0.0F, 1e6F);
    members.within("limit", bloom.limit, 0.0F, 1e6F);
}

void check_auto_exposure(const AutoExposure& exposure) {
    const EffectMembers members{"AutoExposure"};
    members.within("target", exposure.target, 1e-6F, 1e6F);
    members.within("min_gain", exposure.min_gain, 1e-6F, 1e6F);
    members.within("max_gain", exposure.max_gain, exposure.min_gain, 1e6F);
    members.within("brighten_seconds", exposure.brighten_seconds, 0.0F, 1e6F);
    members.within("darken_seconds", exposure.darken_seconds, 0.0F, 1e6F);
}

void check_depth_of_field(const DepthOfField& lens) {
    const EffectMembers members{"DepthOfField"};
    members.within("focus_distance", lens.focus_distance, 1e-6F, 1e12F);
    members.within("aperture", lens.aperture, 0.0F, 1e6F);
    members.within("max_blur", lens.max_blur, 0.0F, 0.25F);
}

void check_color_grading(const ColorGrading& grading) {
    const EffectMembers members{"ColorGrading"};
    members.within("filter", grading.filter, 0.0F, 1000.0F);
    members.within("contrast", grading.contrast, 0.1F, 4.0F);
    members.within("saturation", grading.saturation, 0.0F, 4.0F);
    members.within("lift", grading.lift, -1.0F, 1.0F);
    members.within("gamma", grading.gamma, 0.1F, 10.0F);
    members.within("gain", grading.gain, 0.0F, 10.0F);
    if (grading.lookup_table) {
        const glm::ivec2 size = grading.lookup_table.size();
        if (size.y < 2 || size.x != size.y * size.y) {
            xcore::reject("ColorGrading::lookup_table has ", size.x, " x ", size.y,
                          " pixels; it must be a row of N squares of N x N, such as 256 x 16");
        }
    }
}

void check_fullscreen_pass(const FullscreenPass& pass) {
    if (pass.source.empty()) {
        xcore::reject("FullscreenPass::source is empty");
    }
    if (pass.parameters.size() > FullscreenPass::max_parameters) {
        xcore::reject("FullscreenPass::parameters has ", pass.parameters.size(),
                      " values; the most is ", FullscreenPass::max_parameters);
    }
    for (const glm::vec4& parameter : pass.parameters) {
        if (!xcore::is_finite(parameter)) {
            xcore::reject("FullscreenPass::parameters has a value that is not finite");
        }
    }
    if (pass.image.is_cube()) {
        xcore::reject("FullscreenPass::image is a cube map, where a flat image belongs");
    }
}

}  // namespace

void check(const Effects& effects) {
    check(effects.ambient_occlusion.value_or(AmbientOcclusion()));
    check(effects.reflections.value_or(Reflections()));
    check(effects.motion_blur.value_or(MotionBlur()));
    check_auto_exposure(effects.auto_exposure.value_or(AutoExposure()));
    check_depth_of_field(effects.depth_of_field.value_or(DepthOfField()));
    check_bloom(effects.bloom.value_or(Bloom()));
    check_color_grading(effects.color_grading.value_or(ColorGrading()));
    for (const FullscreenPass& pass : effects.passes) {
        check_fullscreen_pass(pass);
    }
    if (const ToneCurve curve = effects.tone_curve.value_or(ToneCurve::neutral);
        curve != ToneCurve::neutral && curve != ToneCurve::filmic) {
        xcore::reject("Effects::tone_curve is ", static_cast<int>(curve), ", which is no curve");
    }
}

}  // namespace xgfx::detail
