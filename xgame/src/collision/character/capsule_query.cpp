#include "collision/character/capsule_query.hpp"

#include "collision/world/earliest_impact.hpp"

namespace xgame::detail {
namespace {

// Metres by which the capsule may sink into something unnoticed.
constexpr double penetration_slop = 2e-5;

// The shortest way off one triangle is often sideways, into the next. So a capsule that a triangle
// cuts through leaves by its face, and always upwards from a height field.
Contact prefer_face_normal(const ConvexShape& capsule, const Primitive& primitive,
                           const Contact& contact) {
    const ConvexShape& triangle = primitive.convex;
    if (!triangle.is_triangle() || contact.distance > -skin_width) {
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

std::optional<ColliderImpact> CapsuleQuery::sweep(const Vector& feet, const Vector& move,
                                                  const IgnoreCollider& ignore) const {
    const ConvexShape capsule = ConvexShape::upright(feet, radius, height, skin_width);
    EarliestImpact earliest(move, 1.0);
    const auto visit = [&](const Primitive& primitive) {
        if (ignore && ignore(primitive.collider)) {
            return;
        }
        auto impact = cast(capsule, move, earliest.limit(), primitive.convex, CastMode::sliding);
        if (!impact) {
            return;
        }
        impact->contact = prefer_face_normal(capsule, primitive, impact->contact);
        const Vector& normal = impact->contact.normal;
        if (impact->contact.deep && glm::dot(normal, move) >= -grazing * glm::length(move)) {
            return;
        }
        earliest.offer(*impact, primitive, -normal.y);
    };
    colliders.search(sweep_of(capsule, move), earliest.limit(), filter, std::cref(visit));
    return earliest.best();
}

void CapsuleQuery::for_each_contact(const Vector& feet, double limit,
                                    const std::function<void(const ColliderImpact&)>& visit) const {
    const ConvexShape capsule = ConvexShape::upright(feet, radius, height, skin_width);
    const auto visit_primitive = [&](const Primitive& primitive) {
        if (const auto contact = find_contact(capsule, primitive.convex, limit)) {
            visit({{0.0, prefer_face_normal(capsule, primitive, *contact)}, primitive.collider});
        }
    };
    colliders.search_in_order(sweep_of(capsule, {}, std::abs(limit)), filter,
                              std::cref(visit_primitive));
}

std::optional<ColliderImpact> CapsuleQuery::deepest_overlap(const Vector& feet) const {
    std::optional<ColliderImpact> deepest;
    const auto keep_deepest = [&](const ColliderImpact& touch) {
        if (!deepest || touch.contact.distance < deepest->contact.distance) {
            deepest = touch;
        }
    };
    for_each_contact(feet, -penetration_slop, std::cref(keep_deepest));
    return deepest;
}

}  // namespace xgame::detail
