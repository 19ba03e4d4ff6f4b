#include "render/plan/row_groups.hpp"

#include <hwy/cache_control.h>

#include <algorithm>

namespace xgfx::detail {
namespace {

constexpr std::size_t largest_cluster = 128;

std::size_t most_runs_in(std::size_t rows) {
    return rows / 4 + 2;
}

// Groups a cluster's rows into its words of the cache, which have room for them and `most_runs_in`.
void group_cluster(ClusterCache& cache, CachedCluster& cached, std::span<const Row> rows,
                   LodChooser& lods) {
    std::array<std::uint32_t, largest_cluster> keys{};
    cached.expires = cache.odometer + lods.make_lasting_keys(rows, keys.data());
    std::uint32_t* runs = &cache.words[cached.first];
    std::array<std::uint8_t, largest_cluster> run_of{};
    cached.runs = 0;
    for (std::size_t index = 0; index < rows.size(); ++index) {
        std::size_t run = 0;
        while (run < cached.runs && runs[2 * run] != keys[index]) {
            ++run;
        }
        if (run == most_runs_in(rows.size())) {
            cached.runs = 0;
            return;
        }
        if (run == cached.runs) {
            ++cached.runs;
            runs[2 * run] = keys[index];
            runs[2 * run + 1] = 0;
        }
        ++runs[2 * run + 1];
        run_of[index] = static_cast<std::uint8_t>(run);
    }

    std::array<std::uint32_t, largest_cluster> next{2U * cached.runs};
    for (std::size_t run = 1; run < cached.runs; ++run) {
        next[run] = next[run - 1] + runs[2 * run - 1];
    }
    for (std::size_t index = 0; index < rows.size(); ++index) {
        runs[next[run_of[index]]++] = rows[index];
    }
}

// A cluster's record says where its words are, so it is asked for earlier than they are.
void prefetch_ahead(const ClusterCache& cache, std::span<const xcore::KdCluster> clusters,
                    std::size_t index) {
    if (index + 12 < clusters.size()) {
        hwy::Prefetch(&cache.clusters[clusters[index + 12].index]);
        hwy::Prefetch(cache.words.data() + cache.clusters[clusters[index + 6].index].first);
    }
}

}  // namespace

std::span<const RowGroup> RowGrouper::gather(const SceneView& scene, const xcore::Frustum& frustum,
                                             LodChooser& lods, xcore::CArray<Row>& rows) {
    prepare(scene, lods.cluster_cache());
    scene.visibility().cull(frustum, loose_, clusters_);
    for (std::size_t index = 0; index < clusters_.size(); ++index) {
        prefetch_ahead(lods.cluster_cache(), clusters_, index);
        take_cluster(clusters_[index], lods);
    }
    runs_.reserve(loose_.capacity());
    runs_.resize(lods.make_keys(loose_, runs_.extend(loose_.size())) - runs_.data());
    for (const KeyRun& run : runs_) {
        count(run.key, run.count);
    }

    // In a fixed order, so that surfaces at one depth do not flicker as the view changes.
    std::ranges::sort(groups_, {}, &RowGroup::key);
    std::uint32_t total = 0;
    for (RowGroup& group : groups_) {
        group.first = static_cast<std::uint32_t>(rows.size()) + total;
        group.count = std::exchange(counts_[group.key], total);
        total += group.count;
    }
    scatter(lods.cluster_cache(), rows.extend(total));
    for (const RowGroup& group : groups_) {
        counts_[group.key] = 0;
    }
    return groups_;
}

// All that depends on the view has room for the whole scene, so looking round allocates nothing.
void RowGrouper::prepare(const SceneView& scene, ClusterCache& cache) {
    const auto make_room = [](auto& array, std::size_t size) {
        array.clear();
        array.reserve(size > array.capacity() ? size + size / 8 : 0);
    };
    const xcore::KdTree& tree = scene.visibility().still();
    loose_.clear();
    runs_.clear();
    make_room(clusters_, tree.cluster_limit() / 2 + 1);
    make_room(cached_, tree.cluster_limit() / 2 + 1);
    counts_.resize(std::max(counts_.size(), 2 * scene.appearances.id_count() << level_bits));
    make_room(groups_, std::min(counts_.size(), scene.hierarchy.node_count()));

    const std::size_t words = tree.size() + 2 * (tree.size() / 4 + tree.cluster_limit() + 1);
    if (std::exchange(cache.full, false) || words > cache.words.capacity()) {
        cache.clusters.clear();
        make_room(cache.words, words);
    }
    cache.clusters.resize(tree.cluster_limit());
}

void RowGrouper::take_cluster(const xcore::KdCluster& cluster, LodChooser& lods) {
    ClusterCache& cache = lods.cluster_cache();
    CachedCluster& cached = cache.clusters[cluster.index];
    const std::uint64_t last_seen = std::exchange(cached.revision, cluster.revision);
    if (last_seen != cluster.revision && last_seen != 0) {
        // One that has just changed may well change again.
        cached.runs = 0;
        cached.expires = 0.0;
    } else if (!(cache.odometer < cached.expires)) {
        const std::size_t room = cluster.ids.size() + 2 * most_runs_in(cluster.ids.size());
        if (room > cached.room && cluster.ids.size() <= largest_cluster) {
            cache.full = cache.full || cache.words.size() + room > cache.words.capacity();
            if (!cache.full) {
                cached.first =
                    static_cast<std::uint32_t>(cache.words.extend(room) - cache.words.data());
                cached.room = static_cast<std::uint16_t>(room);
            }
        }
        cached.runs = 0;
        if (room <= cached.room) {
            group_cluster(cache, cached, cluster.ids, lods);
        }
    }
    if (cached.runs == 0) {
        loose_.append(cluster.ids);
        return;
    }
    cached_.push_back(cached);
    for (std::size_t run = 0; run < cached.runs; ++run) {
        count(cache.words[cached.first + 2 * run], cache.words[cached.first + 2 * run + 1]);
    }
}

void RowGrouper::count(std::uint32_t key, std::uint32_t rows) {
    if (counts_[key] == 0) {
        groups_.push_back({key, 0, 0});
    }
    counts_[key] += rows;
}

void RowGrouper::scatter(const ClusterCache& cache, Row* sorted) {
    std::uint32_t* places = counts_.data();
    const Row* loose = loose_.data();
    for (const auto [key, count] : runs_) {
        Row* place = sorted + std::exchange(places[key], places[key] + count);
        if (count == 1) {
            *place = *loose;
        } else {
            std::copy_n(loose, count, place);
        }
        loose += count;
    }
    for (const CachedCluster& cached : cached_) {
        const std::uint32_t* run = &cache.words[cached.first];
        const Row* rows = run + std::size_t{2} * cached.runs;
        for (const std::uint32_t* end = rows; run != end; run += 2) {
            std::copy_n(rows, run[1], sorted + places[run[0]]);
            places[run[0]] += run[1];
            rows += run[1];
        }
    }
}

}  // namespace xgfx::detail
