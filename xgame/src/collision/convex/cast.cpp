// A shape cast by conservative advancement, as in Mirtich, "Impulse-based Dynamic Simulation of
// Rigid Body Systems" (1996): move on by the distance over the closing speed, and measure again.
//
// The distance between two convex shapes is a convex function of time while one moves in a straight
// line. So Newton's method never steps past the first touch, lands on a flat side in one step, and
// can stop as soon as the distance no longer falls.

#include "collision/convex/cast.hpp"

#include "collision/convex/epa.hpp"

namespace xgame::detail {
namespace {

// Each step stops this short, since shapes with no gap between them have no normal.
constexpr double margin = 1e-6;
constexpr int max_steps = 48;

// The side of a triangle, or the direction from another shape, that faces `moving`.
Vector facing(const ConvexShape& moving, const ConvexShape& target) {
    const Vector between = moving.middle() - target.middle();
    const Vector normal = target.is_triangle() ? target.face_normal() : Vector(0.0);
    if (normal == Vector(0.0)) {
        return unit_or(between, up);
    }
    return glm::dot(normal, between) < 0.0 ? -normal : normal;
}

// Takes the last step, unless the approach is so shallow that the point would be left behind.
Impact arrive(Impact impact, const Vector& direction, double max_time) {
    const double closing = -glm::dot(impact.contact.normal, direction);
    if (impact.contact.distance > 0.0 && closing > 0.01 * glm::length(direction)) {
        impact.time = glm::min(impact.time + impact.contact.distance / closing, max_time);
    }
    return impact;
}

std::optional<Impact> approach(ConvexShape& moving, const Vector& direction, double max_time,
                               const ConvexShape& target, Simplex& simplex, CastMode mode) {
    const double radii = moving.radius() + target.radius();
    const double speed = glm::length(direction);
    const double least_closing = (mode == CastMode::sliding ? grazing : 1e-9) * speed;
    Impact impact;
    for (int step = 0; step < max_steps; ++step) {
        const double limit = radii + 2 * margin + (max_time - impact.time) * speed;
        const GjkResult result = gjk(moving, target, simplex, limit);
        if (result == GjkResult::out_of_range) {
            return std::nullopt;
        }
        if (result == GjkResult::intersecting) {
            // After a step only rounding can bring this about, and the last normal still holds.
            impact.contact = step == 0 ? epa(moving, target, simplex) : impact.contact;
            impact.contact.distance = glm::min(impact.contact.distance, 0.0);
            return impact;
        }
        impact.contact = separated_contact(moving, target, simplex);
        const double distance = impact.contact.distance;
        if (distance < -margin && mode == CastMode::exact) {
            return impact;
        }
        const double closing = -glm::dot(impact.contact.normal, direction);
        if (closing <= (distance <= 2 * margin ? least_closing : 0.0)) {
            return std::nullopt;
        }
        if (distance <= 2 * margin) {
            break;
        }
        const double wait = (distance - margin) / closing;
        impact.time += wait;
        if (impact.time > max_time) {
            return std::nullopt;
        }
        moving.shift(direction * wait);
        simplex.shift(direction * wait);
    }
    return arrive(impact, direction, max_time);
}

}  // namespace

std::optional<Impact> cast(ConvexShape moving, const Vector& direction, double max_time,
                           const ConvexShape& target, CastMode mode) {
    // Most of a mesh's nearby triangles are ruled out by their own plane.
    const Vector axis = facing(moving, target);
    const Vertex vertex = support(moving, target, -axis);
    const double clearance = glm::dot(vertex.point, axis) - moving.radius() - target.radius();
    const double closing = -glm::dot(axis, direction);
    if (clearance > 2 * margin + glm::max(closing, 0.0) * max_time) {
        return std::nullopt;
    }
    if (mode == CastMode::sliding && clearance > -margin && closing <= 1e-3 * margin) {
        return std::nullopt;
    }

    Simplex simplex(vertex);
    std::optional<Impact> impact = approach(moving, direction, max_time, target, simplex, mode);
    // A ray through an edge should still get the normal of a face.
    if (impact && moving.is_point() && moving.radius() == 0.0 && target.is_triangle() &&
        target.face_normal() != Vector(0.0)) {
        impact->contact.normal = closing < 0.0 ? -axis : axis;
    }
    return impact;
}

}  // namespace xgame::detail
