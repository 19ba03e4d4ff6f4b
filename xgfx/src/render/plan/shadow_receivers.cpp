#include "render/plan/shadow_receivers.hpp"

#include <algorithm>
#include <numeric>

namespace xgfx::detail {

xcore::Aabb ShadowReceivers::find(const VisibilityIndex& visibility, const xcore::Frustum& frustum,
                                  float gap) {
    rows_.clear();
    rows_.reserve(visibility.capacity());
    clusters_.clear();
    clusters_.reserve(visibility.still().cluster_limit());
    visibility.cull(frustum, rows_, clusters_);
    for (const xcore::KdCluster& cluster : clusters_) {
        rows_.append(cluster.ids);
    }
    const auto bounds_between = [&](float lowest, float highest) {
        xcore::Aabb all;
        for (const Row row : rows_) {
            if (const xcore::Aabb box = visibility.box(row);
                box.upper.y >= lowest && box.lower.y <= highest) {
                all.add(box);
            }
        }
        return all;
    };
    const xcore::Aabb all = bounds_between(-FLT_MAX, FLT_MAX);
    const float height = all.upper.y - all.lower.y;
    if (all.empty() || height <= gap) {
        return all;
    }

    // A histogram of the ground that is covered at each height, whose outer hundredths are strays.
    std::array<double, 256> areas{};
    const float step = height / areas.size();
    for (const Row row : rows_) {
        if (const xcore::Aabb box = visibility.box(row); !box.empty()) {
            const glm::dvec3 half = box.half_size();
            const auto bin = static_cast<std::size_t>((box.center().y - all.lower.y) / step);
            areas.at(std::min(bin, areas.size() - 1)) += std::pow(half.x + half.z, 2.0);
        }
    }
    std::partial_sum(areas.begin(), areas.end(), areas.begin());
    const auto height_of_share = [&](double share) {
        const auto bin = std::ranges::lower_bound(areas, share * areas.back()) - areas.begin();
        return all.lower.y + static_cast<float>(bin) * step;
    };
    return bounds_between(height_of_share(0.01) - gap, height_of_share(0.99) + step + gap);
}

}  // namespace xgfx::detail
