#include "collision/character/surroundings.hpp"

#include "collision/character/planes.hpp"

namespace xgame::detail {
namespace {

// Metres within which the capsule rests on something, and by which it may sink in unnoticed.
constexpr double resting = 2e-4;
constexpr double sunk = 2e-5;

// The shortest way off one triangle is often sideways, into the next. So a capsule that a triangle
// cuts through leaves by its face, and always upwards from a height field.
Contact way_out(const ConvexShape& capsule, const Primitive& primitive, const Contact& contact) {
    const ConvexShape& triangle = primitive.convex;
    if (!triangle.is_triangle() || contact.distance > -skin) {
        return contact;
    }
    Vector normal = triangle.face_normal();
    const bool buried = primitive.is_height_field && glm::dot(contact.normal, normal) < -0.999;
    if (normal == Vector(0.0) || !(contact.deep || buried)) {
        return contact;
    }
    if (!primitive.is_height_field &&
        glm::dot(capsule.middle() - triangle.middle(), normal) < 0.0) {
        normal = -normal;
    }
    const double height = glm::dot(capsule.support(-normal) - triangle.middle(), normal);
    return {height - capsule.radius(), normal, contact.point, true};
}

}  // namespace

Surroundings::Surroundings(const Colliders& colliders, const CharacterOptions& options)
    : colliders_(colliders),
      options_(options),
      least_rise_(std::cos(double{options.max_slope} + 1e-4)) {}

ConvexShape Surroundings::capsule_at(const Vector& feet) const {
    return ConvexShape::upright(feet, options_.radius, options_.height, skin);
}

template <typename Visit>
void Surroundings::for_each_contact(const Vector& feet, double limit, const Visit& visit) const {
    const ConvexShape capsule = capsule_at(feet);
    const auto visit_primitive = [&](const Primitive& primitive) {
        if (const auto contact = find_contact(capsule, primitive.convex, limit)) {
            visit(ColliderImpact{{0.0, way_out(capsule, primitive, *contact)}, primitive.collider});
        }
    };
    colliders_.search(SweptBox::around(capsule, {}, resting), 0.0, options_.filter,
                      std::cref(visit_primitive));
}

std::optional<ColliderImpact> Surroundings::sweep(const Vector& feet, const Vector& move,
                                                  Collider also_ignore) const {
    const ConvexShape capsule = capsule_at(feet);
    std::optional<ColliderImpact> first;
    double max_time = 1.0;
    const auto visit = [&](const Primitive& primitive) {
        if (primitive.collider == also_ignore) {
            return;
        }
        auto impact = cast(capsule, move, max_time, primitive.convex, CastMode::sliding);
        if (!impact) {
            return;
        }
        impact->contact = way_out(capsule, primitive, impact->contact);
        const Vector& normal = impact->contact.normal;
        if (impact->contact.deep && glm::dot(normal, move) >= -grazing * glm::length(move)) {
            return;
        }
        if (!first || impact->time < first->time || normal.y > first->contact.normal.y) {
            first = {*impact, primitive.collider};
            max_time = impact->time;
        }
    };
    colliders_.search(SweptBox::around(capsule, move), max_time, options_.filter, std::cref(visit));
    return first;
}

std::optional<ColliderImpact> Surroundings::deepest_overlap(const Vector& feet) const {
    std::optional<ColliderImpact> deepest;
    for_each_contact(feet, -sunk, [&](const ColliderImpact& touch) {
        if (!deepest || touch.contact.distance < deepest->contact.distance) {
            deepest = touch;
        }
    });
    return deepest;
}

// The height of walkable ground that is no more than a step below `point`.
std::optional<double> Surroundings::ground_below(const Vector& point) const {
    const auto ground =
        colliders_.cast(ConvexShape(point), -up, options_.step_height + leeway, options_.filter);
    if (!ground || !is_walkable(ground->contact.normal)) {
        return std::nullopt;
    }
    return point.y - ground->time;
}

// A round foot meets the edge of a stair with a steep normal. It is told from a cliff's edge by the
// ground just below, and from a steep slope by the free space just above.
bool Surroundings::is_step(const Vector& feet, const Contact& contact) const {
    const Vector outwards = unit_or(level_part(contact.normal), up);
    const Vector on_axis(feet.x, contact.point.y, feet.z);
    std::optional<double> ground = ground_below(contact.point + outwards * 0.02);
    if (!ground) {
        ground = ground_below(on_axis);
    }
    if (!ground) {
        return false;
    }
    const double headroom = *ground + options_.step_height + 2 * leeway - contact.point.y;
    const double run = headroom / glm::max(std::tan(double{options_.max_slope}), 1.0);
    const double reach = glm::distance(on_axis, contact.point) + run + 0.01;
    return !colliders_.cast(ConvexShape(on_axis + up * headroom), -outwards, reach,
                            options_.filter);
}

std::optional<Footing> Surroundings::footing(const Vector& feet,
                                             const ColliderImpact& touched) const {
    const auto standing_on = [](const ColliderImpact& touch, const Vector& normal) {
        return Footing{touch.collider, touch.contact.point, normal, touch.contact.point.y};
    };
    if (is_walkable(touched.contact.normal)) {
        return standing_on(touched, touched.contact.normal);
    }
    ColliderImpact flattest = touched;
    std::optional<Footing> step;
    Planes planes;
    for_each_contact(feet, resting, [&](const ColliderImpact& touch) {
        const Vector& normal = touch.contact.normal;
        planes.add(normal);
        flattest = normal.y > flattest.contact.normal.y ? touch : flattest;
        if (!step && normal.y > grazing && !is_walkable(flattest.contact.normal) &&
            is_step(feet, touch.contact)) {
            step = standing_on(touch, up);
        }
    });
    if (is_walkable(flattest.contact.normal)) {
        return standing_on(flattest, flattest.contact.normal);
    }
    if (step) {
        return step;
    }
    // Slopes that are each too steep can hold it between them. Their joint push is then the normal.
    const Vector push = planes.allow(-up) + up;
    if (push.y < least_rise_ * least_rise_) {
        return std::nullopt;
    }
    Footing wedged = standing_on(flattest, glm::normalize(push));
    wedged.level = feet.y + options_.radius * (1.0 - wedged.normal.y);
    return wedged;
}

}  // namespace xgame::detail
