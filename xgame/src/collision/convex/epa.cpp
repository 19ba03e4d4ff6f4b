// The penetration depth is the distance from the origin to the surface of the Minkowski difference
// that holds it. EPA grows a polytope inside that difference, always pushing out the face that is
// nearest to the origin, until that face is on the surface. It follows van den Bergen, "Proximity
// Queries and Penetration Depth Computation on 3D Game Objects" (2001).

#include "collision/convex/epa.hpp"

#include "collision/convex/polytope.hpp"

namespace xgame::detail {
namespace {

// Polytopes end by themselves. These two only bound the work on curved cores.
using Hull = Polytope<256>;
constexpr double depth_tolerance = 1e-6;

const Hull::Face& nearest_face(const Hull& hull) {
    const Hull::Face* nearest = hull.faces().data();
    double least = nearest->offset;
    for (const Hull::Face& face : hull.faces()) {
        nearest = face.offset < least ? &face : nearest;
        least = glm::min(face.offset, least);
    }
    return *nearest;
}

// The face alone cannot say where the cores touch, since it may be the wrong triangle of a larger
// facet. So the cores are parted, and GJK goes on from that face.
Vector touching_point(ConvexShape first, const ConvexShape& second, Simplex simplex,
                      const Vector& way_out) {
    first.shift(way_out);
    simplex.shift(way_out);
    gjk(first, second, simplex, DBL_MAX);
    return simplex.on_second();
}

}  // namespace

Contact epa(const ConvexShape& first, const ConvexShape& second, const Simplex& simplex) {
    const double radii = first.radius() + second.radius();
    const auto support_of = [&](const Vector& way) { return support(first, second, way); };
    Hull hull;
    if (const auto flat = hull.start(simplex.vertices(), support_of)) {
        return {-radii, *flat, simplex.on_second() + *flat * second.radius(), true};
    }

    // Each direction that is tried gives a move that does part the cores. The best of those is the
    // answer, so it holds even when a curved core uses up the polytope.
    double depth = DBL_MAX;
    Hull::Face best = hull.faces().front();
    Vertex vertex{};
    do {
        const Hull::Face& face = nearest_face(hull);
        vertex = support_of(face.normal);
        if (const double reach = glm::dot(vertex.point, face.normal); reach < depth) {
            depth = reach;
            best = face;
        }
        if (depth - face.offset <= depth_tolerance) {
            break;
        }
    } while (hull.add(vertex));

    const Vector normal = -best.normal;
    const auto [a, b, c] = best.corners;
    const Vector point =
        touching_point(first, second, Simplex(hull.vertex(a), hull.vertex(b), hull.vertex(c)),
                       normal * (depth + 1e-5));
    return {-glm::max(depth, 0.0) - radii, normal, point + normal * second.radius(), true};
}

}  // namespace xgame::detail
