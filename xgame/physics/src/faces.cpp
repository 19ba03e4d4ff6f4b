#include "faces.hpp"

namespace xgame::detail {
namespace {

constexpr double diagonal = 0.7071067811865476;
constexpr std::array<std::array<double, 2>, 8> octagon{{{1, 0},
                                                        {diagonal, diagonal},
                                                        {0, 1},
                                                        {-diagonal, diagonal},
                                                        {-1, 0},
                                                        {-diagonal, -diagonal},
                                                        {0, -1},
                                                        {diagonal, -diagonal}}};

void add_box_face(ContactFace& face, const ConvexShape& box, const Vector& direction) {
    const glm::dmat3& axes = PhysicsAccess::axes(box);
    int best = 0;
    double best_alignment = -1.0;
    for (int axis = 0; axis < 3; ++axis) {
        const Vector normal = glm::cross(axes[(axis + 1) % 3], axes[(axis + 2) % 3]);
        const double along = glm::dot(normal, direction);
        const double alignment = along * along / (squared(normal) + 1e-200);
        if (alignment > best_alignment) {
            best_alignment = alignment;
            best = axis;
        }
    }
    const Vector middle = PhysicsAccess::origin(box) +
                          axes[best] * std::copysign(1.0, glm::dot(axes[best], direction));
    const Vector& across = axes[(best + 1) % 3];
    const Vector& along = axes[(best + 2) % 3];
    face.add(middle + across + along);
    face.add(middle - across + along);
    face.add(middle - across - along);
    face.add(middle + across - along);
}

// A cylinder or a cone rests on a line of its side, or on an end, for which an octagon stands.
void add_turned_face(ContactFace& face, const ConvexShape& convex, const Vector& direction) {
    const glm::dmat3& axes = PhysicsAccess::axes(convex);
    const Vector half = PhysicsAccess::half_size(convex);
    const bool is_cone = PhysicsAccess::kind(convex) == ShapeKind::cone;
    const auto add = [&](const Vector& local) {
        face.add(PhysicsAccess::origin(convex) + axes * local);
    };
    const Vector local = direction * axes;
    const double upright = glm::dot(unit_or(axes[1], up), direction);
    Vector rim = unit_or({local.x, 0.0, local.z}, {1.0, 0.0, 0.0}) * half.x;
    if (upright > -diagonal && (is_cone || upright < diagonal)) {
        add(rim - up * half.y);
        add((is_cone ? Vector(0.0) : rim) + up * half.y);
        return;
    }
    if (std::abs(upright) > 0.9995) {
        rim = {half.x, 0.0, 0.0};  // Standing, it keeps the same corners from step to step.
    }
    for (const auto& [cosine, sine] : octagon) {
        add(rim * cosine + glm::cross(up, rim) * sine + up * std::copysign(half.y, upright));
    }
}

// Any other shape is probed in directions that lean a little to each side. A flat face answers with
// its corners. On a curve the answers lie close together, and count as one.
void add_probed_face(ContactFace& face, const ConvexShape& convex, const Vector& direction) {
    const bool is_hull = PhysicsAccess::form(convex) == PhysicsAccess::Form::points;
    const double lean = is_hull ? 0.08 : 0.02;
    const Vector across = perpendicular(direction) * lean;
    const Vector along = glm::cross(direction, across);
    const Vector tip = convex.support(direction);
    const auto [lower, upper] = is_hull ? std::array{tip, tip} : convex.corners();
    const double near = squared(upper - lower) * 4 * lean * lean + 1e-12;
    for (const auto& [cosine, sine] : octagon) {
        const Vector corner = convex.support(direction + across * cosine + along * sine);
        if (face.count == 0 || (squared(corner - face.corners[face.count - 1]) > near &&
                                squared(corner - face.corners[0]) > near)) {
            face.add(corner);
        }
    }
    if (face.count == 1) {
        face.corners[0] = tip;
    }
}

}  // namespace

ContactFace supporting_face(const ConvexShape& convex, const Vector& direction) {
    using Form = PhysicsAccess::Form;
    const Form form = PhysicsAccess::form(convex);
    const ShapeKind kind = PhysicsAccess::kind(convex);
    const glm::dmat3& axes = PhysicsAccess::axes(convex);
    const Vector& origin = PhysicsAccess::origin(convex);
    ContactFace face;
    if (form == Form::point) {
        face.add(origin);
    } else if (form == Form::segment) {
        face.add(origin - axes[1]);
        face.add(origin + axes[1]);
    } else if (form == Form::box) {
        add_box_face(face, convex, direction);
    } else if (form == Form::triangle) {
        for (int corner = 0; corner < 3; ++corner) {
            face.add(origin + axes[corner]);
        }
    } else if ((kind == ShapeKind::cylinder || kind == ShapeKind::cone) &&
               !PhysicsAccess::has_round_core(convex)) {
        add_turned_face(face, convex, direction);
    } else {
        add_probed_face(face, convex, direction);
    }
    for (int corner = 0; corner < face.count; ++corner) {
        face.corners[corner] += direction * convex.radius();
    }
    return face;
}

}  // namespace xgame::detail
