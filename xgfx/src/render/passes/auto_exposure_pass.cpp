#include "render/passes/render_pass.hpp"

namespace xgfx::detail {
namespace {

class AutoExposurePass final : public RenderPass {
public:
    AutoExposurePass() : RenderPass({.name = "Auto exposure"}) {}

    [[nodiscard]] bool is_wanted(const View& /*view*/) const override { return false; }
    void run(PassContext& /*context*/) override {}
};

}  // namespace

std::unique_ptr<RenderPass> make_auto_exposure_pass() {
    return std::make_unique<AutoExposurePass>();
}

}  // namespace xgfx::detail
