// One-shot contact manifolds. The normal comes from separating axes for two boxes, from a
// triangle's plane where that parts the shapes, and otherwise from GJK and EPA. The faces that the
// shapes turn to each other are then clipped, one by the sides of the other (Sutherland-Hodgman).
// Bullet's own manifolds gather one point in each step and need a margin round hulls, so they are
// not used.

#include "touch.hpp"

#include "faces.hpp"

#include <algorithm>

namespace xgame::detail {
namespace {

// A shape that is no deeper than this in a triangle's plane is taken to lie on that plane.
constexpr double plane_tolerance = 0.004;

struct Axis {
    Vector normal = up;
    double distance = -DBL_MAX;
    bool is_face = false;
};

bool is_solid_box(const ConvexShape& convex) {
    const glm::dmat3& axes = PhysicsAccess::axes(convex);
    return PhysicsAccess::form(convex) == PhysicsAccess::Form::box &&
           squared(axes[0]) * squared(axes[1]) * squared(axes[2]) > 1e-100;
}

// Returns the axis that parts two boxes best, or one that parts them by more than `limit`. It works
// in the second one's frame. A later axis must win clearly, so that the choice does not flicker.
Axis box_axis(const ConvexShape& first, const ConvexShape& second, double limit) {
    glm::dmat3 one = PhysicsAccess::axes(first);
    glm::dmat3 other = PhysicsAccess::axes(second);
    const Vector half(glm::length(one[0]), glm::length(one[1]), glm::length(one[2]));
    const Vector other_half(glm::length(other[0]), glm::length(other[1]), glm::length(other[2]));
    for (int axis = 0; axis < 3; ++axis) {
        other[axis] *= 1.0 / other_half[axis];
    }
    for (int axis = 0; axis < 3; ++axis) {
        one[axis] = one[axis] * other * (1.0 / half[axis]);
    }
    const glm::dmat3 spread(glm::abs(one[0]), glm::abs(one[1]), glm::abs(one[2]));
    const Vector between = (PhysicsAccess::origin(first) - PhysicsAccess::origin(second)) * other;
    const double radii = first.radius() + second.radius();
    const std::array gaps{glm::abs(between) - other_half - spread * half - radii,
                          glm::abs(between * one) - half - other_half * spread - radii};
    Axis best{.is_face = true};
    for (int axis = 0; axis < 6; ++axis) {
        if (const double gap = gaps[axis / 3][axis % 3];
            gap > best.distance + (axis < 3 ? 0 : 2e-4)) {
            best = {axis < 3 ? glm::dmat3(1.0)[axis] : one[axis - 3], gap, true};
        }
    }
    for (int edge = 0; edge < 3 && best.distance <= limit; ++edge) {
        const int next = (edge + 1) % 3;
        const int last = (edge + 2) % 3;
        // These are for the edge crossed with each of the second one's axes.
        const Vector& along = one[edge];
        const Vector& wide = spread[edge];
        const Vector apart = glm::abs(glm::cross(between, along)) - spread[last] * half[next] -
                             spread[next] * half[last] -
                             Vector(other_half.y * wide.z + other_half.z * wide.y,
                                    other_half.x * wide.z + other_half.z * wide.x,
                                    other_half.x * wide.y + other_half.y * wide.x);
        for (int axis = 0; axis < 3; ++axis) {
            const double sine = std::sqrt(glm::max(1.0 - along[axis] * along[axis], 0.0));
            if (sine > 1e-3 &&
                apart[axis] > (best.distance + radii + (best.is_face ? 2e-3 : 0)) * sine) {
                best = {glm::cross(along, glm::dmat3(1.0)[axis]) / sine,
                        apart[axis] / sine - radii};
            }
        }
    }
    best.normal = other * (best.normal * std::copysign(1.0, glm::dot(best.normal, between)));
    return best;
}

Axis triangle_axis(const ConvexShape& first, const Vector& center, const ConvexShape& triangle) {
    Vector normal = triangle.face_normal();
    if (normal == Vector(0.0)) {
        return {};
    }
    const Vector on_plane = triangle.middle();
    if (glm::dot(center - on_plane, normal) < 0.0) {
        normal = -normal;
    }
    const double distance = glm::dot(first.support(-normal) - on_plane, normal) - first.radius();
    return {normal, distance, distance >= -plane_tolerance};
}

// Keeps the part of the polygon that is on the side of the plane to which `inward` points.
void clip(const ContactFace& polygon, const Vector& on_plane, const Vector& inward,
          ContactFace& kept) {
    kept.count = 0;
    for (int index = 0; index < polygon.count; ++index) {
        const Vector& from = polygon.corners[index];
        const Vector& to = polygon.corners[index + 1 == polygon.count ? 0 : index + 1];
        const double start = glm::dot(from - on_plane, inward);
        const double end = glm::dot(to - on_plane, inward);
        if (start >= 0.0) {
            kept.add(from);
        }
        if ((start >= 0.0) != (end >= 0.0) && (polygon.count > 2 || index == 0)) {
            kept.add(from + (to - from) * (start / (start - end)));
        }
    }
}

// Returns the normal of a polygon's plane, or zero.
Vector plane_of(const ContactFace& face) {
    Vector area(0.0);
    for (int index = 2; index < face.count; ++index) {
        area += glm::cross(face.corners[index - 1] - face.corners[0],
                           face.corners[index] - face.corners[0]);
    }
    return unit_or(area, Vector(0.0));
}

// Two segments that lie side by side touch along a line, and any others at one point.
Vector plane_of_segments(const ContactFace& first, const ContactFace& second,
                         const Vector& normal) {
    if (first.count != 2 || second.count != 2) {
        return Vector(0.0);
    }
    const Vector along = unit_or(second.corners[1] - second.corners[0], normal);
    const Vector other = unit_or(first.corners[1] - first.corners[0], normal);
    return std::abs(glm::dot(along, other)) > 0.999
               ? unit_or(normal - along * glm::dot(along, normal), Vector(0.0))
               : Vector(0.0);
}

// Appends the points within `limit` where the faces overlap, as seen along the normal. Returns
// whether there are any, and one of the faces is square to the normal.
bool clip_faces(const ConvexShape& first, const ConvexShape& second, const Vector& normal,
                double limit, std::vector<TouchPoint>& points) {
    std::array faces{supporting_face(first, -normal), supporting_face(second, normal)};
    std::array planes{plane_of(faces[0]), plane_of(faces[1])};
    if (faces[1].count == 2) {
        planes[1] = plane_of_segments(faces[0], faces[1], normal);
    }
    // The flatter face gives the plane and the sides, and the other one the points.
    const bool is_flipped =
        std::abs(glm::dot(planes[0], normal)) > std::abs(glm::dot(planes[1], normal)) + 1e-4;
    const ContactFace& reference = faces[is_flipped ? 0 : 1];
    const Vector& plane = planes[is_flipped ? 0 : 1];
    const double slant = glm::dot(plane, normal);
    if (std::abs(slant) < 0.5) {
        return false;
    }
    const std::size_t start = points.size();
    ContactFace spare;
    ContactFace* incident = &faces[is_flipped ? 1 : 0];
    ContactFace* kept = &spare;
    for (int index = 0; index < reference.count; ++index) {
        const Vector& from = reference.corners[index];
        const Vector edge = reference.corners[(index + 1) % reference.count] - from;
        clip(*incident, from, reference.count == 2 ? edge : glm::cross(normal, edge) * slant,
             *kept);
        std::swap(incident, kept);
    }
    for (int index = 0; index < incident->count; ++index) {
        const Vector& corner = incident->corners[index];
        const double above = glm::dot(corner - reference.corners[0], plane) / slant;
        const TouchPoint point =
            is_flipped ? TouchPoint{corner - normal * above, -above} : TouchPoint{corner, above};
        if (point.distance <= limit) {
            points.push_back(point);
        }
    }
    return points.size() > start && std::abs(slant) > 1 - 1e-8;
}

// Adds the nearest point if clipping has missed it, and lets no point be deeper than that one.
void keep_deepest(const TouchPoint& deepest, std::size_t start, std::vector<TouchPoint>& points) {
    double least = DBL_MAX;
    for (TouchPoint& point : std::span(points).subspan(start)) {
        point.distance = glm::max(point.distance, deepest.distance);
        least = glm::min(least, point.distance);
    }
    if (least > deepest.distance + 1e-3) {
        points.push_back(deepest);
    }
}

struct TouchQuery {
    bool is_height_field = false;
    bool is_over = false;  // The shapes' faces overlap, as seen along the axis.
    double limit = 0.0;
};

// Finds the touch from the shapes' closest or deepest points, where no axis has settled it.
std::optional<Touch> closest_touch(const ConvexShape& first, const ConvexShape& second,
                                   const Axis& axis, const TouchQuery& query,
                                   std::vector<TouchPoint>& points) {
    const std::size_t start = points.size();
    const std::optional<Contact> contact = find_contact(first, second, query.limit);
    if (!contact || contact->distance > query.limit) {
        return std::nullopt;
    }
    Vector normal = contact->normal;
    TouchPoint deepest{contact->point + normal * contact->distance, contact->distance};
    if (second.is_triangle() && !axis.is_face && glm::dot(normal, axis.normal) > 0.995 &&
        clip_faces(first, second, axis.normal, query.limit, points)) {
        // It has sunk in a little, but lies on the triangle all the same.
        keep_deepest(deepest, start, points);
        return Touch{axis.normal, true};
    }
    points.resize(start);
    if (second.is_triangle() && axis.is_face) {
        // What slides on to a triangle must not catch on its edge.
        if (contact->distance > 0.001 && !query.is_over) {
            return std::nullopt;
        }
        normal = !query.is_over && glm::dot(normal, axis.normal) > 0.95 ? normal : axis.normal;
    } else if (second.is_triangle() && contact->deep) {
        // What is stuck in a triangle comes out on the side of its middle, and at the ground's top.
        const Vector side = query.is_height_field ? second.face_normal() : axis.normal;
        if (glm::dot(normal, side) < -0.1) {
            normal = side;
            deepest.position = first.outer_support(-normal);
            deepest.distance = glm::dot(deepest.position - second.middle(), normal);
        }
    }
    const bool is_face = clip_faces(first, second, normal, query.limit, points);
    keep_deepest(deepest, start, points);
    return Touch{normal, is_face};
}

}  // namespace

std::optional<Touch> find_touch(const ConvexShape& first, const Vector& center,
                                const ConvexShape& second, bool is_height_field, double limit,
                                std::vector<TouchPoint>& points) {
    Axis axis;
    if (second.is_triangle()) {
        axis = triangle_axis(first, center, second);
    } else if (is_solid_box(first) && is_solid_box(second)) {
        axis = box_axis(first, second, limit);
    }
    if (axis.distance > limit) {
        return std::nullopt;
    }
    const std::size_t start = points.size();
    bool is_over = false;
    if (axis.is_face) {
        clip_faces(first, second, axis.normal, limit, points);
        // A probed or round face may lack the deepest point, which a box's never does.
        const auto is_deepest = [&](const TouchPoint& point) {
            return is_solid_box(first) || point.distance < axis.distance + 1e-3;
        };
        if (std::ranges::any_of(std::span(points).subspan(start), is_deepest)) {
            return Touch{axis.normal, true};
        }
        is_over = points.size() > start;
        points.resize(start);
    }
    return closest_touch(first, second, axis, {is_height_field, is_over, limit}, points);
}

int reduce_points(std::span<TouchPoint> points, const Vector& normal) {
    if (points.size() <= 4) {
        return static_cast<int>(points.size());
    }
    Vector middle(0.0);
    for (const TouchPoint& point : points) {
        middle += point.position / static_cast<double>(points.size());
    }
    const auto pick = [&](std::size_t place, const auto& reach) {
        const auto score = [&](const TouchPoint& point) {
            return reach(point.position) - 10 * point.distance;
        };
        std::swap(points[place], *std::ranges::max_element(points.subspan(place), {}, score));
    };
    pick(0, [&](const Vector& position) { return glm::distance(position, middle); });
    const Vector corner = points[0].position;
    pick(1, [&](const Vector& position) { return glm::distance(position, corner); });
    const Vector side = unit_or(glm::cross(normal, points[1].position - corner), Vector(0.0));
    pick(2, [&](const Vector& position) { return glm::dot(position - corner, side); });
    pick(3, [&](const Vector& position) { return glm::dot(corner - position, side); });
    return 4;
}

}  // namespace xgame::detail
