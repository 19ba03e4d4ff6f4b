#pragma once

#include "render/plan/lod_chooser.hpp"

namespace xgfx::detail {

/// A cluster with more rows than this is not cached.
inline constexpr std::size_t largest_cluster = 128;

/// With more different keys than this among its rows, caching a cluster does not pay.
[[nodiscard]] constexpr std::size_t most_runs_in(std::size_t rows) {
    return rows / 4 + 2;
}

/// Groups a cluster's rows into its words of the cache, which have room for them and for
/// `most_runs_in`. If `cached` has runs already, those must be of the same rows. `sets` has the
/// instance set of each appearance.
void group_cluster(ClusterCache& cache, CachedCluster& cached, std::span<const Row> rows,
                   LodChooser& lods, std::span<const std::uint32_t> sets);

}  // namespace xgfx::detail
