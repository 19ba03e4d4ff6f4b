#include "render/passes/indirect_light.hpp"

namespace xgfx::detail {
namespace {

/// Draws what is opaque or cut out, but for the ghosts.
class OpaquePass final : public RenderPass {
public:
    OpaquePass()
        : RenderPass({.name = "Opaque",
                      .reads_if_present = {"shadow map", "indirect light"},
                      .writes = {"color", "depth"},
                      .tally = Tally::scene}) {}

    void run(PassContext& context) override {
        const Bucket solids = context.lit(context.view.list.buckets().solids);
        context.path.draw(context.view, with_indirect_light(context, solids),
                          context.draw_into("color"));
    }
};

}  // namespace

std::unique_ptr<RenderPass> make_opaque_pass() {
    return std::make_unique<OpaquePass>();
}

}  // namespace xgfx::detail
