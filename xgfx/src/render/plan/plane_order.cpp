#include "render/plan/plane_order.hpp"

#include <algorithm>
#include <cfloat>

namespace xgfx::detail {

void PlaneOrder::restart(const glm::vec3& forward, const glm::vec3& way_to_eye) {
    forward_ = forward;
    way_to_eye_ = way_to_eye;
    smallest_radius_ = FLT_MAX;
    planes_.clear();
    planes_.reserve(most_planes);
}

int PlaneOrder::flat_axis(const glm::vec3& half) {
    for (int axis = 0; axis < 3; ++axis) {
        if (10.0F * half[axis] < std::min(half[(axis + 1) % 3], half[(axis + 2) % 3])) {
            return axis;
        }
    }
    return -1;
}

void PlaneOrder::add_if_flat(const xcore::Affine& world, const xcore::Aabb& box) {
    const glm::vec3 scale(glm::length(world.column(0)), glm::length(world.column(1)),
                          glm::length(world.column(2)));
    const int axis = flat_axis(box.half_size() * scale);
    if (axis < 0) {
        return;
    }
    const auto half_side = [&](int step) {
        return world.column((axis + step) % 3) * box.half_size()[(axis + step) % 3];
    };
    const glm::vec3 center = xcore::transform_point(world, box.center());
    glm::vec3 normal = glm::normalize(glm::cross(half_side(1), half_side(2)));
    if (!xcore::is_finite(normal)) {
        return;
    }
    const glm::vec3 to_eye = way_to_eye_ == glm::vec3(0.0F) ? -center : way_to_eye_;
    normal = glm::dot(normal, to_eye) < 0.0F ? -normal : normal;
    const float radius = glm::length(half_side(1) + half_side(2));
    const float depth = glm::dot(center, forward_);
    const float reach =
        std::abs(glm::dot(half_side(1), forward_)) + std::abs(glm::dot(half_side(2), forward_));
    const Plane added{normal,
                      -glm::dot(normal, center),
                      1e-5F * (radius + glm::length(center)),
                      radius,
                      depth - reach,
                      depth + reach};

    // The tiles of one lake share a plane.
    for (Plane& plane : planes_) {
        if (glm::dot(plane.normal, normal) > 0.99999F &&
            std::abs(glm::dot(plane.normal, center) + plane.offset) <= added.tolerance) {
            plane = {plane.normal,
                     plane.offset,
                     std::max(plane.tolerance, added.tolerance),
                     std::max(plane.radius, radius),
                     std::min(plane.nearest, added.nearest),
                     std::max(plane.farthest, added.farthest)};
            return;
        }
    }
    if (planes_.size() < most_planes) {
        planes_.push_back(added);
    } else if (Plane& least = *std::ranges::min_element(planes_, {}, &Plane::radius);
               least.radius < radius) {
        least = added;
    }
}

// Each plane sorts the tiles at its depths into those behind, in and before it, and keeps their
// order otherwise. The largest has the last word.
void PlaneOrder::apply(std::span<const SortPoint> points, std::span<xcore::SortItem> order,
                       std::span<xcore::SortItem> spare) {
    std::ranges::sort(planes_, {}, &Plane::radius);
    for (const Plane& plane : planes_) {
        if (plane.radius < 4.0F * smallest_radius_) {
            continue;
        }
        std::size_t first = order.size();
        std::size_t end = 0;
        for (std::size_t index = 0; index < order.size(); ++index) {
            const SortPoint& point = points[order[index].value];
            const float height = glm::dot(plane.normal, point.center) + plane.offset;
            order[index].key = height < -plane.tolerance ? 0 : (height <= plane.tolerance ? 1 : 2);
            if (point.depth >= plane.nearest && point.depth <= plane.farthest) {
                first = std::min(first, index);
                end = index + 1;
            }
        }
        if (first < end) {
            xcore::radix_sort(order.subspan(first, end - first), spare);
        }
    }
}

}  // namespace xgfx::detail
