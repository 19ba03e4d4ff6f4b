#include "render/passes/post_effect.hpp"

namespace xgfx::detail {
namespace {

/// Takes the bright light out of the picture, blurs it by halving it again and again and doubling
/// it back, and returns it (Jimenez, "Next Generation Post Processing in Call of Duty: Advanced
/// Warfare", 2014). Each octave of widths gets an equal share, so the glow falls off as the square
/// of the distance, like glare in an eye. The octaves are measured against the picture's height,
/// which keeps the look at any resolution.
class BloomPass final : public RenderPass {
public:
    BloomPass() : RenderPass({.name = "Bloom", .reads = {"color"}, .writes = {"color"}}) {}

    [[nodiscard]] bool is_wanted(const View& view) const override {
        return view.effects.bloom && view.effects.bloom->strength > 0.0F;
    }

    void run(PassContext& context) override {
        const View& view = context.view;
        const Bloom bloom = view.effects.bloom.value_or(Bloom());
        const mingl::Uniform color{"u_color", unfiltered(context.read("color").color())};
        const mingl::Uniform bright{"u_bright",
                                    glm::vec3(bloom.threshold, bloom.limit, bloom.strength)};

        PassTarget glow = context.acquire(post::light_target(post::blocks(view.size, 2)));
        extract_.draw(context.device, glow.pass, {color, bright});
        const float widest_texel = bloom.radius * static_cast<float>(view.size.y) / 2.0F;
        widen(context, glow, 1.0F, std::log2(widest_texel / 2.0F));

        PassTarget result = context.acquire(post::light_target(view.size));
        combine_.draw(context.device, result.pass,
                      {color, bright, {"u_glow", post::bilinear(glow.pooled->color())}});
        context.write("color", result);
    }

private:
    /// Mixes all coarser levels into one. It and they together hold `share` of the glow, and its
    /// texels are `octaves_left` narrower than the widest.
    void widen(PassContext& context, PassTarget& level, float share, float octaves_left) {
        constexpr float octaves = 5.0F;
        const float coarser_share = std::min((octaves_left - 0.5F) / octaves, 1.0F);
        if (coarser_share <= 0.0F) {
            return;
        }
        // Three bilinear taps make the filter 1 5 10 10 5 1 on the way down, and 1 2 1 going up.
        constexpr glm::vec3 halving(2.0F, 5.0F / 3.0F, 6.0F / 32.0F);
        constexpr glm::vec3 doubling(0.5F, 1.0F, 0.25F);

        PassTarget coarser =
            context.acquire(post::light_target(post::blocks(level.pooled->size(), 2)));
        resample_.draw(context.device, coarser.pass,
                       {{"u_source", post::bilinear(level.pooled->color())},
                        {"u_filter", halving},
                        {"u_alpha", 1.0F}});
        widen(context, coarser, coarser_share, octaves_left - 1.0F);

        mingl::RenderState over = FullscreenShader::overwrite;
        over.blend = mingl::Blend::alpha;
        resample_.draw(context.device, level.pass,
                       {{"u_source", post::bilinear(coarser.pooled->color())},
                        {"u_filter", doubling},
                        {"u_alpha", coarser_share / share}},
                       over);
    }

    FullscreenShader extract_{shader_source("bloom.frag.glsl"), {"XE_EXTRACT"}};
    FullscreenShader resample_{shader_source("bloom.frag.glsl"), {"XE_RESAMPLE"}};
    FullscreenShader combine_{shader_source("bloom.frag.glsl"), {"XE_COMBINE"}};
};

}  // namespace

std::unique_ptr<RenderPass> make_bloom_pass() {
    return std::make_unique<BloomPass>();
}

}  // namespace xgfx::detail
