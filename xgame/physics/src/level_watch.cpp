#include "level_watch.hpp"

#include <xcore/geometry/height_field.hpp>

#include <algorithm>

namespace xgame::detail {
namespace {

constexpr xcore::Aabb everywhere{glm::vec3(-1e12F), glm::vec3(1e12F)};

bool same_place(const xcore::Transform& first, const xcore::Transform& second) {
    return first.position == second.position && first.rotation == second.rotation &&
           first.scale == second.scale;
}

xcore::Aabb bounds_of(const PhysicsAccess::Entry& entry) {
    return entry.field ? transform_box(to_affine(entry.options.transform), entry.field->bounds())
                       : entry.bounds(0.0);
}

// The log has no bounds for a height field, so all may have rested on it.
xcore::Aabb bounds_before(const ColliderLog::Change& change) {
    return change.bounds.empty() ? everywhere : change.bounds;
}

}  // namespace

LevelWatch::LevelWatch(BodySet& bodies) : bodies_(bodies) {
    notice_edits(false);
}

void LevelWatch::notice(const ColliderLog::Change& change) {
    const Colliders& colliders = bodies_.colliders();
    const BodySet::Link link = bodies_.link(change.collider);
    xcore::Aabb before = bounds_before(change);
    const PhysicsAccess::Entry& entry = PhysicsAccess::entry(colliders, change.collider);
    const std::uint32_t layers = entry.options.layers;
    // A character trembles with the body that it stands on, which must still be able to sleep.
    const xcore::Transform& now = entry.options.transform;
    const bool has_moved = pusher(change.collider) != nullptr
                               ? glm::distance(change.transform.position, now.position) > 0.001F
                               : !same_place(change.transform, now);
    if (link.is_simulated()) {
        if (layers != change.layers && change.layers != 0) {
            bodies_.wake_around(*link.body);
        }
    } else if (change.has_jumped) {
        bodies_.wake_in(before, change.layers);
        bodies_.wake_in(bounds_of(entry), layers);
        if (entry.field && change.layers != 0) {
            lift_out_of(entry);
        }
    } else if (layers != change.layers || has_moved) {
        before.add(bounds_of(entry));
        bodies_.wake_in(before, layers | change.layers);
    }
}

void LevelWatch::notice_edits(bool wakes) {
    next_fields_.clear();
    const bool has_lost_one = std::ranges::any_of(fields_, [this](const SeenField& seen) {
        return !bodies_.colliders().contains(seen.collider);
    });
    const auto visit = [&](Collider collider, const PhysicsAccess::Entry& entry) {
        const xcore::HeightField& field = *entry.field;
        next_fields_.push_back({collider, field.revision()});
        const auto seen = std::ranges::find(fields_, collider, &SeenField::collider);
        if (seen == fields_.end() && has_lost_one) {
            lift_out_of(entry);  // It has replaced another, as when a terrain is moved or reloaded.
        }
        if (!wakes || seen == fields_.end() || seen->revision == field.revision()) {
            return;
        }
        for (const xcore::GridRect& samples : field.changes_since(seen->revision)) {
            xcore::Aabb column{field.position(glm::max(samples.lower - 1, 0)),
                               field.position(glm::min(samples.upper, field.size() - 1))};
            column.lower.y = -1e5F;
            column.upper.y = 1e5F;
            bodies_.wake_in(transform_box(to_affine(entry.options.transform), column),
                            entry.options.layers);
        }
        lift_out_of(entry);
    };
    PhysicsAccess::each_field(bodies_.colliders(), visit);
    std::swap(fields_, next_fields_);
}

// Ground that has risen past the middle of a body would never be found by its contacts.
void LevelWatch::lift_out_of(const PhysicsAccess::Entry& ground) {
    for (BodyData* body : bodies_.awake()) {
        Vector local = ground.to_local.point(body->state.center);
        const std::optional<float> height = ground.field->height_at({local.x, local.z});
        if (body->state.is_on_field && height && local.y < *height) {
            local.y = *height;
            body->state.center = ground.to_world.point(local) + up * double{body->inner_radius};
            body->place_parts();
            bodies_.move_colliders(*body, true);
        }
    }
}

void LevelWatch::notice_removals() {
    // Removing a body adds to the log.
    for (std::size_t next = 0; next < bodies_.log().changes().size();) {
        const ColliderLog::Change change = bodies_.log().changes()[next++];
        if (!bodies_.colliders().contains(change.collider)) {
            if (BodyData* body = bodies_.link(change.collider).body) {
                bodies_.remove(*body);
            }
            bodies_.wake_in(bounds_before(change), change.layers);
        }
    }
    notice_edits(true);
}

void LevelWatch::notice_changes() {
    notice_removals();
    for (const ColliderLog::Change& change : bodies_.log().changes()) {
        if (bodies_.colliders().contains(change.collider)) {
            notice(change);
        }
    }
}

void LevelWatch::add_pusher(const Pusher& pusher) {
    const auto place = std::ranges::lower_bound(pushers_, pusher.capsule, {}, &Pusher::capsule);
    if (place != pushers_.end() && place->capsule == pusher.capsule) {
        *place = pusher;
    } else {
        pushers_.insert(place, pusher);
    }
    if (pusher.velocity.x != 0.0F || pusher.velocity.z != 0.0F) {
        const auto& entry = PhysicsAccess::entry(bodies_.colliders(), pusher.capsule);
        bodies_.wake_in(bounds_of(entry), entry.options.layers);
    }
}

const Pusher* LevelWatch::pusher(Collider collider) const {
    const auto place = std::ranges::lower_bound(pushers_, collider, {}, &Pusher::capsule);
    return place != pushers_.end() && place->capsule == collider ? &*place : nullptr;
}

void LevelWatch::begin_step(float seconds) {
    seconds_ = seconds;
    reach_ = 0.0F;
    const Colliders& colliders = bodies_.colliders();
    for (const ColliderLog::Change& change : bodies_.log().changes()) {
        if (!colliders.contains(change.collider) || bodies_.link(change.collider).is_simulated()) {
            continue;
        }
        const Motion motion = motion_of(change.collider);
        if (!motion.is_still() && colliders.options(change.collider).layers != 0) {
            const xcore::Aabb box = bounds_of(PhysicsAccess::entry(colliders, change.collider));
            const float arm =
                glm::distance(box.center(), motion.center) + glm::length(box.half_size()) + 1.0F;
            const float speed =
                glm::length(motion.velocity) + glm::length(motion.angular_velocity) * arm;
            reach_ = glm::max(reach_, glm::min(2 * speed * seconds, 2.0F));
        }
    }
}

void LevelWatch::end_step() {
    bodies_.log().clear();
    pushers_.clear();
}

Motion LevelWatch::motion_of(Collider collider) const {
    const ColliderLog::Change* change = bodies_.log().find(collider);
    if (change == nullptr || change->has_jumped) {
        return {};
    }
    const xcore::Transform& now =
        PhysicsAccess::entry(bodies_.colliders(), collider).options.transform;
    const glm::vec3 way = now.position - change->transform.position;
    // As for characters, what goes this far must have been teleported.
    if (glm::length(way) > glm::max(100.0F * seconds_, 1.0F)) {
        return {};
    }
    const glm::vec3 turn =
        turn_between(glm::normalize(change->transform.rotation), glm::normalize(now.rotation));
    return {now.position, way / seconds_, turn / seconds_};
}

}  // namespace xgame::detail
