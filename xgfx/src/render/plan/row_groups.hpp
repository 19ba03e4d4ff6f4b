#pragma once

#include "render/plan/instance_sets.hpp"
#include "render/plan/lod_chooser.hpp"

namespace xgfx::detail {

/// A set has a key for each level, mirrored and not.
inline constexpr std::uint32_t keys_per_set = 2U << level_bits;

/// Gives a key the number that `table` has for its own, and keeps its mirroring and its level.
[[nodiscard]] inline std::uint32_t renumbered(std::uint32_t key,
                                              std::span<const std::uint32_t> table) {
    return table[key / keys_per_set] * keys_per_set + key % keys_per_set;
}

/// Rows of one instance set at one level of detail, as a range of a list.
struct RowGroup {
    std::uint32_t key;  ///< As a `KeyRun`'s, with the set in place of the appearance.
    std::uint32_t first;
    std::uint32_t count;

    [[nodiscard]] std::uint32_t set() const { return key / keys_per_set; }
    [[nodiscard]] std::uint32_t mirrored() const { return key >> level_bits & 1U; }
    [[nodiscard]] std::uint32_t level() const { return key % (1U << level_bits); }
};

/// What to look for rows in, and how to group them.
struct GatherRequest {
    const SceneView& scene;
    const InstanceSets& sets;
    const xcore::Frustum& frustum;
    LodChooser& lods;
    bool casters;  ///< Whether the groups are of the sets that cast shadows.
};

/// A counting sort that touches only the sets in view.
class RowGrouper {
public:
    /// Appends to `rows` all that are in the frustum, group by group. Valid until the next call.
    [[nodiscard]] std::span<const RowGroup> gather(const GatherRequest& request,
                                                   xcore::CArray<Row>& rows);

private:
    struct KeyedRow {
        std::uint32_t key;
        Row row;
    };

    void prepare(const GatherRequest& request);
    void take_cluster(const xcore::KdCluster& cluster, const GatherRequest& request);
    void count(std::uint32_t key, std::uint32_t rows) {
        const std::uint32_t set = key / keys_per_set;
        seen_sets_[set / 64] |= std::uint64_t{1} << set % 64;
        seen_keys_[set] |= static_cast<std::uint16_t>(1U << key % keys_per_set);
        count_of(key) += rows;
    }
    /// The key under which rows are counted, given the one that they have in the picture.
    [[nodiscard]] std::uint32_t final_key(std::uint32_t key) const {
        return casters_.empty() ? key : renumbered(key, casters_);
    }
    /// Those of one mirroring and level lie together, since most sets are seen in only one.
    [[nodiscard]] std::uint32_t& count_of(std::uint32_t key) {
        return counts_[key % keys_per_set * seen_keys_.size() + key / keys_per_set];
    }
    /// Makes a group for each key that has a count, and turns the counts into places.
    void make_groups(std::uint32_t first);
    void scatter(const ClusterCache& cache, Row* sorted);

    std::span<const std::uint32_t> casters_;  // Empty for the picture.
    xcore::CArray<xcore::KdCluster> clusters_;
    xcore::CArray<CachedCluster> cached_;  // Those of the clusters whose rows are not loose.
    xcore::CArray<Row> loose_;
    xcore::CArray<KeyRun> runs_;  // Of the loose rows.
    xcore::CArray<KeyedRow> keyed_;
    // These three are all zero between calls.
    xcore::CArray<std::uint32_t> counts_;
    xcore::CArray<std::uint16_t> seen_keys_;  // By set, with a bit for each key that has a count.
    xcore::CArray<std::uint64_t> seen_sets_;  // A bit for each.
    xcore::CArray<RowGroup> groups_;
};

}  // namespace xgfx::detail
