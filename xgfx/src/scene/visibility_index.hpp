#pragma once

#include <xcore/geometry/box_array.hpp>
#include <xcore/geometry/kd_tree.hpp>

#include "scene/paged_array.hpp"
#include "scene/row.hpp"

namespace xgfx::detail {

/// The world boxes of all that can be drawn. Those that have moved lately are in a flat array,
/// where a change is a few stores. The others are in a tree, where culling skips most of them.
class VisibilityIndex {
public:
    /// Makes room for all rows below `count`.
    void resize(std::size_t count) { grow_to(positions_, count, none); }

    [[nodiscard]] std::size_t capacity() const { return positions_.capacity(); }

    /// A row whose box is empty or NaN is not drawn.
    void place(std::span<const Row> rows, std::span<const xcore::Aabb> boxes);
    /// Does the same for a chunk of rows from `first` on, which are one box, transformed.
    /// It gives false, with nothing done, unless they are side by side among those that move.
    [[nodiscard]] bool try_place_copies(Row first, std::span<const xcore::Transform> transforms,
                                        const xcore::Aabb& box);
    /// Does nothing if it is not here.
    void remove(Row row);

    /// Counts a frame, and moves some of the boxes that have come to rest into the tree.
    void tick();

    /// Tells those that cache clusters that the row's batch has changed.
    void touch(Row row);

    /// Clusters of still rows that are wholly in view go to `whole`, and other rows to `visible`.
    void cull(const xcore::Frustum& frustum, xcore::CArray<Row>& visible,
              xcore::CArray<xcore::KdCluster>& whole) const;
    [[nodiscard]] const xcore::KdTree& still() const { return still_; }
    /// Calls `test` for the rows whose boxes the ray meets. It may skip those beyond a hit.
    void raycast(const xcore::Ray& ray, float max_distance,
                 const xcore::KdTree::RayTest& test) const;
    /// Empty if it is not here.
    [[nodiscard]] xcore::Aabb box(Row row) const;
    [[nodiscard]] xcore::Aabb bounds() const;

private:
    static constexpr std::uint32_t in_tree = none - 1;

    void place_elsewhere(Row row, const xcore::Aabb& box);

    xcore::KdTree still_;
    xcore::BoxArray moving_;
    xcore::CArray<std::uint32_t> moved_at_;   // By position in `moving_`.
    xcore::CArray<std::uint32_t> positions_;  // By row: in `moving_`, or `in_tree`, or `none`.
    std::uint32_t tick_ = 0;
    std::size_t next_to_visit_ = 0;
};

}  // namespace xgfx::detail
