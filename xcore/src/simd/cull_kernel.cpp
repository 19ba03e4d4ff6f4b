#include "simd/cull_kernel.hpp"

#include "simd/prefetch.hpp"

#include <algorithm>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/cull_kernel.cpp"
#include <hwy/foreach_target.h>

#include "simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace xcore::HWY_NAMESPACE {

using detail::BoxGroup;

// One bit for each box of the group that is not empty and not wholly behind a plane.
HWY_INLINE unsigned passing_boxes(const BoxGroup& group, std::span<const Plane> planes) {
    const Floats tag;
    unsigned passing = 0;
    for (std::size_t lane = 0; lane < BoxGroup::size; lane += hn::Lanes(tag)) {
        const auto load = [&](const auto& corner, int axis)
                              HWY_ATTR { return hn::LoadU(tag, &corner[axis][lane]); };
        auto keep = hn::Le(load(group.lower, 0), load(group.upper, 0));
        for (const Plane& plane : planes) {
            const auto add_axis = [&](int axis, Float sum) HWY_ATTR {
                const auto normal = hn::Set(tag, plane.normal[axis]);
                return hn::Max(hn::MulAdd(normal, load(group.lower, axis), sum),
                               hn::MulAdd(normal, load(group.upper, axis), sum));
            };
            const auto distance = add_axis(2, add_axis(1, add_axis(0, hn::Set(tag, plane.offset))));
            keep = hn::And(keep, hn::Ge(distance, hn::Zero(tag)));
        }
        std::array<std::uint8_t, 8> bits{};
        hn::StoreMaskBits(tag, keep, bits.data());
        passing |= unsigned{bits[0]} << lane;
    }
    return passing;
}

std::size_t cull_groups(const BoxGroup* groups, std::span<const std::uint32_t> ids,
                        std::span<const Plane> planes, std::uint32_t* kept) {
    constexpr unsigned whole_group = (1U << BoxGroup::size) - 1;
    std::size_t count = 0;
    for (std::size_t first = 0; first < ids.size(); first += BoxGroup::size) {
        const unsigned passing = passing_boxes(groups[first / BoxGroup::size], planes);
        const std::size_t present = std::min(BoxGroup::size, ids.size() - first);
        if (passing == whole_group && present == BoxGroup::size) {
            std::memcpy(kept + count, &ids[first], BoxGroup::size * sizeof(std::uint32_t));
            count += BoxGroup::size;
        } else if (passing != 0) {
            for (std::size_t lane = 0; lane < present; ++lane) {
                kept[count] = ids[first + lane];
                count += passing >> lane & 1U;
            }
        }
    }
    return count;
}

HWY_FLATTEN void fill_groups(std::span<BoxGroup> groups, const Transform* transforms,
                             const Aabb& box) {
    const Floats tag;
    const auto all = [tag](const glm::vec3& vector) HWY_ATTR {
        return Vector3{hn::Set(tag, vector.x), hn::Set(tag, vector.y), hn::Set(tag, vector.z)};
    };
    Boxes boxes{all(box.center()), all(box.upper - box.center())};
    for (BoxGroup& group : groups) {
        prefetch<sizeof(BoxGroup)>(&group, 16 * sizeof(BoxGroup));
        for (std::size_t first = 0; first < BoxGroup::size; first += hn::Lanes(tag)) {
            for_each_row(load_transforms(reinterpret_cast<const float*>(transforms)),
                         [&](std::size_t axis, const MatrixRow& row) HWY_ATTR {
                             auto [low, high] = extent_along(row, boxes);
                             hn::StoreU(low, tag, &group.lower[axis][first]);
                             hn::StoreU(high, tag, &group.upper[axis][first]);
                         });
            transforms += hn::Lanes(tag);
        }
    }
}

}  // namespace xcore::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace xcore {

HWY_EXPORT(cull_groups);
HWY_EXPORT(fill_groups);

std::size_t cull_groups(const detail::BoxGroup* groups, std::span<const std::uint32_t> ids,
                        std::span<const Plane> planes, std::uint32_t* kept) {
    return HWY_DYNAMIC_DISPATCH(cull_groups)(groups, ids, planes, kept);
}

void fill_groups(std::span<detail::BoxGroup> groups, const Transform* transforms, const Aabb& box) {
    HWY_DYNAMIC_DISPATCH(fill_groups)(groups, transforms, box);
}

}  // namespace xcore
#endif
