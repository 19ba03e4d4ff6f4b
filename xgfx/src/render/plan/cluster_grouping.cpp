#include "render/plan/cluster_grouping.hpp"

#include "render/plan/row_groups.hpp"

#include <algorithm>
#include <array>

namespace xgfx::detail {

// A counting sort of whole runs. It starts from the last grouping if there is one, since few rows
// have changed their level since then, and so the runs are long.
void group_cluster(ClusterCache& cache, CachedCluster& cached, std::span<const Row> rows,
                   LodChooser& lods, std::span<const std::uint32_t> sets) {
    std::uint32_t* words = &cache.words[cached.first];
    std::array<Row, largest_cluster> unsorted;
    std::copy_n(cached.runs > 0 ? words + std::size_t{2} * cached.runs : rows.data(), rows.size(),
                unsorted.begin());
    std::array<KeyRun, largest_cluster> room;
    const auto [end, slack] = lods.make_lasting_keys({unsorted.data(), rows.size()}, room.data());
    const std::span<const KeyRun> runs(room.data(), end);
    cached.expires = cache.odometer + slack;

    std::array<std::uint8_t, largest_cluster> group_of{};
    cached.runs = 0;
    for (std::size_t index = 0; index < runs.size(); ++index) {
        const std::uint32_t key = renumbered(runs[index].key, sets);
        std::size_t group = 0;
        while (group < cached.runs && words[2 * group] != key) {
            ++group;
        }
        if (group == most_runs_in(rows.size())) {
            cached.runs = 0;
            return;
        }
        if (group == cached.runs) {
            ++cached.runs;
            words[2 * group] = key;
            words[2 * group + 1] = 0;
        }
        words[2 * group + 1] += runs[index].count;
        group_of[index] = static_cast<std::uint8_t>(group);
    }

    std::array<Row*, most_runs_in(largest_cluster)> next{words + std::size_t{2} * cached.runs};
    for (std::size_t group = 1; group < cached.runs; ++group) {
        next[group] = next[group - 1] + words[2 * group - 1];
    }
    const Row* from = unsorted.data();
    for (std::size_t index = 0; index < runs.size(); ++index) {
        next[group_of[index]] = std::copy_n(from, runs[index].count, next[group_of[index]]);
        from += runs[index].count;
    }
}

}  // namespace xgfx::detail
