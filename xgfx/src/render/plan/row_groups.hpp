#pragma once

#include "render/plan/lod_chooser.hpp"

namespace xgfx::detail {

/// Rows of one batch at one level of detail, as a range of a list.
struct RowGroup {
    std::uint32_t key;
    std::uint32_t first;
    std::uint32_t count;

    [[nodiscard]] Batch batch() const { return key >> level_bits; }
    [[nodiscard]] std::uint32_t level() const { return key % (1U << level_bits); }
};

/// A counting sort that touches only the batches in view.
class RowGrouper {
public:
    /// Appends to `rows` all that are in the frustum, group by group. Valid until the next call.
    [[nodiscard]] std::span<const RowGroup> gather(const SceneView& scene,
                                                   const xcore::Frustum& frustum, LodChooser& lods,
                                                   xcore::CArray<Row>& rows);

private:
    void prepare(const SceneView& scene, ClusterCache& cache);
    void take_cluster(const xcore::KdCluster& cluster, LodChooser& lods);
    void count(std::uint32_t key, std::uint32_t rows);
    void scatter(const ClusterCache& cache, Row* sorted);

    xcore::CArray<xcore::KdCluster> clusters_;
    xcore::CArray<CachedCluster> cached_;  // Those of the clusters whose rows are not loose.
    xcore::CArray<Row> loose_;
    xcore::CArray<KeyRun> runs_;           // Of the loose rows.
    xcore::CArray<std::uint32_t> counts_;  // By key; all zero between calls.
    xcore::CArray<RowGroup> groups_;
};

}  // namespace xgfx::detail
