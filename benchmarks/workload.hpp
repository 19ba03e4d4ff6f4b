#pragma once

#include <functional>
#include <string>
#include <vector>

namespace bench {

/// One timed iteration. It owns all that it needs.
using Step = std::function<void()>;

struct Contender {
    std::string name;
    std::function<Step()> prepare;  ///< Not timed.
};

struct Workload {
    std::string name;
    /// The others are compared with the first.
    std::vector<Contender> contenders;
    /// Throws unless the contenders really do the work. Returns what it found, in a line.
    std::function<std::string()> check;
    /// It is timed on the real driver. The others are timed on one that discards its draws.
    bool rasterises = false;
};

[[nodiscard]] std::vector<Workload> anim_workloads();
[[nodiscard]] std::vector<Workload> collide_workloads();
[[nodiscard]] std::vector<Workload> draw_workloads();
[[nodiscard]] std::vector<Workload> dxt_workloads();
[[nodiscard]] std::vector<Workload> lightmap_workloads();
[[nodiscard]] std::vector<Workload> submit_workloads();

}  // namespace bench
