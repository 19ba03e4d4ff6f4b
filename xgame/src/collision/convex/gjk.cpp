#include "collision/convex/gjk.hpp"

#include "collision/convex/epa.hpp"

namespace xgame::detail {
namespace {

// Polytopes end by themselves in a few rounds. These two only bound the work on curved cores.
constexpr int max_rounds = 96;
constexpr double tolerance = 1e-9;

// A custom shape's points are rounded to floats, so a plane that parts two cores by less than this
// proves nothing. Going on to the end there gives one verdict whatever the limit.
constexpr double doubt = 1e-5;

}  // namespace

Simplex first_simplex(const ConvexShape& first, const ConvexShape& second) {
    return Simplex(support(first, second, second.middle() - first.middle()));
}

Cores gjk(const ConvexShape& first, const ConvexShape& second, Simplex& simplex, double limit) {
    for (int round = 0;; ++round) {
        const Vector closest = simplex.closest();
        const double distance_squared = squared(closest);
        if (distance_squared <= touching * touching) {
            return Cores::crossing;
        }
        const Vertex vertex = support(first, second, -closest);
        // The plane through the vertex parts the cores by `reach / distance`.
        const double reach = glm::dot(vertex.point, closest);
        if (reach > 0.0 && reach * reach > (limit + doubt) * (limit + doubt) * distance_squared) {
            return Cores::beyond;
        }
        const double slack = distance_squared - reach;
        if (slack <= 0.0 || slack * slack <= tolerance * tolerance * distance_squared ||
            round == max_rounds || !simplex.add(vertex)) {
            return distance_squared > limit * limit ? Cores::beyond : Cores::apart;
        }
    }
}

std::optional<Contact> find_contact(const ConvexShape& first, const ConvexShape& second,
                                    double limit) {
    Simplex simplex = first_simplex(first, second);
    switch (gjk(first, second, simplex, limit + first.radius() + second.radius())) {
    case Cores::crossing:
        return epa(first, second, simplex);
    case Cores::apart:
        return contact_across(first, second, simplex);
    case Cores::beyond:
        break;
    }
    return std::nullopt;
}

bool overlap(const ConvexShape& first, const ConvexShape& second) {
    Simplex simplex = first_simplex(first, second);
    return gjk(first, second, simplex, touching + first.radius() + second.radius()) !=
           Cores::beyond;
}

}  // namespace xgame::detail
