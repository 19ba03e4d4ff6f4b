#pragma once

#include "collision/convex/convex.hpp"

#include <limits>

namespace xgame::detail {

/// A box that moves in a straight line, for finding what a query may touch. Meeting another box is
/// the slab test of a ray against that box, grown by this one.
class SweptBox {
public:
    /// What `entry` gives for a box that is never met.
    static constexpr double never = std::numeric_limits<double>::infinity();

    SweptBox(const Vector& center, const Vector& half_size, const Vector& direction)
        : center_(center), half_size_(half_size), direction_(direction) {
        // With a huge number for "no motion", one formula serves, and makes no NaN.
        const auto rate = [](double speed) { return std::abs(speed) > 1e-99 ? 1.0 / speed : 1e99; };
        rate_ = {rate(direction.x), rate(direction.y), rate(direction.z)};
        spread_ = half_size * glm::abs(rate_);
    }

    /// The box around `convex`, with `padding` to spare.
    [[nodiscard]] static SweptBox around(const ConvexShape& convex, const Vector& direction,
                                         double padding = 1e-5) {
        const auto [lower, upper] = convex.corners();
        return {(lower + upper) * 0.5, (upper - lower) * 0.5 + padding, direction};
    }

    /// The same sweep in other coordinates, with the same times.
    [[nodiscard]] SweptBox transformed(const Frame& frame) const {
        const glm::dmat3& axes = frame.axes;
        const glm::dmat3 absolute(glm::abs(axes[0]), glm::abs(axes[1]), glm::abs(axes[2]));
        return {frame.point(center_), absolute * half_size_, axes * direction_};
    }

    /// The first time, from 0 on, at which it overlaps `box`.
    [[nodiscard]] double entry(const xcore::Aabb& box) const {
        const Vector one = (Vector(box.lower) - center_) * rate_;
        const Vector other = (Vector(box.upper) - center_) * rate_;
        const auto enter = [&](int axis) { return (glm::min)(one[axis], other[axis]); };
        const auto leave = [&](int axis) { return (glm::max)(one[axis], other[axis]); };
        const double first = (glm::max)((glm::max)(enter(0) - spread_.x, enter(1) - spread_.y),
                                        (glm::max)(enter(2) - spread_.z, 0.0));
        const double last = (glm::min)((glm::min)(leave(0) + spread_.x, leave(1) + spread_.y),
                                       leave(2) + spread_.z);
        return first <= last ? first : never;
    }

    /// The lower and upper corners of all that it covers by `time`.
    [[nodiscard]] std::array<Vector, 2> corners(double time) const {
        const Vector end = center_ + direction_ * time;
        return {(glm::min)(center_, end) - half_size_, (glm::max)(center_, end) + half_size_};
    }
    [[nodiscard]] const Vector& direction() const { return direction_; }

private:
    Vector center_;
    Vector half_size_;
    Vector direction_;
    Vector rate_;
    Vector spread_;
};

}  // namespace xgame::detail
