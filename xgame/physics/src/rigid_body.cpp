#include "rigid_body.hpp"

#include <xcore/error.hpp>

#include "collision/checks.hpp"
#include "collision/world/mesh_data.hpp"

namespace xgame::detail {
namespace {

// A flat part is padded to this, so that it is clear on which side of a triangle it lies.
constexpr float least_half_thickness = 0.001F;

Shape shape_of_part(const BodyPart& part, bool is_kinematic, const Colliders& colliders) {
    if (!part.collider) {
        return part.shape;
    }
    (void)colliders.options(part.collider);  // It throws if the handle is bad.
    const PhysicsAccess::Entry& entry = PhysicsAccess::entry(colliders, part.collider);
    if (entry.field && !is_kinematic) {
        xcore::reject("a height field can be part of a kinematic body only");
    }
    return entry.mesh && !is_kinematic ? Shape::hull(entry.mesh->positions) : entry.shape;
}

// Applies the body's scale to a part. Shear is lost.
xcore::Transform scaled_part(const xcore::Transform& part, const glm::vec3& scale) {
    const glm::quat rotation = glm::normalize(part.rotation);
    if (rotation == xcore::no_rotation || (scale.x == scale.y && scale.x == scale.z)) {
        return {part.position * scale, rotation, part.scale * scale};
    }
    return xcore::to_transform(xcore::to_affine(xcore::Transform{.scale = scale}) *
                               xcore::to_affine(part));
}

}  // namespace

glm::quat turn_by(const glm::vec3& vector) {
    const float angle = glm::length(vector);
    return angle > 1e-12F ? glm::angleAxis(angle, vector / angle) : xcore::no_rotation;
}

glm::vec3 turn_between(const glm::quat& from, const glm::quat& to) {
    const glm::quat turn = to * glm::conjugate(from);
    const glm::vec3 axis(turn.x, turn.y, turn.z);
    const float sine = glm::length(axis);
    if (from == to || sine < 1e-12F) {
        return glm::vec3(0.0F);
    }
    return axis * std::copysign(2 * std::atan2(sine, std::abs(turn.w)) / sine, turn.w);
}

void check_properties(const BodyProperties& properties) {
    check_size(properties.mass, "the mass");
    if (properties.mass < 1e-6F) {
        xcore::reject("the mass is ", properties.mass,
                      ", but must be at least 1e-06; a body that nothing moves is kinematic");
    }
    check_size(properties.sleep_speed, "the sleep speed");
    check_size(properties.friction, "the friction");
    check_size(properties.rolling_friction, "the rolling friction");
    check_size(properties.linear_damping, "the linear damping");
    check_size(properties.angular_damping, "the angular damping");
    check_vector(glm::vec3(properties.gravity_scale), "the gravity scale");
    if (!(properties.bounce >= 0.0F) || properties.bounce > 1.0F) {
        xcore::reject("the bounce is ", properties.bounce, ", but must be from 0 to 1");
    }
}

BodyData::BodyData(std::span<const BodyPart> its_parts, const BodyOptions& options,
                   const Colliders& colliders)
    : id(options.id),
      user(options.user),
      is_kinematic(options.kinematic),
      properties{options.mass,           options.friction,
                 options.bounce,         options.rolling_friction,
                 options.linear_damping, options.angular_damping,
                 options.gravity_scale,  options.collides_with,
                 options.continuous,     options.can_sleep},
      scale(options.transform.scale) {
    check_properties(properties);
    check_transform(options.transform, "the body's transform");
    check_vector(options.velocity, "the velocity");
    check_vector(options.angular_velocity, "the angular velocity");
    MassSpread whole;
    for (const BodyPart& given : its_parts) {
        check_transform(given.transform, "a part's transform");
        check_size(given.density, "a part's density");
        PartData& part = parts.emplace_back();
        part.shape = shape_of_part(given, is_kinematic, colliders);
        part.local = scaled_part(given.transform, scale);
        part.collider = given.collider;
        const MassSpread spread = MassSpread::of(part.shape);
        part.middle = spread.center;
        part.half_size = part.shape.bounds().half_size() * glm::abs(part.local.scale);
        const glm::vec3& half = part.half_size;
        const float thinnest = glm::min(half.x, glm::min(half.y, half.z));
        part.inner_radius = glm::max(thinnest, least_half_thickness);
        part.padding = part.inner_radius - thinnest;
        inner_radius = glm::min(inner_radius, part.inner_radius);
        MassSpread placed = spread.placed(part.local);
        placed.weight *= given.density;
        whole.add(placed);
    }
    if (whole.weight == 0.0) {
        xcore::reject("a body needs at least one part whose density is above 0");
    }
    local_center = is_kinematic ? glm::vec3(0.0F) : glm::vec3(whole.center);
    if (options.center_of_mass) {
        check_vector(*options.center_of_mass, "the centre of mass");
        local_center = *options.center_of_mass * scale;
    }
    inertia = inertia_of(whole);
    state.velocity = options.velocity;
    state.angular_velocity = options.angular_velocity;
    put(options.transform);
    for (const PartData& part : parts) {
        check_transform(part.placed, "a part's place in the world");
    }
    last_center = state.center;
    last_rotation = state.rotation;
}

xcore::Transform BodyData::transform() const {
    return {state.center - state.rotation * local_center, state.rotation, scale};
}

void BodyData::put(const xcore::Transform& transform) {
    state.rotation = glm::normalize(transform.rotation);
    state.center = transform.position + state.rotation * local_center;
    place_parts();
}

void BodyData::place_parts() {
    for (PartData& part : parts) {
        part.placed = {state.center + state.rotation * (part.local.position - local_center),
                       state.rotation * part.local.rotation, part.local.scale};
        part.center =
            part.placed.position + part.placed.rotation * (part.placed.scale * part.middle);
        part.convex = ConvexShape(part.shape, part.placed);
        part.convex.set_radius(part.convex.radius() + part.padding);
        const auto [lower, upper] = part.convex.corners();
        part.bounds = {lower, upper};
    }
}

glm::vec3 BodyData::spin_from(const glm::vec3& angular_impulse) const {
    const glm::quat axes = state.rotation * inertia.axes;
    return axes * (glm::conjugate(axes) * angular_impulse / (inertia.moments * properties.mass));
}

}  // namespace xgame::detail
