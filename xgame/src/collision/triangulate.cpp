// Meshes a convex shape from its support function alone. It grows an incremental convex hull,
// adding the support point above each face until every face is within the tolerance of the surface.

#include <xgame/collision/triangle_mesh.hpp>

#include <xcore/error.hpp>

#include "collision/convex/polytope.hpp"

#include <algorithm>

namespace xgame {
namespace {

using detail::Vector;
using detail::Vertex;

constexpr std::size_t max_vertices = 2048;
using Hull = detail::Polytope<max_vertices>;

struct Bulge {
    double height = 0.0;
    Vertex peak{};
    Hull::Face face{};
};

// Adds the peak above each face that is too low, highest first. Returns whether there were any.
template <typename Support>
bool refine(Hull& hull, const Support& support_of, double tolerance) {
    std::vector<Bulge> bulges;
    for (const Hull::Face& face : hull.faces()) {
        const Vertex peak = support_of(face.normal);
        const double height = glm::dot(peak.point, face.normal) - face.offset;
        if (height > tolerance) {
            bulges.push_back({height, peak, face});
        }
    }
    std::ranges::sort(bulges, std::greater(), &Bulge::height);
    bool grew = false;
    for (const Bulge& bulge : bulges) {
        const auto faces = hull.faces();
        if (std::ranges::find(faces, bulge.face.corners, &Hull::Face::corners) != faces.end()) {
            grew |= hull.add(bulge.peak);
        }
    }
    return grew && !hull.full();
}

TriangleMesh to_mesh(const Hull& hull) {
    constexpr std::uint32_t unused = ~0U;
    std::vector<std::uint32_t> renumbered(max_vertices, unused);
    std::vector<glm::vec3> positions;
    std::vector<std::uint32_t> indices;
    for (const Hull::Face& face : hull.faces()) {
        for (const std::uint16_t corner : face.corners) {
            if (renumbered[corner] == unused) {
                renumbered[corner] = static_cast<std::uint32_t>(positions.size());
                positions.emplace_back(hull.vertex(corner).point);
            }
            indices.push_back(renumbered[corner]);
        }
    }
    return {std::move(positions), std::move(indices)};
}

}  // namespace

TriangleMesh triangulate(const Shape& shape, float tolerance) {
    if (!(tolerance > 0.0F) || std::isinf(tolerance)) {
        xcore::reject("the tolerance is ", tolerance, ", but must be positive and finite");
    }
    detail::ConvexShape convex(shape, {});
    const auto support_of = [&convex](const Vector& direction) {
        return Vertex{convex.outer_support(direction), Vector(0.0)};
    };
    const auto hull = std::make_unique<Hull>();
    double padding = std::clamp(tolerance / 8.0, 1e-6, 1e-3);
    while (hull->start(std::array{support_of(-detail::up)}, support_of)) {
        convex.set_radius(convex.radius() + padding);
        padding *= 2;
    }
    while (refine(*hull, support_of, tolerance)) {
    }
    return to_mesh(*hull);
}

}  // namespace xgame
