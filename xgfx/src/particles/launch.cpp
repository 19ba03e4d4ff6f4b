#include "particles/launch.hpp"

#include <numbers>

namespace xgfx::detail {
namespace {

// A unit vector whose Y is `height`. Even heights cover a sphere evenly, as Archimedes found.
glm::vec3 pick_heading(float height, ParticleRandom& random) {
    const float angle = random.in({0.0F, 2.0F * std::numbers::pi_v<float>});
    const float radius = std::sqrt(std::max(1.0F - height * height, 0.0F));
    return {radius * std::cos(angle), height, radius * std::sin(angle)};
}

// In a shape that reaches from -1 to 1.
glm::vec3 pick_point(EmitterShape shape, ParticleRandom& random) {
    constexpr RandomRange across{-1.0F, 1.0F};
    if (shape == EmitterShape::box) {
        return {random.in(across), random.in(across), random.in(across)};
    }
    const bool is_level = shape == EmitterShape::disc || shape == EmitterShape::ring;
    const glm::vec3 rim = pick_heading(is_level ? 0.0F : random.in(across), random);
    if (shape == EmitterShape::ring || shape == EmitterShape::sphere) {
        return rim;
    }
    return rim * (is_level ? std::sqrt(random.share()) : std::cbrt(random.share()));
}

// Turns Y to the unit vector `axis`, by the basis of Duff and others (2017).
glm::vec3 about_axis(const glm::vec3& axis, const glm::vec3& vector) {
    const float sign = std::copysign(1.0F, axis.z);
    const float factor = -1.0F / (sign + axis.z);
    const float mixed = axis.x * axis.y * factor;
    const glm::vec3 first(1.0F + sign * axis.x * axis.x * factor, sign * mixed, -sign * axis.x);
    const glm::vec3 second(mixed, sign + axis.y * axis.y * factor, -axis.y);
    return first * vector.x + axis * vector.y + second * vector.z;
}

}  // namespace

Launch pick_launch(const EmitterDesc& emitter, ParticleRandom& random) {
    const glm::vec3 point = pick_point(emitter.shape, random);
    const glm::vec3 position = point * emitter.shape_size * 0.5F;
    const glm::vec3 outwards = position != glm::vec3(0.0F) ? position : point;
    const glm::vec3 heading =
        about_axis(glm::normalize(emitter.direction),
                   pick_heading(random.in({std::cos(emitter.spread), 1.0F}), random));
    const float speed = random.in(emitter.speed);
    const float outward_speed = random.in(emitter.outward_speed);
    return {position,
            heading * speed + outwards * (outward_speed / std::max(glm::length(outwards), 1e-12F))};
}

}  // namespace xgfx::detail
