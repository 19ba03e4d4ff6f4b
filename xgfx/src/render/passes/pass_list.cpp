#include "render/passes/pass_list.hpp"

#include <xcore/profile.hpp>

namespace xgfx::detail {
namespace {

void count_draws(Tally tally, const mingl::DeviceStats& before, const mingl::DeviceStats& after,
                 RenderStats& stats) {
    if (tally != Tally::nothing) {
        const bool scene = tally == Tally::scene;
        (scene ? stats.draw_calls : stats.shadow_draw_calls) +=
            after.draw_calls - before.draw_calls;
        (scene ? stats.triangles : stats.shadow_triangles) += after.triangles - before.triangles;
    }
}

}  // namespace

PassList::PassList(RenderPasses passes, const mingl::Caps& caps) : passes_(std::move(passes)) {
    std::erase_if(passes_, [&caps](const std::unique_ptr<RenderPass>& pass) {
        return !std::ranges::all_of(pass->info().needs,
                                    [&caps](mingl::Feature need) { return caps.has(need); });
    });
    for (std::size_t index = 0; index < passes_.size(); ++index) {
        const PassInfo& info = passes_[index]->info();
        for (const auto* names : {&info.reads, &info.reads_if_present, &info.writes}) {
            for (const std::string_view name : *names) {
                std::erase_if(targets_,
                              [name](const NamedTarget& old) { return old.name == name; });
                targets_.push_back({name, index});
            }
        }
    }
}

RenderStats PassList::run(PassContext context) {
    timers_.drop_expired();
    const auto release_targets = [this](std::size_t finished) {
        for (NamedTarget& named : targets_) {
            if (named.last_pass <= finished) {
                named.target.reset();
            }
        }
    };
    release_targets(passes_.size());  // In case a pass of the last view has thrown.
    context.targets = targets_;
    const auto is_readable = [&context](std::string_view name) {
        return context.read_if_present(name) != nullptr;
    };

    RenderStats stats;
    for (std::size_t index = 0; index < passes_.size(); ++index) {
        const PassInfo& info = passes_[index]->info();
        context.current = &info;
        passes_[index]->drop_expired();
        const Rehearsal* rehearsal = context.view.rehearsal;
        if ((rehearsal == nullptr || !rehearsal->is_over()) &&
            passes_[index]->is_wanted(context.view) &&
            std::ranges::all_of(info.reads, is_readable)) {
            const mingl::DeviceStats before = context.destination.device.stats();
            run_timed(index, context);
            count_draws(info.tally, before, context.destination.device.stats(), stats);
        }
        release_targets(index);
    }
    return stats;
}

void PassList::run_timed(std::size_t index, PassContext& context) {
    RenderPass& pass = *passes_[index];
    xcore::ProfileScope scope(pass.info().name);
    mingl::Device& device = context.destination.device;
    if (!scope.is_recording() || !device.caps().has(mingl::Feature::timers)) {
        pass.run(context);
        return;
    }
    std::optional<mingl::GpuTimer>& kept = timers_.get(context.view.state, [this] {
        return std::vector<std::optional<mingl::GpuTimer>>(passes_.size());
    })[index];
    // Taken out meanwhile, so that a pass that throws leaves no timer running.
    mingl::GpuTimer timer = kept ? std::move(*kept) : mingl::GpuTimer(device);
    kept.reset();
    timer.start();
    pass.run(context);
    timer.stop();
    if (const std::optional<double> seconds = timer.seconds()) {
        scope.set_gpu_seconds(*seconds);
    }
    kept = std::move(timer);
}

}  // namespace xgfx::detail
