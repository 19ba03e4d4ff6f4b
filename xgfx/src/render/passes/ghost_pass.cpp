#include "render/passes/indirect_light.hpp"

namespace xgfx::detail {
namespace {

/// Draws the silhouettes of the ghosts where the world hides them, and then their solid parts. In
/// that order only the world has left its depth, so a ghost never shows through itself.
class GhostPass final : public RenderPass {
public:
    GhostPass()
        : RenderPass({.name = "Ghosts",
                      .reads_if_present = {"shadow map", "indirect light"},
                      .writes = {"color", "depth"},
                      .tally = Tally::scene}) {}

    [[nodiscard]] bool is_wanted(const View& view) const override {
        return !view.list.buckets().silhouettes.empty();
    }

    void run(PassContext& context) override {
        const Buckets& buckets = context.view.list.buckets();
        mingl::Pass& pass = context.draw_into("color");
        for (const Bucket& bucket :
             {Bucket{buckets.silhouettes, Purpose::ghost}, context.lit(buckets.ghost_solids)}) {
            context.path.draw(context.view, with_indirect_light(context, bucket), pass);
        }
    }
};

}  // namespace

std::unique_ptr<RenderPass> make_ghost_pass() {
    return std::make_unique<GhostPass>();
}

}  // namespace xgfx::detail
