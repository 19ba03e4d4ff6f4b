#include "scene/visibility_index.hpp"

#include <algorithm>

namespace xgfx::detail {
namespace {

// Long enough that what moves on a slow logic tick stays out of the tree.
constexpr std::uint32_t ticks_to_rest = 30;
// Visiting a share each frame spreads the cost when many stop at once.
constexpr std::size_t ticks_to_visit_all = 64;

// False for an empty box, and for one that has overflowed.
bool is_drawable(const xcore::Aabb& box) {
    const glm::vec3 size = box.upper - box.lower;
    return size.x >= 0.0F && size.x + size.y + size.z <= FLT_MAX;
}

}  // namespace

// The flat pass rejects an empty box by itself, so on the hot path there is nothing to check.
void VisibilityIndex::place(std::span<const Row> rows, std::span<const xcore::Aabb> boxes) {
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const std::uint32_t position = positions_[rows[index]];
        if (position < in_tree) [[likely]] {
            moving_.set_box(position, boxes[index]);
            moved_at_[position] = tick_;
        } else {
            place_elsewhere(rows[index], boxes[index]);
        }
    }
}

bool VisibilityIndex::try_place_copies(Row first, std::span<const xcore::Transform> transforms,
                                       const xcore::Aabb& box) {
    const std::uint32_t position = positions_[first];
    if (position >= in_tree || !is_sequence<1>(&positions_[first])) {
        return false;
    }
    moving_.set_boxes(position, transforms, box);
    std::fill_n(&moved_at_[position], rows_per_chunk, tick_);
    return true;
}

// Most things never move, so a newcomer starts in the tree.
void VisibilityIndex::place_elsewhere(Row row, const xcore::Aabb& box) {
    if (!is_drawable(box)) {
        remove(row);
        return;
    }
    if (positions_[row] == none) {
        still_.insert(row, box);
        positions_[row] = in_tree;
        return;
    }
    moving_.push_back(row, box);
    moved_at_.push_back(tick_);
    still_.remove(row);
    positions_[row] = static_cast<std::uint32_t>(moving_.size() - 1);
}

void VisibilityIndex::remove(Row row) {
    const std::uint32_t position = positions_[row];
    if (position == in_tree) {
        still_.remove(row);
    } else if (position != none) {
        positions_[moving_.ids().back()] = position;
        moving_.swap_remove(position);
        moved_at_.swap_remove(position);
    }
    positions_[row] = none;
}

void VisibilityIndex::touch(Row row) {
    if (positions_[row] == in_tree) {
        const xcore::Aabb box = still_.box(row);
        still_.remove(row);
        still_.insert(row, box);
    }
}

void VisibilityIndex::tick() {
    ++tick_;
    for (std::size_t visits = moving_.size() / ticks_to_visit_all + 16;
         visits > 0 && moving_.size() > 0; --visits) {
        if (next_to_visit_ >= moving_.size()) {
            next_to_visit_ = 0;
        }
        if (tick_ - moved_at_[next_to_visit_] < ticks_to_rest) {
            ++next_to_visit_;
            continue;
        }
        const Row row = moving_.ids()[next_to_visit_];
        const xcore::Aabb box = moving_.box(next_to_visit_);
        remove(row);
        place_elsewhere(row, box);
    }
}

void VisibilityIndex::cull(const xcore::Frustum& frustum, xcore::CArray<Row>& visible,
                           xcore::CArray<xcore::KdCluster>& whole) const {
    still_.query(frustum, visible, whole);
    moving_.cull(frustum.planes, visible);
}

void VisibilityIndex::raycast(const xcore::Ray& ray, float max_distance,
                              const xcore::KdTree::RayTest& test) const {
    if (const auto hit = still_.raycast(ray, max_distance, test)) {
        max_distance = hit->distance;
    }
    for (const Row row : moving_.ids()) {
        const std::optional<float> entry = xcore::intersect(ray, box(row));
        if (entry && *entry <= max_distance) {
            max_distance = test(row).value_or(max_distance);
        }
    }
}

xcore::Aabb VisibilityIndex::box(Row row) const {
    if (row >= positions_.size() || positions_[row] == none) {
        return {};
    }
    const xcore::Aabb box =
        positions_[row] == in_tree ? still_.box(row) : moving_.box(positions_[row]);
    return is_drawable(box) ? box : xcore::Aabb();
}

xcore::Aabb VisibilityIndex::bounds() const {
    xcore::Aabb all = still_.bounds();
    for (const Row row : moving_.ids()) {
        all.add(box(row));
    }
    return all;
}

}  // namespace xgfx::detail
