// The collision world's tree is the broad phase. What it finds, and in which order, depends on its
// history, so every result here is decided by exact tests, and ordered by ids or by geometry.

#include "contact_finder.hpp"

#include <algorithm>

namespace xgame::detail {
namespace {

// Normals whose cosine is above this count as one.
constexpr double same_normal = 0.9995;
// Tiles of a floor may differ in height by this many metres, and nothing catches on them.
constexpr double seam_tolerance = 0.005;

double height_along(const ConvexShape& convex, const Vector& normal) {
    return glm::dot(convex.support(normal), normal) + convex.radius();
}

}  // namespace

std::span<Manifold> ContactFinder::find(const Substep& substep, const glm::vec3& gravity) {
    substep_ = substep;
    gravity_ = gravity;
    ++round_;
    manifolds_.clear();
    // The list grows as bodies are woken.
    for (std::size_t next = 0; next < bodies_.awake().size();) {
        BodyData& body = *bodies_.awake()[next++];
        body.searched_in = round_;
        for (std::uint32_t part = 0; part < body.parts.size(); ++part) {
            search(body, part);
        }
        for (const JointData* joint : body.joints) {
            BodyData* other = joint->first == &body ? joint->second : joint->first;
            if (other != nullptr && other->state.is_asleep) {
                bodies_.wake(*other);
            }
        }
    }
    return manifolds_;
}

void ContactFinder::search(BodyData& body, std::uint32_t part) {
    const PartData& own = body.parts[part];
    const xcore::Aabb near = padded(own.bounds, contact_margin);
    const xcore::Aabb within_reach = padded(near, level_.reach());
    const xcore::Aabb halfway = padded(own.bounds, contact_margin / 2);
    candidates_.clear();
    points_.clear();
    const auto visit = [&](Collider collider, const PhysicsAccess::Entry& entry) {
        const BodySet::Link& link = bodies_.link(collider);
        if (link.is_simulated()) {
            if (boxes_meet(halfway, padded(link.bounds, contact_margin / 2)) &&
                link.body->searched_in != round_ &&
                bodies_.collide(body, own, *link.body, link.body->parts[link.part])) {
                touch_body(&body, part, link.body, link.part);
            }
        } else if (link.body != nullptr
                       ? bodies_.collide(body, own, *link.body, link.body->parts[link.part])
                       : body.sees(collider, entry.options.layers)) {
            if (level_.motion_of(collider).is_still()) {
                touch_collider(body, own, collider, near);
            } else if (entry.field || overlaps(within_reach, entry.bounds(0.0))) {
                touch_collider(body, own, collider, within_reach);
            }
        }
    };
    PhysicsAccess::search(bodies_.colliders(), padded(within_reach, 0.01F), visit);
    add_level_manifolds(body, part);
}

void ContactFinder::touch_body(BodyData* first, std::uint32_t first_part, BodyData* second,
                               std::uint32_t second_part) {
    BodyData& found = *second;
    if (first->id > second->id) {
        std::swap(first, second);
        std::swap(first_part, second_part);
    }
    merged_.clear();
    const PartData& own = first->parts[first_part];
    const PartData& other = second->parts[second_part];
    const auto touch =
        find_touch(own.convex, own.center, other.convex, false, contact_margin, merged_);
    if (!touch) {
        return;
    }
    Manifold& manifold = add_manifold(*first, second, touch->normal, merged_);
    manifold.second = second;
    manifold.order = std::uint64_t{first_part} << 32U | second_part;
    manifold.collider = other.collider;
    if (found.state.is_asleep) {
        bodies_.wake(found);
    }
}

// A collider that the game has moved is already where the step ends, so it is taken back to where
// the substep begins. A character has walked up to the bodies as they were, and goes on from there.
void ContactFinder::touch_collider(const BodyData& body, const PartData& part, Collider collider,
                                   const xcore::Aabb& box) {
    Motion motion = level_.motion_of(collider);
    float time = substep_.elapsed - substep_.step_seconds;
    double limit = contact_margin;
    if (level_.pusher(collider) != nullptr) {
        motion = {body.state.center, motion.velocity * glm::vec3(1, 0, 1)};
        time = substep_.elapsed;
    } else if (!motion.is_still()) {
        limit += glm::length(motion.velocity_at(part.center)) * substep_.seconds;
    }
    const glm::vec3 shift = motion.velocity_at(part.center) * time;
    const auto visit = [&](const Primitive& primitive) {
        ConvexShape convex = primitive.convex;
        convex.shift(shift);
        const std::size_t start = points_.size();
        const auto touch =
            find_touch(part.convex, part.center, convex, primitive.is_height_field, limit, points_);
        if (!touch) {
            return;
        }
        const Vector& normal = touch->normal;
        double least = DBL_MAX;
        for (TouchPoint& point : std::span(points_).subspan(start)) {
            point.distance -=
                glm::dot(Vector(motion.velocity_at(point.position) * time - shift), normal);
            least = glm::min(least, point.distance);
        }
        const Vector at = points_[start].position;
        const Vector other = convex.middle();
        candidates_.push_back(
            {convex,
             collider,
             bodies_.link(collider).body,
             motion,
             normal,
             touch->is_face,
             start,
             points_.size() - start,
             {least, at.x, at.y, at.z, normal.x, normal.y, normal.z, other.x, other.y, other.z}});
    };
    PhysicsAccess::search_primitives(PhysicsAccess::entry(bodies_.colliders(), collider), collider,
                                     box, visit);
}

// The part is on one side of each contact's plane, so it cannot touch what lies wholly on the other
// side. That removes the inner edges of meshes, and those between colliders that make up a floor.
void ContactFinder::drop_hidden_candidates() {
    for (std::size_t index = candidates_.size(); index-- > 0;) {
        Candidate& candidate = candidates_[index];
        candidate.is_dropped = std::ranges::any_of(candidates_, [&](const Candidate& cover) {
            const double cosine = glm::dot(cover.normal, candidate.normal);
            // Two faces that nearly agree both bear the part, but a rim beside a face does not.
            const bool disagrees =
                candidate.is_face ? cosine < 0.99 : cover.is_face || cosine < same_normal;
            return !cover.is_dropped && disagrees &&
                   height_along(candidate.convex, cover.normal) <
                       height_along(cover.convex, cover.normal) + seam_tolerance;
        });
    }
}

// Candidates that lie in one plane and behave alike make one manifold.
void ContactFinder::add_level_manifolds(BodyData& body, std::uint32_t part) {
    std::ranges::sort(candidates_, {}, &Candidate::key);
    drop_hidden_candidates();
    for (std::size_t index = 0; index < candidates_.size(); ++index) {
        const Candidate& leader = candidates_[index];
        if (leader.is_dropped) {
            continue;
        }
        const Pusher* pusher = level_.pusher(leader.collider);
        merged_.clear();
        for (Candidate& other : std::span(candidates_).subspan(index)) {
            const bool is_alike =
                other.collider == leader.collider ||
                (leader.motion.is_still() && other.motion.is_still() &&
                 leader.owner == other.owner && pusher == level_.pusher(other.collider));
            if (!other.is_dropped && is_alike &&
                glm::dot(other.normal, leader.normal) >= same_normal) {
                const auto points =
                    std::span(points_).subspan(other.first_point, other.point_count);
                merged_.insert(merged_.end(), points.begin(), points.end());
                other.is_dropped = true;
            }
        }
        Manifold& manifold = add_manifold(body, leader.owner, leader.normal, merged_);
        manifold.order = std::uint64_t{part} << 32U | index;
        manifold.collider = leader.collider;
        manifold.motion = leader.motion;
        manifold.is_on_field =
            PhysicsAccess::entry(bodies_.colliders(), leader.collider).field != nullptr;
        if (pusher != nullptr) {
            meet_character(manifold, *pusher);
        }
    }
}

// A character's side is a mass that slides along the normal, and strives for the speed that the
// character wants. Its feet are only a weight, since the controller stands on the body by itself.
void ContactFinder::meet_character(Manifold& manifold, const Pusher& pusher) {
    BodyData& body = *manifold.first;
    const Manifold::Point nearest =
        *std::ranges::min_element(manifold.points(), {}, &Manifold::Point::distance);
    if (manifold.normal.y < -0.7F) {
        // The whole weight would fling a light body away.
        const float mass = glm::min(pusher.options.mass, 4 * body.properties.mass);
        manifold.storage[0] = nearest;
        manifold.load = gravity_ * mass;
        manifold.count = 0;
        return;
    }
    if (manifold.normal.y > 0.7F) {
        return;
    }
    const glm::vec3 normal = glm::normalize(manifold.normal * glm::vec3(1, 0, 1));
    const float wanted = glm::max(glm::dot(normal, pusher.velocity), 0.0F);
    // It arrives at the speed that it wants, and then goes as fast as the body lets it.
    const bool has_arrived =
        std::ranges::any_of(body.state.points, [&](const BodyState::Point& old) {
            return old.has_touched && old.other == 0 && glm::dot(old.normal, normal) > 0.8F;
        });
    const glm::vec3 velocity =
        substep_.elapsed > 0.0F ? body.velocity_at(nearest.position) : manifold.motion.velocity;
    const float speed = has_arrived ? glm::dot(normal, velocity) : wanted;
    const float gain = pusher.options.strength / pusher.options.mass * substep_.seconds;
    manifold.motion.velocity = normal * glm::min(wanted, speed + gain);
    manifold.pusher_mass = pusher.options.mass;
    manifold.normal = normal;
    manifold.friction = 0.0F;
    // The controller keeps clear of bodies, and steps out of those that enter it.
    for (Manifold::Point& point : manifold.points()) {
        point.distance = 0.0F;
    }
}

Manifold& ContactFinder::add_manifold(BodyData& body, const BodyData* other, const Vector& normal,
                                      std::span<TouchPoint> points) {
    Manifold& manifold = manifolds_.emplace_back();
    const BodyProperties& own = body.properties;
    const BodyProperties& others = other != nullptr ? other->properties : own;
    manifold.first = &body;
    manifold.normal = normal;
    manifold.friction = std::sqrt(own.friction * others.friction);
    manifold.bounce = glm::max(own.bounce, others.bounce);
    manifold.count = reduce_points(points, normal);
    for (int index = 0; index < manifold.count; ++index) {
        manifold.storage[index] = {points[index].position,
                                   static_cast<float>(points[index].distance)};
    }
    return manifold;
}

}  // namespace xgame::detail
