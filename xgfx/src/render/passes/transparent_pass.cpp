#include "render/passes/render_pass.hpp"

namespace xgfx::detail {
namespace {

/// Blends what needs no order, and then the rest from back to front.
class TransparentPass final : public RenderPass {
public:
    TransparentPass()
        : RenderPass({.name = "Transparent",
                      .reads_if_present = {"shadow map", "scene depth"},
                      .writes = {"color", "depth"},
                      .tally = Tally::scene}) {}

    [[nodiscard]] bool is_wanted(const View& view) const override {
        return !view.list.buckets().unsorted.empty() || !view.list.buckets().sorted.empty();
    }

    void run(PassContext& context) override {
        const Buckets& buckets = context.view.list.buckets();
        mingl::Pass& pass = context.draw_into("color");
        context.path.draw(context.view, context.lit(buckets.unsorted), pass);
        context.path.draw(context.view, context.lit(buckets.sorted), pass);
    }
};

}  // namespace

std::unique_ptr<RenderPass> make_transparent_pass() {
    return std::make_unique<TransparentPass>();
}

}  // namespace xgfx::detail
