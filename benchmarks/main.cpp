#include "results.hpp"

#include <algorithm>
#include <cstdio>
#include <regex>

namespace {

constexpr const char* usage = R"(usage: benchmarks RESULTS.json PATTERN [--benchmark_...]
       benchmarks --check [PREFIX]

The first form times the workloads; scripts/bench runs it. The second times nothing: it runs each
workload once, and fails if the contenders do not do the same work.
)";

std::vector<bench::Workload> all_workloads() {
    std::vector<bench::Workload> all;
    for (const auto list : {bench::anim_workloads, bench::collide_workloads, bench::draw_workloads,
                            bench::dxt_workloads, bench::lightmap_workloads, bench::load_workloads,
                            bench::scale_workloads, bench::submit_workloads}) {
        for (bench::Workload& workload : list()) {
            all.push_back(std::move(workload));
        }
    }
    return all;
}

int check(std::string_view prefix) {
    int checked = 0;
    for (const bench::Workload& workload : all_workloads()) {
        if (workload.name.starts_with(prefix) && workload.check) {
            std::printf("%s: ", workload.name.c_str());
            std::puts(workload.check().c_str());
            ++checked;
        }
    }
    return checked > 0 ? 0 : 1;
}

// Mesa reads GALLIUM_NOOP once a process, so each kind of workload needs a run of its own.
int measure(const char* json_path, const std::regex& pattern) {
    const bool rasterises = std::getenv("GALLIUM_NOOP") == nullptr;
    std::vector<bench::Workload> workloads = all_workloads();
    std::erase_if(workloads, [&](const bench::Workload& workload) {
        return workload.rasterises != rasterises || !std::regex_search(workload.name, pattern);
    });
    if (workloads.empty()) {
        return 0;
    }
    for (const bench::Workload& workload : workloads) {
        for (const bench::Contender& contender : workload.contenders) {
            const auto run = [&contender](benchmark::State& state) {
                const bench::Step step = contender.prepare();
                std::fputc('.', stderr);
                while (state.KeepRunning()) {
                    step();
                }
            };
            benchmark::RegisterBenchmark((workload.name + "/" + contender.name).c_str(), run)
                ->MeasureProcessCPUTime();
        }
    }
    bench::Results results;
    if (std::ranges::any_of(workloads,
                            [](const bench::Workload& workload) { return !workload.measure; })) {
        benchmark::RunSpecifiedBenchmarks(&results);
    }
    for (int repeat = 0; repeat < 3; ++repeat) {
        for (const bench::Workload& workload : workloads) {
            if (workload.measure) {
                results.add(workload.name, workload.measure());
            }
        }
    }
    results.print_table(workloads);
    results.write_json(json_path);
    return 0;
}

}  // namespace

int main(int argc, char** argv) {
    try {
        benchmark::Initialize(&argc, argv);
        if ((argc == 2 || argc == 3) && argv[1] == std::string_view("--check")) {
            return check(argc == 3 ? argv[2] : "");
        }
        if (argc == 3 && argv[1][0] != '-') {
            return measure(argv[1], std::regex(argv[2]));
        }
        std::fputs(usage, stderr);
        return 2;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        return 1;
    }
}
