#include "render/passes/render_pass.hpp"

namespace xgfx::detail {
namespace {

class ReflectionsPass final : public RenderPass {
public:
    ReflectionsPass() : RenderPass({.name = "Reflections"}) {}

    [[nodiscard]] bool is_wanted(const View& /*view*/) const override { return false; }
    void run(PassContext& /*context*/) override {}
};

}  // namespace

std::unique_ptr<RenderPass> make_reflections_pass() {
    return std::make_unique<ReflectionsPass>();
}

}  // namespace xgfx::detail
