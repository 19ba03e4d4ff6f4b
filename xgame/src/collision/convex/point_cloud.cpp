#include "collision/convex/point_cloud.hpp"

#include <algorithm>
#include <cfloat>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "collision/convex/point_cloud.cpp"
#include <hwy/foreach_target.h>

#include "simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace xgame::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

std::size_t furthest_index(std::span<const PointGroup> groups, float x, float y, float z) {
    const xcore::HWY_NAMESPACE::Floats tag;
    const hn::RebindToSigned<xcore::HWY_NAMESPACE::Floats> integers;
    const auto step = hn::Set(integers, static_cast<int>(hn::Lanes(tag)));
    auto index = hn::Iota(integers, 0);
    auto best_index = index;
    auto best = hn::Set(tag, -FLT_MAX);
    for (const PointGroup& group : groups) {
        for (std::size_t lane = 0; lane < group[0].size(); lane += hn::Lanes(tag)) {
            auto reach = hn::Mul(hn::Set(tag, x), hn::LoadU(tag, &group[0][lane]));
            reach = hn::MulAdd(hn::Set(tag, y), hn::LoadU(tag, &group[1][lane]), reach);
            reach = hn::MulAdd(hn::Set(tag, z), hn::LoadU(tag, &group[2][lane]), reach);
            best_index =
                hn::IfThenElse(hn::RebindMask(integers, hn::Gt(reach, best)), index, best_index);
            best = hn::Max(best, reach);
            index = hn::Add(index, step);
        }
    }
    const auto winners = hn::RebindMask(integers, hn::Eq(best, hn::MaxOfLanes(tag, best)));
    return hn::GetLane(hn::MaxOfLanes(integers, hn::IfThenElseZero(winners, best_index)));
}

}  // namespace xgame::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace xgame::detail {

HWY_EXPORT(furthest_index);

PointCloud::PointCloud(std::span<const glm::vec3> points) : groups_((points.size() + 7) / 8) {
    for (std::size_t index = 0; index < groups_.size() * 8; ++index) {
        const glm::vec3& point = points[std::min(index, points.size() - 1)];
        for (int axis = 0; axis < 3; ++axis) {
            groups_[index / 8][axis][index % 8] = point[axis];
        }
    }
}

glm::dvec3 PointCloud::furthest(const glm::dvec3& direction) const {
    glm::vec3 narrow(direction);
    const double size = std::abs(direction.x) + std::abs(direction.y) + std::abs(direction.z);
    if (size < 1e-15 || size > 1e15) [[unlikely]] {
        narrow = direction / std::max(size, DBL_MIN);
    }
    const std::size_t index =
        HWY_DYNAMIC_DISPATCH(furthest_index)(groups_, narrow.x, narrow.y, narrow.z);
    const PointGroup& group = groups_[index / 8];
    return {group[0][index % 8], group[1][index % 8], group[2][index % 8]};
}

}  // namespace xgame::detail
#endif
