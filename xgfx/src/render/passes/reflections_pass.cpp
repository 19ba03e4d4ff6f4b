#include "render/passes/bilateral_blur.hpp"
#include "render/passes/indirect_light.hpp"
#include "render/plan/mirrored_billboards.hpp"

namespace xgfx::detail {
namespace {

/// Sends a mirrored ray from each glossy pixel against the depth buffer and the reflection
/// billboards. What it hits takes the place of the surroundings that the pixel mirrored.
class ReflectionsPass final : public RenderPass {
public:
    ReflectionsPass()
        : RenderPass({.name = "Reflections",
                      .reads = {"indirect light", "depth"},
                      .reads_if_present = {"occlusion"},
                      .writes = {"color"}}) {}

    [[nodiscard]] bool is_wanted(const View& view) const override {
        return view.effects.reflections || has_reflection_billboards(view);
    }

    void run(PassContext& context) override {
        // Billboards alone need no ray to go over the screen.
        const Reflections settings =
            context.view.effects.reflections.value_or(Reflections{.max_distance = 0.0F});
        PassTarget hits = trace(context, settings);
        blur_.apply(context, hits, BilateralBlur::Width::block);
        blur_.apply(context, hits, BilateralBlur::Width::guided);

        const mingl::RenderTarget& scene = context.read("indirect light");
        const mingl::RenderTarget* occlusion = context.read_if_present("occlusion");
        PassTarget correction = LightCorrector::acquire(context);
        correction_.draw(
            context.device, correction.pass,
            {{"u_hits", unfiltered(hits.pooled->color())},
             {"u_color", unfiltered(scene.color(0))},
             {"u_diffuse", unfiltered(scene.color(1))},
             {"u_mirrored", unfiltered(scene.color(2))},
             {"u_reflectance", unfiltered(scene.color(3))},
             {"u_occlusion", unfiltered((occlusion != nullptr ? *occlusion : scene).color())},
             {"u_occluded", occlusion != nullptr ? 1 : 0},
             {"u_max_roughness", settings.max_roughness}});
        corrector_.add(context, correction);
    }

private:
    static constexpr int range_levels = 6;

    // The pyramid is padded, so that every level halves the one before it exactly.
    PassTarget find_depth_ranges(PassContext& context) {
        constexpr int block = 1 << range_levels;
        PassTarget ranges =
            context.acquire({.size = (context.view.size + block - 1) / block * (block / 2),
                             .color = mingl::PixelFormat::rgba16f,
                             .depth = mingl::DepthStorage::none,
                             .levels = range_levels});
        const mingl::Sampled depth = unfiltered(context.read("depth").depth());
        mingl::Sampled finer = depth;
        for (int level = 0; level < range_levels; ++level) {
            mingl::Pass pass(context.destination.device, {.clear_color = std::nullopt,
                                                          .clear_depth = false,
                                                          .target = ranges.pooled.get(),
                                                          .level = level});
            ranges_.draw(context.device, pass,
                         {{"u_depth", depth},
                          {"u_projection", context.view.projection},
                          {"u_finer", finer},
                          {"u_from_depth", level == 0 ? 1 : 0}});
            finer = {&ranges.pooled->color(), depth.sampler, level};
        }
        return ranges;
    }

    PassTarget trace(PassContext& context, const Reflections& settings) {
        const mingl::RenderTarget& scene = context.read("indirect light");
        std::optional<PassTarget> ranges;
        mingl::Sampled all_ranges = unfiltered(scene.color());
        if (settings.max_distance > 0.0F) {
            all_ranges.texture = &ranges.emplace(find_depth_ranges(context)).pooled->color();
            all_ranges.sampler.mipmaps = true;
        }
        const MirroredBillboards billboards(context.view);
        const auto image = [&](std::size_t index) {
            const mingl::Image* own = billboards.images.at(index);
            return mingl::Sampled{&context.textures.texture(own != nullptr ? *own : white_),
                                  {.wrap_u = mingl::Wrap::clamp, .wrap_v = mingl::Wrap::clamp}};
        };
        static_assert(max_reflection_billboards == 8, "the shader has a sampler for each");
        PassTarget hits = blur_.acquire(context);
        rays_.draw(context.device, hits.pass,
                   {{"u_depth", unfiltered(scene.depth())},
                    {"u_projection", context.view.projection},
                    {"u_color", unfiltered(scene.color(0))},
                    {"u_diffuse", unfiltered(scene.color(1))},
                    {"u_mirrored", unfiltered(scene.color(2))},
                    {"u_reflectance", unfiltered(scene.color(3))},
                    {"u_depth_ranges", all_ranges},
                    {"u_range_levels", range_levels},
                    {"u_max_distance", settings.max_distance},
                    {"u_thickness", settings.thickness},
                    {"u_max_roughness", settings.max_roughness},
                    {"u_billboards", billboards.vectors},
                    {"u_billboard_count", billboards.count},
                    {"u_double_sided", billboards.double_sided},
                    {"u_image0", image(0)},
                    {"u_image1", image(1)},
                    {"u_image2", image(2)},
                    {"u_image3", image(3)},
                    {"u_image4", image(4)},
                    {"u_image5", image(5)},
                    {"u_image6", image(6)},
                    {"u_image7", image(7)}});
        return hits;
    }

    FullscreenShader ranges_{shader_source("depth_ranges.frag.glsl")};
    FullscreenShader rays_{shader_source("reflection.frag.glsl")};
    BilateralBlur blur_{1};
    FullscreenShader correction_{shader_source("reflection_correction.frag.glsl")};
    LightCorrector corrector_;
    mingl::Image white_{{1, 1}, mingl::PixelFormat::rgba8, xcore::Bytes(4, std::byte{255})};
};

}  // namespace

std::unique_ptr<RenderPass> make_reflections_pass() {
    return std::make_unique<ReflectionsPass>();
}

}  // namespace xgfx::detail
