// The distance between two convex shapes is the distance from the origin to their Minkowski
// difference. GJK keeps a simplex inside that difference, adds the support point in the direction
// of the origin, and keeps the feature that is closest to it, until no point comes closer. It
// follows Gilbert, Johnson and Keerthi, "A Fast Procedure for Computing the Distance Between
// Complex Objects in Three-Dimensional Space" (1988).

#include "collision/convex/gjk.hpp"

#include "collision/convex/epa.hpp"

namespace xgame::detail {
namespace {

// Polytopes end by themselves in a few iterations. These two only bound the work on curved cores.
constexpr int max_iterations = 96;
constexpr double tolerance = 1e-9;

// A custom shape's points are rounded to floats, so a plane that parts two cores by less than this
// proves nothing. Going on to the end there gives one verdict whatever the limit.
constexpr double support_error = 1e-5;

}  // namespace

Simplex initial_simplex(const ConvexShape& first, const ConvexShape& second) {
    return Simplex(support(first, second, second.middle() - first.middle()));
}

GjkResult gjk(const ConvexShape& first, const ConvexShape& second, Simplex& simplex, double limit) {
    const double range = limit + support_error;
    for (int iteration = 0;; ++iteration) {
        const Vector closest = simplex.closest();
        const double distance_squared = squared(closest);
        if (distance_squared <= touching * touching) {
            return GjkResult::intersecting;
        }
        const Vertex vertex = support(first, second, -closest);
        // The plane through the vertex parts the cores by `separation / distance`.
        const double separation = glm::dot(vertex.point, closest);
        if (separation > 0.0 && separation * separation > range * range * distance_squared) {
            return GjkResult::out_of_range;
        }
        const double slack = distance_squared - separation;
        if (slack <= 0.0 || slack * slack <= tolerance * tolerance * distance_squared ||
            iteration == max_iterations || !simplex.add(vertex)) {
            return distance_squared > limit * limit ? GjkResult::out_of_range
                                                    : GjkResult::separated;
        }
    }
}

std::optional<Contact> find_contact(const ConvexShape& first, const ConvexShape& second,
                                    double limit) {
    Simplex simplex = initial_simplex(first, second);
    switch (gjk(first, second, simplex, limit + first.radius() + second.radius())) {
    case GjkResult::intersecting:
        return epa(first, second, simplex);
    case GjkResult::separated:
        return separated_contact(first, second, simplex);
    case GjkResult::out_of_range:
        break;
    }
    return std::nullopt;
}

bool overlap(const ConvexShape& first, const ConvexShape& second) {
    Simplex simplex = initial_simplex(first, second);
    return gjk(first, second, simplex, touching + first.radius() + second.radius()) !=
           GjkResult::out_of_range;
}

}  // namespace xgame::detail
