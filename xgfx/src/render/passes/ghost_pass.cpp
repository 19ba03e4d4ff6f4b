#include "render/passes/render_pass.hpp"

namespace xgfx::detail {
namespace {

/// Draws the silhouettes of the ghosts where the world hides them, and then their solid parts. In
/// that order only the world has left its depth, so a ghost never shows through itself.
class GhostPass final : public RenderPass {
public:
    GhostPass()
        : RenderPass({.name = "Ghosts",
                      .reads_if_present = {"shadow map"},
                      .writes = {"color", "depth"},
                      .tally = Tally::scene}) {}

    [[nodiscard]] bool is_wanted(const View& view) const override {
        return !view.list.buckets().silhouettes.empty();
    }

    void run(PassContext& context) override {
        const Buckets& buckets = context.view.list.buckets();
        mingl::Pass& pass = context.draw_into("color");
        context.path.draw(context.view, {buckets.silhouettes, Purpose::ghost}, pass);
        context.path.draw(context.view, context.lit(buckets.ghost_solids), pass);
    }
};

}  // namespace

std::unique_ptr<RenderPass> make_ghost_pass() {
    return std::make_unique<GhostPass>();
}

}  // namespace xgfx::detail
