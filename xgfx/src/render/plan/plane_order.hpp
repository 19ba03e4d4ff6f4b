#pragma once

#include <xcore/containers/carray.hpp>
#include <xcore/containers/radix_sort.hpp>
#include <xcore/geometry/aabb.hpp>
#include <xcore/geometry/transform.hpp>

#include <algorithm>
#include <span>

namespace xgfx::detail {

/// Where a blended tile is, relative to the eye.
struct SortPoint {
    glm::vec3 center;
    float depth;
};

/// Puts what is blended on the right side of large flat surfaces, such as water or a window. The
/// depth of such a surface's centre says nothing about what it covers. But, as in a BSP tree, what
/// is on the eye's side of its plane can never be behind it, and the rest never in front.
class PlaneOrder {
public:
    /// `way_to_eye` is zero with perspective, where the eye is at the origin.
    void restart(const glm::vec3& forward, const glm::vec3& way_to_eye);

    /// Notes the size of a tile, which decides what counts as large.
    void note_size(float radius) { smallest_radius_ = std::min(smallest_radius_, radius); }
    /// The axis along which a box is so thin that it counts as flat, or -1.
    [[nodiscard]] static int flat_axis(const glm::vec3& half);
    /// `world` takes `box` to around the eye. It is left out unless it is flat there.
    void add_if_flat(const xcore::Affine& world, const xcore::Aabb& box);

    /// `order` is from back to front, with indices of `points` as values. `spare` is as large.
    void apply(std::span<const SortPoint> points, std::span<xcore::SortItem> order,
               std::span<xcore::SortItem> spare);

private:
    static constexpr std::size_t most_planes = 8;

    struct Plane {
        glm::vec3 normal;  // Towards the eye.
        float offset;
        float tolerance;  // What is nearer to it than this is in it.
        float radius;
        float nearest;  // Depths.
        float farthest;
    };

    glm::vec3 forward_{0.0F};
    glm::vec3 way_to_eye_{0.0F};
    float smallest_radius_ = 0.0F;
    xcore::CArray<Plane> planes_;
};

}  // namespace xgfx::detail
