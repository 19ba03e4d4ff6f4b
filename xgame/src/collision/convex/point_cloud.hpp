#pragma once

#include <xcore/geometry/math.hpp>

#include <array>
#include <span>
#include <vector>

namespace xgame::detail {

/// Eight points, with one array for each axis.
using PointGroup = std::array<std::array<float, 8>, 3>;

/// Points laid out so that SIMD can search them.
class PointCloud {
public:
    PointCloud() = default;
    explicit PointCloud(std::span<const glm::vec3> points);

    /// The point that lies furthest along `direction`. There must be one.
    [[nodiscard]] glm::dvec3 furthest(const glm::dvec3& direction) const;

private:
    std::vector<PointGroup> groups_;
};

}  // namespace xgame::detail
