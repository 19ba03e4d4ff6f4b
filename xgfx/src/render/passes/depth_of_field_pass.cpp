#include "render/passes/post_effect.hpp"

namespace xgfx::detail {
namespace {

/// Spreads each pixel over the blur circle of a thin lens (Potmesil and Chakravarty, 1981), by
/// gathering the circles that reach a pixel (Jimenez, "Next Generation Post Processing in Call of
/// Duty: Advanced Warfare", 2014). It works on a copy that is small enough for every texel of a
/// circle to be read, so the circles are even and have no noise.
class DepthOfFieldPass final : public RenderPass {
public:
    DepthOfFieldPass()
        : RenderPass({.name = "Depth of field",
                      .reads = {"color", "depth"},
                      .writes = {"color"},
                      .needs = {mingl::Feature::multiple_targets}}) {}

    [[nodiscard]] bool is_wanted(const View& view) const override {
        const std::optional<DepthOfField>& lens = view.effects.depth_of_field;
        return lens && lens->aperture > 0.0F && lens->max_blur > 0.0F;
    }

    void run(PassContext& context) override {
        const View& view = context.view;
        const DepthOfField lens = view.effects.depth_of_field.value_or(DepthOfField());
        const auto height = static_cast<float>(view.size.y);
        const float max_radius = lens.max_blur * height / 2.0F;
        const float scale = std::max({std::round(max_radius / reach), height / 540.0F, 1.0F});
        const int block = static_cast<int>(std::lround(scale));
        const auto texel = static_cast<float>(block);
        // The projection takes half of the picture's height to 1.
        const float radius =
            lens.aperture / lens.focus_distance * view.projection[1][1] * height / 4;

        const mingl::RenderTarget& scene_depth = context.read("depth");
        const mingl::Uniform color{"u_color", unfiltered(context.read("color").color())};
        const mingl::Uniform depth{"u_depth", unfiltered(scene_depth.depth())};
        const mingl::Uniform multisampled{"u_multisampled", scene_depth.samples() > 1 ? 1 : 0};
        const mingl::Uniform planes{"u_planes", post::planes(view.camera)};
        const mingl::Uniform blocks{"u_block", block};
        const mingl::Uniform optics{
            "u_lens", glm::vec3(lens.focus_distance, radius / texel, max_radius / texel)};

        mingl::RenderTargetDesc desc = post::light_target(post::blocks(view.size, block));
        desc.extra_colors[0] = desc.color;
        PassTarget shrunk = context.acquire(desc);
        shrink_.draw(context.device, shrunk.pass,
                     {color, depth, multisampled, planes, blocks, optics});
        const mingl::Uniform radii{"u_radii", unfiltered(shrunk.pooled->color(1))};

        const int side = static_cast<int>(std::ceil(max_radius / texel + 0.5F));
        const mingl::Uniform tile{"u_tile", side};
        PassTarget tiles = context.acquire(post::light_target(post::blocks(desc.size, side)));
        find_nearest_.draw(context.device, tiles.pass, {radii, tile});

        desc.extra_colors[1] = desc.color;
        PassTarget blurred = context.acquire(desc);
        gather_.draw(context.device, blurred.pass,
                     {radii,
                      tile,
                      {"u_shrunk", unfiltered(shrunk.pooled->color())},
                      {"u_tiles", unfiltered(tiles.pooled->color())}});

        PassTarget result = context.acquire(post::light_target(view.size));
        combine_.draw(context.device, result.pass,
                      {color,
                       depth,
                       multisampled,
                       planes,
                       blocks,
                       optics,
                       radii,
                       {"u_blurred", unfiltered(blurred.pooled->color())},
                       {"u_veil", unfiltered(blurred.pooled->color(1))},
                       {"u_veil_cover", unfiltered(blurred.pooled->color(2))}});
        context.write("color", result);
    }

private:
    /// The copy is shrunk until the largest circle has a radius of about this many texels.
    static constexpr float reach = 8.0F;

    FullscreenShader shrink_{shader_source("depth_of_field.frag.glsl"), {"XE_SHRINK"}};
    FullscreenShader find_nearest_{shader_source("depth_of_field.frag.glsl"), {"XE_FIND_NEAREST"}};
    FullscreenShader gather_{shader_source("depth_of_field.frag.glsl"), {"XE_GATHER"}};
    FullscreenShader combine_{shader_source("depth_of_field.frag.glsl"), {"XE_COMBINE"}};
};

}  // namespace

std::unique_ptr<RenderPass> make_depth_of_field_pass() {
    return std::make_unique<DepthOfFieldPass>();
}

}  // namespace xgfx::detail
