#include "render/row_groups.hpp"

#include <algorithm>

namespace xgfx::detail {
namespace {

constexpr std::size_t largest_cluster = 128;

std::size_t most_runs_in(std::size_t rows) {
    return rows / 4 + 2;
}

// Groups a cluster's rows into the memo's words, which have room for them and `most_runs_in`.
void write_memo(ClusterMemos& memos, ClusterMemo& memo, std::span<const Row> rows,
                const LodChooser& lods) {
    std::array<std::uint32_t, largest_cluster> keys{};
    memo.expires = memos.odometer + lods.make_lasting_keys(rows, keys.data());
    std::uint32_t* runs = &memos.words[memo.first];
    std::array<std::uint8_t, largest_cluster> run_of{};
    memo.runs = 0;
    for (std::size_t index = 0; index < rows.size(); ++index) {
        std::size_t run = 0;
        while (run < memo.runs && runs[2 * run] != keys[index]) {
            ++run;
        }
        if (run == most_runs_in(rows.size())) {
            memo.runs = 0;
            return;
        }
        if (run == memo.runs) {
            ++memo.runs;
            runs[2 * run] = keys[index];
            runs[2 * run + 1] = 0;
        }
        ++runs[2 * run + 1];
        run_of[index] = static_cast<std::uint8_t>(run);
    }

    std::array<std::uint32_t, largest_cluster> next{2U * memo.runs};
    for (std::size_t run = 1; run < memo.runs; ++run) {
        next[run] = next[run - 1] + runs[2 * run - 1];
    }
    for (std::size_t index = 0; index < rows.size(); ++index) {
        runs[next[run_of[index]]++] = rows[index];
    }
}

}  // namespace

std::span<const RowGroup> RowGrouper::gather(SceneData& scene, const xcore::Frustum& frustum,
                                             const LodChooser& lods, xcore::CArray<Row>& rows) {
    prepare(scene);
    scene.visibility.cull(frustum, loose_, clusters_);
    for (const xcore::KdCluster& cluster : clusters_) {
        take_cluster(scene.cluster_memos, cluster, lods);
    }
    keys_.reserve(loose_.capacity());
    lods.make_keys(loose_, keys_.extend(loose_.size()));
    count_loose_rows();

    // In a fixed order, so that surfaces at one depth do not flicker as the view changes.
    std::ranges::sort(groups_, {}, &RowGroup::key);
    std::uint32_t total = 0;
    for (RowGroup& group : groups_) {
        group.first = static_cast<std::uint32_t>(rows.size()) + total;
        group.count = std::exchange(counts_[group.key], total);
        total += group.count;
    }
    scatter(scene.cluster_memos, rows.extend(total));
    for (const RowGroup& group : groups_) {
        counts_[group.key] = 0;
    }
    return groups_;
}

// All that depends on the view has room for the whole scene, so looking round allocates nothing.
void RowGrouper::prepare(SceneData& scene) {
    const auto make_room = [](auto& array, std::size_t size) {
        array.clear();
        array.reserve(size > array.capacity() ? size + size / 8 : 0);
    };
    const xcore::KdTree& tree = scene.visibility.still();
    loose_.clear();
    keys_.clear();
    make_room(clusters_, tree.cluster_limit() / 2 + 1);
    make_room(remembered_, tree.cluster_limit() / 2 + 1);
    counts_.resize(std::max(counts_.size(), 2 * scene.appearances.id_count() << level_bits));
    make_room(groups_, std::min(counts_.size(), scene.nodes.handles.size()));

    ClusterMemos& memos = scene.cluster_memos;
    const std::size_t words = tree.size() + 2 * (tree.size() / 4 + tree.cluster_limit() + 1);
    if (std::exchange(memos.full, false) || words > memos.words.capacity()) {
        memos.memos.clear();
        make_room(memos.words, words);
    }
    memos.memos.resize(tree.cluster_limit());
}

void RowGrouper::take_cluster(ClusterMemos& memos, const xcore::KdCluster& cluster,
                              const LodChooser& lods) {
    ClusterMemo& memo = memos.memos[cluster.index];
    const std::uint64_t last_seen = std::exchange(memo.revision, cluster.revision);
    if (last_seen != cluster.revision && last_seen != 0) {
        // One that has just changed may well change again.
        memo.runs = 0;
        memo.expires = 0.0;
    } else if (!(memos.odometer < memo.expires)) {
        const std::size_t room = cluster.ids.size() + 2 * most_runs_in(cluster.ids.size());
        if (room > memo.room && cluster.ids.size() <= largest_cluster) {
            memos.full = memos.full || memos.words.size() + room > memos.words.capacity();
            if (!memos.full) {
                memo.first =
                    static_cast<std::uint32_t>(memos.words.extend(room) - memos.words.data());
                memo.room = static_cast<std::uint16_t>(room);
            }
        }
        memo.runs = 0;
        if (room <= memo.room) {
            write_memo(memos, memo, cluster.ids, lods);
        }
    }
    if (memo.runs == 0) {
        loose_.append(cluster.ids);
        return;
    }
    remembered_.push_back(memo);
    for (std::size_t run = 0; run < memo.runs; ++run) {
        count(memos.words[memo.first + 2 * run], memos.words[memo.first + 2 * run + 1]);
    }
}

void RowGrouper::count(std::uint32_t key, std::uint32_t rows) {
    if (counts_[key] == 0) {
        groups_.push_back({key, 0, 0});
    }
    counts_[key] += rows;
}

// By runs, since neighbours are mostly alike.
void RowGrouper::count_loose_rows() {
    const std::span<const std::uint32_t> keys = keys_;
    for (auto run = keys.begin(); run != keys.end();) {
        const auto end = std::find_if(run + 1, keys.end(),
                                      [key = *run](std::uint32_t other) { return other != key; });
        count(*run, static_cast<std::uint32_t>(end - run));
        run = end;
    }
}

void RowGrouper::scatter(const ClusterMemos& memos, Row* sorted) {
    std::uint32_t* places = counts_.data();
    if (groups_.size() == 1) {
        places[groups_[0].key] = static_cast<std::uint32_t>(loose_.size());
        std::ranges::copy(loose_, sorted);
    } else {
        const std::uint32_t* keys = keys_.data();
        for (const Row row : loose_) {
            sorted[places[*keys++]++] = row;
        }
    }
    for (const ClusterMemo& memo : remembered_) {
        const std::uint32_t* run = &memos.words[memo.first];
        const Row* rows = run + std::size_t{2} * memo.runs;
        for (const std::uint32_t* end = rows; run != end; run += 2) {
            std::copy_n(rows, run[1], sorted + places[run[0]]);
            places[run[0]] += run[1];
            rows += run[1];
        }
    }
}

}  // namespace xgfx::detail
