#include "results.hpp"

#include <xcore/cpu.hpp>
#include <xcore/files/files.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstdio>

namespace bench {

bool Results::ReportContext(const Context& /*context*/) {
    const xcore::CpuInfo& cpu = xcore::cpu_info();
    std::printf("%s, %u threads, %s\n", cpu.brand.c_str(), cpu.threads,
                std::string(xcore::simd_target()).c_str());
    return true;
}

void Results::ReportRuns(const std::vector<Run>& runs) {
    for (const Run& run : runs) {
        if (run.run_type != Run::RT_Iteration || run.iterations == 0) {
            continue;
        }
        const std::string& name = run.run_name.function_name;
        const std::size_t slash = name.rfind('/');
        const auto keep_best = [&](Times& times, double total) {
            const double seconds = total / static_cast<double>(run.iterations);
            auto& contenders = times[name.substr(0, slash)];
            double& best = contenders.try_emplace(name.substr(slash + 1), seconds).first->second;
            best = std::min(best, seconds);
        };
        keep_best(seconds_, run.cpu_accumulated_time);
        keep_best(wall_seconds_, run.real_accumulated_time);
    }
}

void Results::add(const std::string& workload, const Figures& figures) {
    for (const auto& [name, value] : figures) {
        double& best = seconds_[workload].try_emplace(name, value).first->second;
        best = std::min(best, value);
    }
}

void Results::print_table(const std::vector<Workload>& workloads) const {
    std::printf("\n%-18s %-14s %12s %12s  %s\n", "workload", "contender", "CPU ms", "wall ms",
                "CPU time against the first");
    for (const Workload& workload : workloads) {
        const auto times = seconds_.find(workload.name);
        if (workload.measure) {
            for (const auto& [name, value] : times->second) {
                std::printf("%-18s %-18s %g\n", workload.name.c_str(), name.c_str(), value);
            }
        }
        double first = 0.0;
        for (const Contender& contender : workload.contenders) {
            if (times == seconds_.end() || !times->second.contains(contender.name)) {
                continue;
            }
            const double seconds = times->second.at(contender.name);
            std::printf("%-18s %-14s %12.4f %12.4f", first > 0.0 ? "" : workload.name.c_str(),
                        contender.name.c_str(), 1000.0 * seconds,
                        1000.0 * wall_seconds_.at(workload.name).at(contender.name));
            first = first > 0.0 ? first : seconds;
            const auto is_faster = [seconds](const auto& other) { return other.second < seconds; };
            const bool wins =
                times->second.size() > 1 && std::ranges::none_of(times->second, is_faster);
            std::printf("  %6.2fx%s\n", seconds / first, wins ? "  fastest" : "");
        }
    }
}

void Results::write_json(const std::filesystem::path& path) const {
    nlohmann::json all = exists(path)
                             ? nlohmann::json::parse(xcore::text_of(xcore::read_file(path)))
                             : nlohmann::json::object();
    all.merge_patch(nlohmann::json(seconds_));
    xcore::write_file(path, xcore::bytes_of(all.dump(2) + "\n"));
}

}  // namespace bench
