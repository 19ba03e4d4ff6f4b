// Mass properties, as second moments. Unlike inertia tensors, those follow any linear map, so one
// formula for each shape serves every scale. A shape with no formula is cut into tetrahedra.

#include "mass.hpp"

#include <xgame/collision/triangle_mesh.hpp>

#include "bullet_math.hpp"
#include "physics_access.hpp"

#include <glm/matrix.hpp>

#include <numbers>

namespace xgame::detail {
namespace {

// Flat shapes have no volume, and still need a share of the mass.
constexpr double least_volume = 1e-12;

MassSpread upright_spread(double volume, const Vector& variances, double center_height = 0.0) {
    MassSpread spread{glm::max(volume, least_volume), up * center_height};
    for (int axis = 0; axis < 3; ++axis) {
        spread.covariance[axis][axis] = variances[axis];
    }
    return spread;
}

MassSpread capsule_spread(double radius, double half) {
    const double area = std::numbers::pi * radius * radius;
    const double tube = area * 2 * half;
    const double ball = area * radius * 4 / 3;
    const double square = radius * radius;
    const double across = (tube * square / 4 + ball * square / 5) / (tube + ball);
    const double along =
        (tube * half * half / 3 + ball * (square / 5 + half * half + half * radius * 3 / 4)) /
        (tube + ball);
    return upright_spread(tube + ball, {across, along, across});
}

MassSpread meshed_spread(const Shape& shape) {
    const xcore::Aabb bounds = shape.bounds();
    const TriangleMesh mesh =
        triangulate(shape, glm::max(glm::length(bounds.half_size()) * 0.002F, 1e-6F));
    const Vector middle(bounds.center());
    double volume = 0.0;
    Vector first(0.0);
    glm::dmat3 second(0.0);
    for (std::size_t index = 0; index < mesh.indices().size(); index += 3) {
        glm::dmat3 corners(0.0);
        for (int corner = 0; corner < 3; ++corner) {
            corners[corner] = Vector(mesh.positions()[mesh.indices()[index + corner]]) - middle;
        }
        const double piece = glm::determinant(corners) / 6;
        const Vector sum = corners[0] + corners[1] + corners[2];
        volume += piece;
        first += sum * (piece / 4);
        second += (corners * glm::transpose(corners) + glm::outerProduct(sum, sum)) * (piece / 20);
    }
    if (volume < least_volume) {
        return {least_volume, middle};
    }
    const Vector center = first / volume;
    return {volume, middle + center, second / volume - glm::outerProduct(center, center)};
}

}  // namespace

MassSpread MassSpread::of(const Shape& shape) {
    const ShapeKind kind = PhysicsAccess::kind(shape);
    const Vector half = PhysicsAccess::half_size(shape);
    const Vector square = half * half;
    const double radius = PhysicsAccess::radius(shape);
    const double cylinder = std::numbers::pi * square.x * 2 * half.y;
    if (radius > 1e-9) {
        const bool is_capsule = kind == ShapeKind::box && half.x == 0.0 && half.z == 0.0;
        return is_capsule ? capsule_spread(radius, half.y) : meshed_spread(shape);
    }
    switch (kind) {
    case ShapeKind::box:
        return upright_spread(8 * half.x * half.y * half.z, square / 3.0);
    case ShapeKind::cylinder:
        return upright_spread(cylinder, square / Vector(4, 3, 4));
    case ShapeKind::cone:
        return upright_spread(cylinder / 3, square * 0.15, -half.y / 2);
    default:
        return meshed_spread(shape);
    }
}

MassSpread MassSpread::placed(const xcore::Transform& transform) const {
    const Frame frame(transform);
    return {glm::max(weight * std::abs(glm::determinant(frame.axes)), least_volume),
            frame.point(center), frame.axes * covariance * glm::transpose(frame.axes)};
}

void MassSpread::add(const MassSpread& other) {
    if (other.weight == 0.0) {
        return;
    }
    const double share = other.weight / (weight + other.weight);
    const Vector between = other.center - center;
    covariance = covariance * (1 - share) + other.covariance * share +
                 glm::outerProduct(between, between) * (share * (1 - share));
    center += between * share;
    weight += other.weight;
}

Inertia inertia_of(const MassSpread& spread) {
    const glm::dmat3& covariance = spread.covariance;
    const double trace = covariance[0][0] + covariance[1][1] + covariance[2][2];
    btMatrix3x3 tensor;
    for (int row = 0; row < 3; ++row) {
        tensor[row] = to_bullet(glm::vec3((glm::dmat3(trace) - covariance)[row]));
    }
    btMatrix3x3 axes;
    tensor.diagonalize(axes, 1e-5F, 20);
    // A needle or a point would otherwise spin without bound.
    const auto least = static_cast<float>(glm::max(trace * 1e-3, 1e-6));
    return {to_glm(axes), glm::max(glm::vec3(tensor[0][0], tensor[1][1], tensor[2][2]), least)};
}

}  // namespace xgame::detail
