#include "render/passes/render_pass.hpp"

namespace xgfx::detail {
namespace {

class DepthOfFieldPass final : public RenderPass {
public:
    DepthOfFieldPass() : RenderPass({.name = "Depth of field"}) {}

    [[nodiscard]] bool is_wanted(const View& /*view*/) const override { return false; }
    void run(PassContext& /*context*/) override {}
};

}  // namespace

std::unique_ptr<RenderPass> make_depth_of_field_pass() {
    return std::make_unique<DepthOfFieldPass>();
}

}  // namespace xgfx::detail
