#include "render/passes/render_pass.hpp"

namespace xgfx::detail {
namespace {

class AntialiasingPass final : public RenderPass {
public:
    AntialiasingPass() : RenderPass({.name = "Antialiasing"}) {}

    [[nodiscard]] bool is_wanted(const View& /*view*/) const override { return false; }
    void run(PassContext& /*context*/) override {}
};

}  // namespace

std::unique_ptr<RenderPass> make_antialiasing_pass() {
    return std::make_unique<AntialiasingPass>();
}

}  // namespace xgfx::detail
