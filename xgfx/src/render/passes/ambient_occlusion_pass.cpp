#include "render/passes/render_pass.hpp"

namespace xgfx::detail {
namespace {

class AmbientOcclusionPass final : public RenderPass {
public:
    AmbientOcclusionPass() : RenderPass({.name = "Ambient occlusion"}) {}

    [[nodiscard]] bool is_wanted(const View& /*view*/) const override { return false; }
    void run(PassContext& /*context*/) override {}
};

}  // namespace

std::unique_ptr<RenderPass> make_ambient_occlusion_pass() {
    return std::make_unique<AmbientOcclusionPass>();
}

}  // namespace xgfx::detail
