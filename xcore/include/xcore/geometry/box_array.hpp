#pragma once

#include <xcore/containers/carray.hpp>
#include <xcore/geometry/aabb.hpp>
#include <xcore/geometry/plane.hpp>

#include <array>
#include <cstdint>

namespace xcore {

namespace detail {
/// Eight boxes, one array a coordinate.
struct BoxGroup {
    static constexpr std::size_t size = 8;
    std::array<std::array<float, size>, 3> lower;
    std::array<std::array<float, size>, 3> upper;
};
}  // namespace detail

/// Boxes with ids, culled in one flat SIMD pass. It suits boxes that change every frame; those
/// that stay put are better off in a `KdTree`. Positions are not checked.
class BoxArray {
public:
    [[nodiscard]] std::size_t size() const { return ids_.size(); }
    /// By position.
    [[nodiscard]] std::span<const std::uint32_t> ids() const { return ids_; }

    void push_back(std::uint32_t id, const Aabb& box);
    /// Removes a box by moving the last one into its place.
    void swap_remove(std::size_t position);

    [[nodiscard]] Aabb box(std::size_t position) const {
        const detail::BoxGroup& group = groups_[position / detail::BoxGroup::size];
        const std::size_t lane = position % detail::BoxGroup::size;
        return {{group.lower[0][lane], group.lower[1][lane], group.lower[2][lane]},
                {group.upper[0][lane], group.upper[1][lane], group.upper[2][lane]}};
    }

    void set_box(std::size_t position, const Aabb& box) {
        detail::BoxGroup& group = groups_[position / detail::BoxGroup::size];
        const std::size_t lane = position % detail::BoxGroup::size;
        group.lower[0][lane] = box.lower.x;
        group.lower[1][lane] = box.lower.y;
        group.lower[2][lane] = box.lower.z;
        group.upper[0][lane] = box.upper.x;
        group.upper[1][lane] = box.upper.y;
        group.upper[2][lane] = box.upper.z;
    }

    /// Sets the boxes from the position `first` on to what `box` becomes after each transform.
    void set_boxes(std::size_t first, std::span<const Transform> transforms, const Aabb& box);

    /// Appends, in order, the ids of the boxes that are not wholly behind any of the planes.
    void cull(std::span<const Plane> planes, CArray<std::uint32_t>& visible) const;

private:
    CArray<detail::BoxGroup> groups_;
    CArray<std::uint32_t> ids_;
};

}  // namespace xcore
