#pragma once

#include "workload.hpp"

#include <benchmark/benchmark.h>

#include <filesystem>
#include <map>

namespace bench {

/// Shows progress, and keeps each contender's best time: noise only ever adds.
class Results final : public benchmark::BenchmarkReporter {
public:
    bool ReportContext(const Context& context) override;
    void ReportRuns(const std::vector<Run>& runs) override;

    void add(const std::string& workload, const Figures& figures);

    void print_table(const std::vector<Workload>& workloads) const;
    /// Adds to what the file has: {"workload": {"contender": seconds, ...}, ...}
    void write_json(const std::filesystem::path& path) const;

private:
    using Times = std::map<std::string, Figures>;

    Times seconds_;
    Times wall_seconds_;
};

}  // namespace bench
