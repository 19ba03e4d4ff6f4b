// Continuous collision by motion clamping. A fast body casts a core, which is a little smaller than
// itself, and stops where that hits. It then overlaps a little, and the next substep's contact
// takes its speed. What it merely slides along does not reach the core. Turning is not swept.

#include "continuous.hpp"

#include "touch.hpp"

namespace xgame::detail {
namespace {

float core_inset(float inner_radius) {
    return glm::min(contact_margin, inner_radius / 4);
}

// Slower than this, a body cannot get much deeper into something than its core would let it.
bool is_fast(const BodyData& body, const glm::vec3& travel) {
    return body.properties.continuous && glm::length(travel) > 2 * core_inset(body.inner_radius);
}

ConvexShape core_of(const PartData& part) {
    const float inset = core_inset(part.inner_radius);
    ConvexShape core = part.convex;
    if (core.radius() >= inset) {
        core.set_radius(core.radius() - inset);
        return core;
    }
    const glm::vec3 kept = 1.0F - inset / glm::max(part.half_size, 4 * inset);
    xcore::Transform place = part.placed;
    place.position += place.rotation * (place.scale * (1.0F - kept) * part.middle);
    place.scale *= kept;
    return {part.shape, place};
}

// Returns the share of the travel that is clear of one shape. If the core is in it from the start,
// the solver is at work there already, and only a small ball in the middle must not get through.
float clear_share(const PartData& part, const ConvexShape& core, const glm::vec3& travel,
                  const ConvexShape& target) {
    std::optional<Impact> impact = cast(core, travel, 1.0, target);
    if (impact && impact->time == 0.0) {
        ConvexShape ball(part.center);
        ball.set_radius(part.inner_radius / 4);
        impact = cast(ball, travel, 1.0, target, CastMode::sliding);
    }
    return impact && !impact->contact.deep ? static_cast<float>(impact->time) : 1.0F;
}

void sweep_part(BodyData& body, const PartData& part, const BodySet& bodies,
                const LevelWatch& level, float seconds) {
    const ConvexShape core = core_of(part);
    // It looks twice as far as it goes, for bodies that come the other way.
    const SweptBox ahead = sweep_of(part.bounds, body.travel * 2.0F);
    const auto visit = [&](Collider collider, const PhysicsAccess::Entry& entry) {
        const BodySet::Link& link = bodies.link(collider);
        if (link.is_simulated() && ahead.entry(link.bounds) > 1.0) {
            return;
        }
        if (link.body != nullptr
                ? !bodies.collide(body, part, *link.body, link.body->parts[link.part])
                : !body.sees(collider, entry.options.layers)) {
            return;
        }
        if (link.is_simulated()) {
            BodyData& other = *link.body;
            const PartData& other_part = other.parts[link.part];
            const glm::vec3 other_travel = other.state.is_asleep ? glm::vec3(0.0F) : other.travel;
            if (is_fast(body, body.travel - other_travel)) {
                const float share =
                    clear_share(part, core, body.travel - other_travel, other_part.convex);
                body.fraction = glm::min(body.fraction, share);
                other.fraction = glm::min(other.fraction, share);
            }
            return;
        }
        const glm::vec3 travel =
            body.travel - level.motion_of(collider).velocity_at(body.state.center) * seconds;
        if (is_fast(body, travel) &&
            (entry.field || sweep_of(part.bounds, body.travel).entry(entry.bounds(0.0)) <= 1.0)) {
            PhysicsAccess::search_primitives(
                entry, collider, sweep_of(part.bounds, body.travel), [&](const Primitive& target) {
                    body.fraction =
                        glm::min(body.fraction, clear_share(part, core, travel, target.convex));
                });
        }
    };
    xcore::Aabb way = padded(part.bounds, 0.01F);
    way.add({way.lower + body.travel * 2.0F, way.upper + body.travel * 2.0F});
    PhysicsAccess::search(bodies.colliders(), way, visit);
}

}  // namespace

void sweep_bodies(const BodySet& bodies, const LevelWatch& level, float seconds) {
    for (BodyData* body : bodies.awake()) {
        if (is_fast(*body, body->travel)) {
            for (const PartData& part : body->parts) {
                sweep_part(*body, part, bodies, level, seconds);
            }
        }
    }
}

}  // namespace xgame::detail
