#include "render/passes/render_pass.hpp"
#include "render/shading/fullscreen_shader.hpp"
#include "render/shading/shader_sources.hpp"

namespace xgfx::detail {
namespace {

/// Copies the depth of what is solid, for particles with soft edges. They cannot read the depth of
/// the target that they are drawn into.
class SceneDepthPass final : public RenderPass {
public:
    SceneDepthPass()
        : RenderPass({.name = "Scene depth", .reads = {"depth"}, .writes = {"scene depth"}}) {}

    [[nodiscard]] bool is_wanted(const View& view) const override {
        const auto is_soft = [&view](const Draw& draw) {
            const auto& emitter = view.scene.appearance_of(draw.batch).emitter;
            return emitter && has_soft_edges(emitter->desc());
        };
        const Buckets& buckets = view.list.buckets();
        return view.is_hdr && (std::ranges::any_of(buckets.sorted, is_soft) ||
                               std::ranges::any_of(buckets.unsorted, is_soft) ||
                               std::ranges::any_of(buckets.weighted, is_soft));
    }

    void run(PassContext& context) override {
        PassTarget copy =
            context.acquire({context.view.size, std::nullopt, mingl::DepthStorage::texture});
        shader_.draw(context.device, copy.pass,
                     {{"u_depth", unfiltered(context.read("depth").depth())}},
                     {.depth_test = mingl::DepthTest::off});
        const glm::mat4& projection = context.view.projection;
        std::vector<mingl::Uniform>& uniforms = context.inputs.uniforms;
        uniforms.push_back({scene_depth_uniform, unfiltered(copy.pooled->depth())});
        uniforms.push_back({"u_depth_projection", glm::vec4(projection[2][2], projection[3][2],
                                                            projection[2][3], projection[3][3])});
        context.write("scene depth", std::move(copy));
    }

private:
    FullscreenShader shader_{shader_source("scene_depth.frag.glsl")};
};

}  // namespace

std::unique_ptr<RenderPass> make_scene_depth_pass() {
    return std::make_unique<SceneDepthPass>();
}

}  // namespace xgfx::detail
