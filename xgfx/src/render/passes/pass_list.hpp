#pragma once

#include <mingl/gpu_timer.hpp>

#include "render/passes/render_pass.hpp"

namespace xgfx::detail {

/// Runs passes in their order, counts and times them, and gives each target back to the pool after
/// the last pass that names it.
class PassList {
public:
    /// Leaves out the passes that the device cannot run.
    PassList(RenderPasses passes, const mingl::Caps& caps);

    /// Fills in the rest of `context`, and gives what the passes drew.
    [[nodiscard]] RenderStats run(PassContext context);

private:
    void run_timed(std::size_t index, PassContext& context);

    RenderPasses passes_;
    std::vector<NamedTarget> targets_;
    AssetCache<std::vector<std::optional<mingl::GpuTimer>>> timers_;  // By view, and then by pass.
};

}  // namespace xgfx::detail
