#pragma once

#include "collision/convex/simplex.hpp"

#include <optional>

namespace xgame::detail {

/// Metres within which two shapes touch.
inline constexpr double touching = 1e-7;

enum class GjkResult {
    intersecting,  ///< The cores touch or overlap.
    separated,     ///< The simplex's closest point is the gap between them.
    out_of_range,  ///< They are more than `limit` apart.
};

/// A simplex to start from.
[[nodiscard]] Simplex initial_simplex(const ConvexShape& first, const ConvexShape& second);

/// The Gilbert-Johnson-Keerthi algorithm: walks `simplex` to the point of the cores' Minkowski
/// difference that is closest to the origin.
GjkResult gjk(const ConvexShape& first, const ConvexShape& second, Simplex& simplex, double limit);

/// How two shapes lie, radii included.
struct Contact {
    double distance = 0.0;  ///< Negative if they overlap.
    Vector normal = up;     ///< From the second towards the first.
    Vector point{0.0};      ///< On the second.
    bool deep = false;      ///< The cores cross.
};

/// The contact between cores that `gjk` found to be separated.
[[nodiscard]] inline Contact separated_contact(const ConvexShape& first, const ConvexShape& second,
                                               const Simplex& simplex) {
    const double length = glm::length(simplex.closest());
    const Vector normal = simplex.closest() * (1.0 / length);
    return {length - first.radius() - second.radius(), normal,
            simplex.on_second() + normal * second.radius()};
}

/// Empty if the shapes are more than `limit` apart.
[[nodiscard]] std::optional<Contact> find_contact(const ConvexShape& first,
                                                  const ConvexShape& second, double limit);

[[nodiscard]] bool overlap(const ConvexShape& first, const ConvexShape& second);

}  // namespace xgame::detail
