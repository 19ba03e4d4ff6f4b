#include "render/plan/row_groups.hpp"

#include "render/plan/cluster_grouping.hpp"

#include <hwy/cache_control.h>

#include <algorithm>
#include <bit>

namespace xgfx::detail {
namespace {

// A cluster's record says where its words are, so it is asked for earlier than they are.
void prefetch_ahead(const ClusterCache& cache, std::span<const xcore::KdCluster> clusters,
                    std::size_t index) {
    if (index + 12 < clusters.size()) {
        hwy::Prefetch(&cache.clusters[clusters[index + 12].index]);
        hwy::Prefetch(cache.words.data() + cache.clusters[clusters[index + 6].index].first);
    }
}

}  // namespace

std::span<const RowGroup> RowGrouper::gather(const GatherRequest& request,
                                             xcore::CArray<Row>& rows) {
    LodChooser& lods = request.lods;
    prepare(request);
    request.scene.visibility().cull(request.frustum, loose_, clusters_);
    for (std::size_t index = 0; index < clusters_.size(); ++index) {
        prefetch_ahead(lods.cluster_cache(), clusters_, index);
        take_cluster(clusters_[index], request);
    }
    runs_.reserve(loose_.capacity());
    runs_.resize(lods.make_keys(loose_, runs_.extend(loose_.size())) - runs_.data());
    for (KeyRun& run : runs_) {
        run.key = final_key(renumbered(run.key, request.sets.by_appearance()));
        count(run.key, run.count);
    }

    const auto first = static_cast<std::uint32_t>(rows.size());
    make_groups(first);
    static_cast<void>(
        rows.extend(groups_.empty() ? 0 : groups_.back().first + groups_.back().count - first));
    scatter(lods.cluster_cache(), rows.data());
    for (const RowGroup& group : groups_) {
        count_of(group.key) = 0;
    }
    return groups_;
}

// In a fixed order, so that surfaces at one depth do not flicker as the view changes.
void RowGrouper::make_groups(std::uint32_t first) {
    for (std::uint32_t word = 0; word < seen_sets_.size(); ++word) {
        for (std::uint64_t sets = std::exchange(seen_sets_[word], 0); sets != 0; sets &= sets - 1) {
            const std::uint32_t set = 64 * word + std::countr_zero(sets);
            for (unsigned keys = std::exchange(seen_keys_[set], 0); keys != 0; keys &= keys - 1) {
                const std::uint32_t key = set * keys_per_set + std::countr_zero(keys);
                const std::uint32_t count = std::exchange(count_of(key), first);
                groups_.push_back({key, std::exchange(first, first + count), count});
            }
        }
    }
}

// All that depends on the view has room for the whole scene, so looking round allocates nothing.
void RowGrouper::prepare(const GatherRequest& request) {
    const SceneView& scene = request.scene;
    ClusterCache& cache = request.lods.cluster_cache();
    const auto make_room = [](auto& array, std::size_t size) {
        array.clear();
        array.reserve(size > array.capacity() ? size + size / 8 : 0);
    };
    const xcore::KdTree& tree = scene.visibility().still();
    loose_.clear();
    runs_.clear();
    make_room(clusters_, tree.cluster_limit() / 2 + 1);
    make_room(cached_, tree.cluster_limit() / 2 + 1);
    seen_keys_.resize(std::max(seen_keys_.size(), request.sets.count()));
    seen_sets_.resize(seen_keys_.size() / 64 + 1);
    counts_.resize(seen_keys_.size() * keys_per_set);
    make_room(groups_, std::min(counts_.size(), scene.hierarchy.node_count()));
    casters_ = request.casters ? request.sets.casters() : std::span<const std::uint32_t>();

    const std::size_t words = tree.size() + 2 * (tree.size() / 4 + tree.cluster_limit() + 1);
    const std::uint64_t revision = request.sets.revision();
    cache.full |= std::exchange(cache.sets_revision, revision) != revision;
    if (std::exchange(cache.full, false) || words > cache.words.capacity()) {
        cache.clusters.clear();
        make_room(cache.words, words);
    }
    cache.clusters.resize(tree.cluster_limit());
}

void RowGrouper::take_cluster(const xcore::KdCluster& cluster, const GatherRequest& request) {
    ClusterCache& cache = request.lods.cluster_cache();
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
        if (room <= cached.room) {
            group_cluster(cache, cached, cluster.ids, request.lods, request.sets.by_appearance());
        }
    }
    if (cached.runs == 0) {
        loose_.append(cluster.ids);
        return;
    }
    cached_.push_back(cached);
    for (std::size_t run = 0; run < cached.runs; ++run) {
        count(final_key(cache.words[cached.first + 2 * run]),
              cache.words[cached.first + 2 * run + 1]);
    }
}

void RowGrouper::count(std::uint32_t key, std::uint32_t rows) {
    const std::uint32_t set = key / keys_per_set;
    seen_sets_[set / 64] |= std::uint64_t{1} << set % 64;
    seen_keys_[set] |= 1U << key % keys_per_set;
    count_of(key) += rows;
}

void RowGrouper::scatter(const ClusterCache& cache, Row* sorted) {
    const Row* loose = loose_.data();
    for (const auto [key, count] : runs_) {
        Row* place = sorted + std::exchange(count_of(key), count_of(key) + count);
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
            std::uint32_t& place = count_of(final_key(run[0]));
            std::copy_n(rows, run[1], sorted + std::exchange(place, place + run[1]));
            rows += run[1];
        }
    }
}

}  // namespace xgfx::detail
