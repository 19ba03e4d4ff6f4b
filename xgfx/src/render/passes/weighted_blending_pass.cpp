#include "render/passes/render_pass.hpp"
#include "render/shading/fullscreen_shader.hpp"
#include "render/shading/shader_sources.hpp"

namespace xgfx::detail {
namespace {

// The nearest depth of what is blended in any order, and one over the way to the farthest.
glm::vec2 depth_range_of_weighted(const View& view) {
    float nearest = FLT_MAX;
    float farthest = -FLT_MAX;
    const Bucket bucket{view.list.buckets().weighted, Purpose::coverage};
    for (const Draw& draw : bucket.draws) {
        const Surface surface(view, bucket, draw, bucket.purpose);
        const xcore::Sphere own = xcore::bounding_sphere(surface.use.mesh->bounds);
        for (std::size_t index = 0; index < draw.count; ++index) {
            const xcore::Affine matrix = view.matrix_of(surface.instance(view, index).row);
            const float depth = -glm::dot(xcore::transform_point(matrix, own.center), view.axes[2]);
            const float radius = own.radius * glm::length(matrix.column(0));
            nearest = std::min(nearest, depth - radius);
            farthest = std::max(farthest, depth + radius);
        }
    }
    nearest = std::max(nearest, view.camera.near_plane);
    return {nearest, 1.0F / std::max(farthest - nearest, 1e-6F)};
}

/// Weighted blended order-independent transparency (McGuire and Bavoil, 2013): the surfaces add up
/// their weighted colours in one target and their coverage in another, and the mean then goes over
/// the scene. Each target takes its own draws, since OpenGL ES 3.0 blends all attachments alike.
class WeightedBlendingPass final : public RenderPass {
public:
    WeightedBlendingPass()
        : RenderPass({.name = "Weighted blending",
                      .reads_if_present = {"shadow map", "scene depth"},
                      .writes = {"color"},
                      .needs = {mingl::Feature::float_targets},
                      .tally = Tally::scene}) {}

    [[nodiscard]] bool is_wanted(const View& view) const override {
        return !view.list.buckets().weighted.empty();
    }

    void run(PassContext& context) override {
        const View& view = context.view;
        const Buckets& buckets = view.list.buckets();
        const auto cleared = [&](mingl::DepthStorage depth) {
            return context.acquire({view.size, mingl::PixelFormat::rgba16f, depth},
                                   glm::vec4(0.0F));
        };

        // The scene's own depth may have several samples, so these have theirs drawn anew.
        PassTarget colors = cleared(mingl::DepthStorage::texture);
        context.path.draw(view, {buckets.solids, Purpose::depth}, colors.pass);
        context.path.draw(view, {buckets.ghost_solids, Purpose::depth}, colors.pass);
        const std::array<mingl::Uniform, 2> uniforms{
            {{"u_blended_depths", depth_range_of_weighted(view)},
             {"u_solid_depth", unfiltered(colors.pooled->depth())}}};
        Bucket bucket = context.lit(buckets.weighted, Purpose::weighted_color);
        bucket.uniforms = uniforms;
        context.path.draw(view, bucket, colors.pass);

        PassTarget coverage = cleared(mingl::DepthStorage::none);
        bucket.purpose = Purpose::coverage;
        context.path.draw(view, bucket, coverage.pass);

        mingl::RenderState over = FullscreenShader::overwrite;
        over.blend = mingl::Blend::alpha;
        mean_.draw(context.device, context.draw_into("color"),
                   {{"u_colors", unfiltered(colors.pooled->color())},
                    {"u_coverage", unfiltered(coverage.pooled->color())}},
                   over);
    }

private:
    FullscreenShader mean_{shader_source("weighted.frag.glsl")};
};

}  // namespace

std::unique_ptr<RenderPass> make_weighted_blending_pass() {
    return std::make_unique<WeightedBlendingPass>();
}

}  // namespace xgfx::detail
