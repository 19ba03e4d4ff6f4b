#include "results.hpp"

#include <algorithm>
#include <cstdio>
#include <regex>
#include <span>

namespace {

using bench::Workload;

constexpr const char* usage =
    R"(usage: benchmarks [--wall] RESULTS.json [PATTERN...] [--benchmark_...]
       benchmarks --check [PATTERN...]
       benchmarks --once [PATTERN...]

Each takes the workloads whose names match every pattern, and exits with 77 if there are none.

The first form times them and adds to the file; scripts/bench runs it. With GALLIUM_NOOP set it
leaves out those that are timed on a real driver, and without it the others.
  --wall   Times all of them on the driver that is there, by the wall clock.
  --check  Times nothing, and fails if the contenders do not do the same work.
  --once   Runs one iteration of the first contender of each.
)";

constexpr int nothing_matches = 77;

std::vector<Workload> matching_workloads(std::span<const std::string> patterns) {
    std::vector<Workload> all;
    for (const auto list : {bench::anim_workloads,         bench::audio_workloads,
                            bench::collide_workloads,      bench::draw_workloads,
                            bench::dxt_workloads,          bench::editor_workloads,
                            bench::growth_count_workloads, bench::growth_import_workloads,
                            bench::growth_mesh_workloads,  bench::lightmap_workloads,
                            bench::load_workloads,         bench::navigation_workloads,
                            bench::physics_workloads,      bench::picture_workloads,
                            bench::save_workloads,         bench::scale_workloads,
                            bench::snapshot_workloads,     bench::script_workloads,
                            bench::submit_workloads,       bench::terrain_workloads}) {
        for (Workload& workload : list()) {
            all.push_back(std::move(workload));
        }
    }
    for (const std::string& text : patterns) {
        std::erase_if(all, [pattern = std::regex(text)](const Workload& workload) {
            return !std::regex_search(workload.name, pattern);
        });
    }
    return all;
}

int check(const std::vector<Workload>& workloads) {
    for (const Workload& workload : workloads) {
        if (workload.check) {
            std::printf("%s: ", workload.name.c_str());
            std::fflush(stdout);
            std::puts(workload.check().c_str());
        }
    }
    return workloads.empty() ? nothing_matches : 0;
}

int run_once(const std::vector<Workload>& workloads) {
    for (const Workload& workload : workloads) {
        std::puts(workload.name.c_str());
        if (workload.measure) {
            workload.measure();
        } else {
            workload.contenders.front().prepare()();
        }
    }
    return workloads.empty() ? nothing_matches : 0;
}

// Google Benchmark calls a contender several times in a row to find its number of iterations, so
// the last one is kept. It goes before the next is made, as each has a context of its own.
class LastPrepared {
public:
    const bench::Step& step_of(const bench::Contender& contender) {
        if (&contender != contender_) {
            step_ = nullptr;
            step_ = contender.prepare();
            contender_ = &contender;
        }
        return step_;
    }

private:
    const bench::Contender* contender_ = nullptr;
    bench::Step step_;
};

void register_contender(const std::string& name, const bench::Contender& contender,
                        bench::Clock clock, bench::Progress& progress, LastPrepared& prepared) {
    const auto run = [name, &contender, &progress, &prepared](benchmark::State& state) {
        progress.show(name);
        const bench::Step& step = prepared.step_of(contender);
        while (state.KeepRunningBatch(contender.batch)) {
            for (int count = 0; count < contender.batch; ++count) {
                step();
            }
        }
    };
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library owns it.
    auto* entry = benchmark::RegisterBenchmark(name.c_str(), run)->MeasureProcessCPUTime();
    if (clock == bench::Clock::wall) {
        entry->UseRealTime();
    }
}

// Mesa reads GALLIUM_NOOP once a process, so each kind of workload needs a run of its own.
int measure(std::vector<Workload> workloads, const std::string& json_path, bench::Clock clock,
            int rounds) {
    const bool rasterises = std::getenv("GALLIUM_NOOP") == nullptr;
    std::erase_if(workloads, [=](const Workload& workload) {
        return clock == bench::Clock::wall ? workload.contenders.empty()
                                           : workload.rasterises != rasterises;
    });
    if (workloads.empty()) {
        return nothing_matches;
    }

    bench::Progress progress(workloads, rounds);
    LastPrepared prepared;
    bool any_is_timed = false;
    for (const Workload& workload : workloads) {
        for (const bench::Contender& contender : workload.contenders) {
            register_contender(workload.name + "/" + contender.name, contender, clock, progress,
                               prepared);
            any_is_timed = true;
        }
    }
    bench::Results results(clock);
    if (any_is_timed) {
        benchmark::RunSpecifiedBenchmarks(&results);
    }
    prepared = {};
    for (int round = 0; round < rounds; ++round) {
        for (const Workload& workload : workloads) {
            if (workload.measure) {
                progress.show(workload.name);
                results.add(workload.name, workload.measure());
            }
        }
    }
    progress.finish();
    results.print_table(workloads);
    results.write_json(json_path);
    return 0;
}

// Google Benchmark takes this flag out of the arguments, and has no way to ask for it.
int rounds_asked_for(std::span<char* const> arguments) {
    constexpr std::string_view flag = "--benchmark_repetitions=";
    for (const char* argument : arguments) {
        if (std::string_view(argument).starts_with(flag)) {
            return std::max(std::atoi(argument + flag.size()), 1);
        }
    }
    return 1;
}

int run(std::span<const std::string> arguments, int rounds) {
    const std::string mode = arguments.empty() ? "" : arguments[0];
    if (mode == "--check") {
        return check(matching_workloads(arguments.subspan(1)));
    }
    if (mode == "--once") {
        return run_once(matching_workloads(arguments.subspan(1)));
    }
    const bench::Clock clock = mode == "--wall" ? bench::Clock::wall : bench::Clock::cpu;
    arguments = arguments.subspan(clock == bench::Clock::wall ? 1 : 0);
    if (arguments.empty() || arguments[0].starts_with('-')) {
        std::fputs(usage, stderr);
        return 2;
    }
    return measure(matching_workloads(arguments.subspan(1)), arguments[0], clock, rounds);
}

}  // namespace

int main(int argc, char** argv) {
    try {
        const int rounds = rounds_asked_for({argv, argv + argc});
        benchmark::Initialize(&argc, argv);
        return run(std::vector<std::string>(argv + 1, argv + argc), rounds);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        return 1;
    }
}
