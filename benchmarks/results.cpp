#include "results.hpp"

#include <xcore/files/files.hpp>

#include <unistd.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstdio>

namespace bench {

Progress::Progress(const std::vector<Workload>& workloads, int rounds)
    : on_terminal_(isatty(STDERR_FILENO) != 0) {
    for (const Workload& workload : workloads) {
        total_ += rounds * (workload.measure ? 1 : workload.contenders.size());
    }
}

void Progress::show(const std::string& name) {
    if (name == current_) {
        return;
    }
    current_ = name;
    ++started_;
    if (on_terminal_) {
        std::fprintf(stderr, "\r\033[K[%zu/%zu] %s", started_, total_, name.c_str());
    } else if (started_ % (total_ / 10 + 1) == 0) {
        std::fprintf(stderr, "[%zu/%zu] %s\n", started_, total_, name.c_str());
    }
}

void Progress::finish() const {
    if (on_terminal_) {
        std::fputs("\r\033[K", stderr);
    }
}

void Results::ReportRuns(const std::vector<Run>& runs) {
    for (const Run& run : runs) {
        if (run.run_type != Run::RT_Iteration || run.iterations == 0) {
            continue;
        }
        const std::string& name = run.run_name.function_name;
        const std::size_t slash = name.rfind('/');
        const double total =
            clock_ == Clock::cpu ? run.cpu_accumulated_time : run.real_accumulated_time;
        add(name.substr(0, slash),
            {{name.substr(slash + 1), total / static_cast<double>(run.iterations)}});
    }
}

void Results::add(const std::string& workload, const Figures& figures) {
    for (const auto& [name, value] : figures) {
        double& best = best_[workload].try_emplace(name, value).first->second;
        best = std::min(best, value);
    }
}

void Results::print_table(const std::vector<Workload>& workloads) const {
    std::printf("\n%-20s %-16s %12s  %s\n", "workload", "contender",
                clock_ == Clock::cpu ? "CPU ms" : "wall ms", "against the first");
    for (const Workload& workload : workloads) {
        if (!best_.contains(workload.name)) {
            continue;
        }
        const Figures& figures = best_.at(workload.name);
        if (workload.measure) {
            for (const auto& [name, value] : figures) {
                const bool is_count = name.starts_with("bytes") || name.ends_with("triangles");
                const double shown = is_count ? value : 1000.0 * value;
                std::printf("%-20s %-16s %12.4f\n", workload.name.c_str(), name.c_str(), shown);
            }
        }
        double first = 0.0;
        for (const Contender& contender : workload.contenders) {
            if (!figures.contains(contender.name)) {
                continue;
            }
            const double seconds = figures.at(contender.name);
            const char* label = first > 0.0 ? "" : workload.name.c_str();
            first = first > 0.0 ? first : seconds;
            std::printf("%-20s %-16s %12.4f  %7.2fx\n", label, contender.name.c_str(),
                        1000.0 * seconds, seconds / first);
        }
    }
}

void Results::write_json(const std::filesystem::path& path) const {
    nlohmann::json all = exists(path)
                             ? nlohmann::json::parse(xcore::text_of(xcore::read_file(path)))
                             : nlohmann::json::object();
    all.merge_patch(nlohmann::json(best_));
    xcore::write_file(path, xcore::bytes_of(all.dump(2) + "\n"));
}

}  // namespace bench
