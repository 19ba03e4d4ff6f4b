#include "render/passes/render_pass.hpp"

namespace xgfx::detail {
namespace {

class BloomPass final : public RenderPass {
public:
    BloomPass() : RenderPass({.name = "Bloom"}) {}

    [[nodiscard]] bool is_wanted(const View& /*view*/) const override { return false; }
    void run(PassContext& /*context*/) override {}
};

}  // namespace

std::unique_ptr<RenderPass> make_bloom_pass() {
    return std::make_unique<BloomPass>();
}

}  // namespace xgfx::detail
