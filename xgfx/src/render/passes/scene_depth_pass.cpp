#include "render/passes/render_pass.hpp"

namespace xgfx::detail {
namespace {

class SceneDepthPass final : public RenderPass {
public:
    SceneDepthPass() : RenderPass({.name = "Scene depth"}) {}

    [[nodiscard]] bool is_wanted(const View& /*view*/) const override { return false; }
    void run(PassContext& /*context*/) override {}
};

}  // namespace

std::unique_ptr<RenderPass> make_scene_depth_pass() {
    return std::make_unique<SceneDepthPass>();
}

}  // namespace xgfx::detail
