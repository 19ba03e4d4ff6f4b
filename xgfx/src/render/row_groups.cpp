#include "render/row_groups.hpp"

#include <algorithm>

namespace xgfx::detail {

std::span<const RowGroup> RowGrouper::gather(const SceneData& scene, const xcore::Frustum& frustum,
                                             const LodChooser& lods, xcore::CArray<Row>& rows) {
    visible_.clear();
    keys_.clear();
    groups_.clear();
    scene.visibility.cull(frustum, visible_);
    keys_.reserve(visible_.capacity());
    lods.make_keys(visible_, keys_.extend(visible_.size()));
    counts_.resize(std::max(counts_.size(), 2 * scene.appearances.id_count() << level_bits));
    groups_.reserve(std::min(counts_.size(), visible_.capacity()));
    Row* sorted = rows.extend(visible_.size());
    count();

    // In a fixed order, so that surfaces at one depth do not flicker as the view changes.
    std::ranges::sort(groups_, {}, &RowGroup::key);
    std::uint32_t* counts = counts_.data();
    std::uint32_t total = 0;
    for (RowGroup& group : groups_) {
        group.first = static_cast<std::uint32_t>(sorted - rows.data()) + total;
        group.count = std::exchange(counts[group.key], total);
        total += group.count;
    }
    if (groups_.size() == 1) {
        std::ranges::copy(visible_, sorted);
    } else {
        const std::uint32_t* keys = keys_.data();
        for (const Row row : visible_) {
            sorted[counts[*keys++]++] = row;
        }
    }
    for (const RowGroup& group : groups_) {
        counts[group.key] = 0;
    }
    return groups_;
}

// By runs, since neighbours are mostly alike.
void RowGrouper::count() {
    std::uint32_t* counts = counts_.data();
    for (const std::uint32_t* run = keys_.begin(); run != keys_.end();) {
        const std::uint32_t key = *run;
        const std::uint32_t* end =
            std::find_if(run + 1, std::as_const(keys_).end(),
                         [key](std::uint32_t other) { return other != key; });
        if (counts[key] == 0) {
            groups_.push_back({key, 0, 0});
        }
        counts[key] += static_cast<std::uint32_t>(end - run);
        run = end;
    }
}

}  // namespace xgfx::detail
