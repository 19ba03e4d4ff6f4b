#include "render/passes/render_pass.hpp"

namespace xgfx::detail {
namespace {

class MotionBlurPass final : public RenderPass {
public:
    MotionBlurPass() : RenderPass({.name = "Motion blur"}) {}

    [[nodiscard]] bool is_wanted(const View& /*view*/) const override { return false; }
    void run(PassContext& /*context*/) override {}
};

}  // namespace

std::unique_ptr<RenderPass> make_motion_blur_pass() {
    return std::make_unique<MotionBlurPass>();
}

}  // namespace xgfx::detail
