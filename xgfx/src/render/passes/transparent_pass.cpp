#include "render/passes/render_pass.hpp"
#include "render/shading/fullscreen_shader.hpp"
#include "render/shading/shader_sources.hpp"

namespace xgfx::detail {
namespace {

/// Blends what needs no order, and then the rest from back to front. Glass among those reads a copy
/// of the picture so far, so it shows the blended things and the other glass that are behind it.
class TransparentPass final : public RenderPass {
public:
    TransparentPass()
        : RenderPass({.name = "Transparent",
                      .reads_if_present = {"shadow map", "scene depth", "color"},
                      .writes = {"color", "depth"},
                      .tally = Tally::scene}) {}

    [[nodiscard]] bool is_wanted(const View& view) const override {
        return !view.list.buckets().unsorted.empty() || !view.list.buckets().sorted.empty();
    }

    void run(PassContext& context) override {
        const View& view = context.view;
        const Buckets& buckets = view.list.buckets();
        mingl::Pass& pass = context.draw_into("color");
        context.path.draw(view, context.lit(buckets.unsorted), pass);
        std::span<const Draw> rest = buckets.sorted;
        const auto is_glass = [&view](const Draw& draw) {
            return view.is_hdr && is_refractive(view.scene, draw);
        };
        std::shared_ptr<const mingl::RenderTarget> backdrop;
        for (auto left = std::ranges::count_if(rest, is_glass); left > 0; --left) {
            const auto before =
                static_cast<std::size_t>(std::ranges::find_if(rest, is_glass) - rest.begin());
            context.path.draw(view, context.lit(rest.first(before)), pass);
            // The farthest panes share a copy, and so do not show each other.
            if (!backdrop || left < most_backdrops) {
                backdrop.reset();
                backdrop = copy_picture(context);
            }
            const std::array<mingl::Uniform, 1> uniforms{
                {{"u_backdrop", mingl::Sampled{&backdrop->color(), clamped_to_edge}}}};
            Bucket glass = context.lit(rest.subspan(before, 1));
            glass.uniforms = uniforms;
            glass.refracts = true;
            context.path.draw(view, glass, pass);
            rest = rest.subspan(before + 1);
        }
        context.path.draw(view, context.lit(rest), pass);
    }

private:
    static constexpr int most_backdrops = 4;
    static constexpr mingl::Sampler clamped_to_edge{.wrap_u = mingl::Wrap::clamp,
                                                    .wrap_v = mingl::Wrap::clamp};

    // With smaller levels, for rough glass.
    [[nodiscard]] std::shared_ptr<const mingl::RenderTarget> copy_picture(PassContext& context) {
        const glm::ivec2 size = context.view.size;
        const int levels = mingl::full_level_count(size);
        auto copy = context
                        .acquire({.size = size,
                                  .color = mingl::PixelFormat::rgba16f,
                                  .depth = mingl::DepthStorage::none,
                                  .levels = levels})
                        .pooled;
        for (int level = 0; level < levels; ++level) {
            mingl::Pass pass(context.destination.device,
                             {std::nullopt, false, std::nullopt, copy.get(), 0, level});
            const mingl::Sampled source =
                level == 0 ? unfiltered(context.read_if_present("color")->color())
                           : mingl::Sampled{&copy->color(), clamped_to_edge, level - 1};
            halve_.draw(context.device, pass,
                        {{"u_color", source}, {"u_spread", level == 0 ? 0.0F : 0.75F}});
        }
        return copy;
    }

    FullscreenShader halve_{shader_source("backdrop.frag.glsl")};
};

}  // namespace

std::unique_ptr<RenderPass> make_transparent_pass() {
    return std::make_unique<TransparentPass>();
}

}  // namespace xgfx::detail
