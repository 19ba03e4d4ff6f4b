#include "render/passes/render_pass.hpp"

namespace xgfx::detail {
namespace {

class CustomPass final : public RenderPass {
public:
    CustomPass() : RenderPass({.name = "Custom"}) {}

    [[nodiscard]] bool is_wanted(const View& /*view*/) const override { return false; }
    void run(PassContext& /*context*/) override {}
};

}  // namespace

std::unique_ptr<RenderPass> make_custom_pass() {
    return std::make_unique<CustomPass>();
}

}  // namespace xgfx::detail
