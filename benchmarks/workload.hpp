#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace bench {

/// One timed iteration. It owns all that it needs.
using Step = std::function<void()>;

struct Contender {
    std::string name;
    std::function<Step()> prepare;  ///< Not timed.
    int batch = 1;  ///< For steps that repeat in a cycle, its length. Only whole cycles are timed.
};

/// Named results, of which less is better: seconds, unless it is "bytes..." or "...triangles".
using Figures = std::map<std::string, double>;

struct Workload {
    std::string name;
    /// The others are compared with the first.
    std::vector<Contender> contenders{};
    /// Throws unless the contenders really do the work. Returns what it found. May be null.
    std::function<std::string()> check{};
    /// It is timed on the real driver. The others are timed on one that discards its draws.
    bool rasterises = false;
    /// In place of contenders, for what is not the mean time of an iteration.
    std::function<Figures()> measure{};
};

[[nodiscard]] std::vector<Workload> anim_workloads();
[[nodiscard]] std::vector<Workload> audio_workloads();
[[nodiscard]] std::vector<Workload> collide_workloads();
[[nodiscard]] std::vector<Workload> draw_workloads();
[[nodiscard]] std::vector<Workload> dxt_workloads();
[[nodiscard]] std::vector<Workload> editor_workloads();
[[nodiscard]] std::vector<Workload> growth_count_workloads();
[[nodiscard]] std::vector<Workload> growth_import_workloads();
[[nodiscard]] std::vector<Workload> growth_mesh_workloads();
[[nodiscard]] std::vector<Workload> lightmap_workloads();
[[nodiscard]] std::vector<Workload> load_workloads();
[[nodiscard]] std::vector<Workload> physics_workloads();
[[nodiscard]] std::vector<Workload> navigation_workloads();
[[nodiscard]] std::vector<Workload> picture_workloads();
[[nodiscard]] std::vector<Workload> save_workloads();
[[nodiscard]] std::vector<Workload> scale_workloads();
[[nodiscard]] std::vector<Workload> snapshot_workloads();
[[nodiscard]] std::vector<Workload> script_workloads();
[[nodiscard]] std::vector<Workload> submit_workloads();
[[nodiscard]] std::vector<Workload> terrain_workloads();

}  // namespace bench
