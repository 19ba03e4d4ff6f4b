#include <xgame/collision/queries.hpp>

#include "collision/checks.hpp"
#include "collision/convex/cast.hpp"

namespace xgame {

using detail::ConvexShape;

namespace {

ConvexShape place(const Shape& shape, const xcore::Transform& transform, const char* name) {
    detail::check_transform(transform, name);
    return {shape, transform};
}

std::optional<Hit> cast(const ConvexShape& moving, const glm::vec3& direction, const Shape& target,
                        const xcore::Transform& target_transform, float max_distance) {
    detail::check_vector(direction, "the direction");
    detail::check_max_distance(max_distance);
    const auto impact = detail::cast(moving, direction, glm::min(max_distance, FLT_MAX),
                                     place(target, target_transform, "target_transform"));
    return impact ? std::optional(to_hit(*impact)) : std::nullopt;
}

}  // namespace

bool overlaps(const Shape& first, const xcore::Transform& first_transform, const Shape& second,
              const xcore::Transform& second_transform) {
    return overlap(place(first, first_transform, "first_transform"),
                   place(second, second_transform, "second_transform"));
}

std::optional<Gap> gap(const Shape& first, const xcore::Transform& first_transform,
                       const Shape& second, const xcore::Transform& second_transform) {
    const ConvexShape one = place(first, first_transform, "first_transform");
    const ConvexShape other = place(second, second_transform, "second_transform");
    detail::Simplex simplex = initial_simplex(one, other);
    if (gjk(one, other, simplex, DBL_MAX) == detail::GjkResult::intersecting) {
        return std::nullopt;
    }
    const detail::Contact contact = separated_contact(one, other, simplex);
    if (contact.distance <= detail::touching) {
        return std::nullopt;
    }
    return Gap{static_cast<float>(contact.distance), contact.normal,
               contact.point + contact.normal * contact.distance, contact.point};
}

std::optional<Penetration> penetration(const Shape& first, const xcore::Transform& first_transform,
                                       const Shape& second,
                                       const xcore::Transform& second_transform) {
    const auto contact =
        find_contact(place(first, first_transform, "first_transform"),
                     place(second, second_transform, "second_transform"), detail::touching);
    if (!contact) {
        return std::nullopt;
    }
    return Penetration{static_cast<float>(glm::max(0.0, -contact->distance)), contact->normal,
                       contact->point + contact->normal * contact->distance, contact->point};
}

std::optional<Hit> raycast(const xcore::Ray& ray, const Shape& target,
                           const xcore::Transform& target_transform, float max_distance) {
    detail::check_vector(ray.origin, "the ray's origin");
    return cast(ConvexShape(ray.origin), ray.direction, target, target_transform, max_distance);
}

std::optional<Hit> shapecast(const Shape& shape, const xcore::Transform& transform,
                             const glm::vec3& direction, const Shape& target,
                             const xcore::Transform& target_transform, float max_distance) {
    return cast(place(shape, transform, "the transform"), direction, target, target_transform,
                max_distance);
}

}  // namespace xgame
