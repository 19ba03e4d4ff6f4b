#pragma once

#include <xcore/geometry/aabb.hpp>

#include <glm/mat3x3.hpp>

#include <cmath>
#include <limits>

namespace xcore::detail {

/// A box that moves in a straight line, for finding what a query may touch. Meeting another box is
/// the slab test of a ray against that box, grown by this one.
class SweptBox {
public:
    /// What `entry` gives for a box that is never met.
    static constexpr double never = std::numeric_limits<double>::infinity();

    SweptBox(const glm::dvec3& center, const glm::dvec3& half_size, const glm::dvec3& direction)
        : center_(center), half_size_(half_size), direction_(direction) {
        // With a huge number for "no motion", one formula serves, and makes no NaN.
        const auto rate = [](double speed) { return std::abs(speed) > 1e-99 ? 1.0 / speed : 1e99; };
        rate_ = {rate(direction.x), rate(direction.y), rate(direction.z)};
        spread_ = half_size * glm::abs(rate_);
    }

    /// The same sweep in other coordinates, with the same times.
    [[nodiscard]] SweptBox transformed(const glm::dmat3& axes, const glm::dvec3& origin) const {
        const glm::dmat3 absolute(glm::abs(axes[0]), glm::abs(axes[1]), glm::abs(axes[2]));
        return {axes * center_ + origin, absolute * half_size_, axes * direction_};
    }

    /// The first time, from 0 on, at which it overlaps `box`.
    [[nodiscard]] double entry(const Aabb& box) const {
        const glm::dvec3 one = (glm::dvec3(box.lower) - center_) * rate_;
        const glm::dvec3 other = (glm::dvec3(box.upper) - center_) * rate_;
        const auto enter = [&](int axis) { return (glm::min)(one[axis], other[axis]); };
        const auto leave = [&](int axis) { return (glm::max)(one[axis], other[axis]); };
        const double first = (glm::max)((glm::max)(enter(0) - spread_.x, enter(1) - spread_.y),
                                        (glm::max)(enter(2) - spread_.z, 0.0));
        const double last = (glm::min)((glm::min)(leave(0) + spread_.x, leave(1) + spread_.y),
                                       leave(2) + spread_.z);
        return first <= last ? first : never;
    }

    /// The lower and upper corners of all that it covers by `time`.
    [[nodiscard]] std::array<glm::dvec3, 2> corners(double time) const {
        const glm::dvec3 end = center_ + direction_ * time;
        return {(glm::min)(center_, end) - half_size_, (glm::max)(center_, end) + half_size_};
    }
    [[nodiscard]] const glm::dvec3& direction() const { return direction_; }

private:
    glm::dvec3 center_;
    glm::dvec3 half_size_;
    glm::dvec3 direction_;
    glm::dvec3 rate_;
    glm::dvec3 spread_;
};

}  // namespace xcore::detail
