#pragma once

#include "workload.hpp"

#include <benchmark/benchmark.h>

#include <filesystem>

namespace bench {

enum class Clock { cpu, wall };

/// Counts the runs on standard error: on one line of a terminal, or else a line for each tenth.
class Progress {
public:
    Progress(const std::vector<Workload>& workloads, int rounds);

    /// Calls in a row with one name count once, since a run may start again with more iterations.
    void show(const std::string& name);
    void finish() const;

private:
    bool on_terminal_;
    std::size_t total_ = 0;
    std::size_t started_ = 0;
    std::string current_;
};

/// Keeps each contender's best figure: noise only ever adds.
class Results final : public benchmark::BenchmarkReporter {
public:
    explicit Results(Clock clock) : clock_(clock) {}

    bool ReportContext(const Context& /*context*/) override { return true; }
    void ReportRuns(const std::vector<Run>& runs) override;
    void add(const std::string& workload, const Figures& figures);

    void print_table(const std::vector<Workload>& workloads) const;
    /// Adds to what the file has: {"workload": {"contender": seconds, ...}, ...}
    void write_json(const std::filesystem::path& path) const;

private:
    Clock clock_;
    std::map<std::string, Figures> best_;
};

}  // namespace bench
