#pragma once

#include "physics_access.hpp"

namespace xgame::detail {

/// Shapes that are nearer than this many metres get contact points.
inline constexpr float contact_margin = 0.02F;

struct TouchPoint {
    Vector position;  ///< On the first shape.
    double distance;  ///< To the second, along the normal. It is negative where they overlap.
};

struct Touch {
    Vector normal = up;    ///< It points at the first shape.
    bool is_face = false;  ///< They lie over each other, and do not only meet at a rim.
};

/// Appends the points at which two shapes are within `limit`. The result depends on nothing but the
/// shapes' places. `center` is a point well inside the first.
std::optional<Touch> find_touch(const ConvexShape& first, const Vector& center,
                                const ConvexShape& second, bool is_height_field, double limit,
                                std::vector<TouchPoint>& points);

/// Moves to the front the deep points that span the most area, and returns their number, up to 4.
[[nodiscard]] int reduce_points(std::span<TouchPoint> points, const Vector& normal);

}  // namespace xgame::detail
