#include "body_mirror.hpp"

#include <xworld/collider_geometry.hpp>

#include <xcore/log.hpp>

#include "simulation/simulation.hpp"
#include "world_state.hpp"

#include <algorithm>

namespace xworld::detail {
namespace {

xgame::BodyProperties properties_of(const RigidBody& body) {
    return {body.mass,           body.friction,        body.bounce,        body.rolling_friction,
            body.linear_damping, body.angular_damping, body.gravity_scale, body.collides_with,
            body.continuous,     body.can_sleep};
}

Object parent_of(const xgame::Objects& objects, Object object) {
    const auto* parent = objects.find<Parent>(object);
    return parent != nullptr && objects.alive(parent->object) ? parent->object : Object();
}

}  // namespace

Object BodyMirror::owner_of(Object object) const {
    const xgame::Objects& objects = world_.objects;
    while (object && objects.find<RigidBody>(object) == nullptr) {
        object = objects.find<Character>(object) == nullptr ? parent_of(objects, object) : Object();
    }
    return object;
}

xgame::Body BodyMirror::body_of(Object object) const {
    const auto found = entries_.find(world_.objects.id_of(object));
    return found != entries_.end() && physics_.contains(found->second.body) ? found->second.body
                                                                            : xgame::Body();
}

bool BodyMirror::is_current(Object object) const {
    const auto found = entries_.find(world_.objects.id_of(object));
    const auto* component = world_.objects.find<const RigidBody>(object);
    if (found == entries_.end() || component == nullptr || !physics_.contains(found->second.body)) {
        return false;
    }
    const Written& written = found->second.written;
    return physics_.properties(found->second.body) == properties_of(*component) &&
           written.velocity == component->velocity &&
           written.angular_velocity == component->angular_velocity &&
           same_place(written.transform, world_.world_transform(object));
}

Transform BodyMirror::relative_to_body(Object part, Object body) const {
    Transform relative;
    for (; part && part != body; part = parent_of(world_.objects, part)) {
        if (const auto* own = world_.objects.find<const Transform>(part)) {
            relative = combine(*own, relative);
        }
    }
    return relative;
}

bool BodyMirror::has_same_shape(const Entry& entry, const RigidBody& component) const {
    const auto is_same = [&](const Part& part) {
        return world_.collider_of(part.object) == part.collider &&
               (part.object == entry.object ||
                (owner_of(part.object) == entry.object &&
                 same_place(relative_to_body(part.object, entry.object), part.relative)));
    };
    return physics_.contains(entry.body) && entry.is_kinematic == component.kinematic &&
           entry.center_of_mass == component.center_of_mass &&
           entry.written.transform.scale == world_.world_transform(entry.object).scale &&
           std::ranges::all_of(entry.parts, is_same);
}

void BodyMirror::drop_body(Entry& entry) {
    if (physics_.contains(entry.body)) {
        physics_.remove(entry.body);
    }
    entry.body = {};
    entry.needs_build = true;
}

void BodyMirror::prune() {
    // An object that comes below a body, or gets a collider there, may be a new part.
    const auto note = [this](Object object, const auto* now, const auto* /*before*/) {
        const auto found = entries_.find(world_.objects.id_of(owner_of(object)));
        if (now == nullptr || found == entries_.end()) {
            return;
        }
        world_.state().simulation->hierarchy.collect(object, family_);
        const auto& parts = found->second.parts;
        if (std::ranges::any_of(family_, [&](Object below) {
                return world_.collider_of(below) && owner_of(below) == found->second.object &&
                       std::ranges::find(parts, below, &Part::object) == parts.end();
            })) {
            drop_body(found->second);
        }
    };
    colliders_.update(note);
    parents_.update(note);
    for (auto next = entries_.begin(); next != entries_.end();) {
        Entry& entry = next->second;
        const auto* component = world_.objects.find<const RigidBody>(entry.object);
        if (component == nullptr || (entry.body && !has_same_shape(entry, *component))) {
            drop_body(entry);
        } else if (entry.body && physics_.properties(entry.body) != properties_of(*component)) {
            for_object(world_, entry.object,
                       [&] { physics_.set_properties(entry.body, properties_of(*component)); });
        }
        next = component == nullptr ? entries_.erase(next) : std::next(next);
    }
}

void BodyMirror::add_entries() {
    if (entries_.size() != world_.objects.count<RigidBody>()) {
        world_.objects.each<const RigidBody>([this](Object object, const RigidBody& /*body*/) {
            entries_[world_.objects.id_of(object)].object = object;
        });
    }
}

void BodyMirror::build(Entry& entry, const Transform& placed) {
    xgame::Objects& objects = world_.objects;
    const RigidBody& component = objects.get<const RigidBody>(entry.object);
    if (objects.find<const Character>(entry.object) != nullptr && !component.kinematic) {
        xcore::reject("it is a `Character`, so its `RigidBody` must be kinematic");
    }
    world_.state().simulation->hierarchy.collect(entry.object, family_);
    std::ranges::sort(family_, {}, [&](Object object) { return objects.id_of(object); });
    entry.parts.clear();
    std::vector<xgame::BodyPart> parts;
    for (const Object object : family_) {
        const xgame::Collider collider = world_.collider_of(object);
        const auto geometry = collider && owner_of(object) == entry.object
                                  ? collider_geometry(world_, object)
                                  : std::nullopt;
        if (geometry) {
            const Transform relative = relative_to_body(object, entry.object);
            entry.parts.push_back({object, collider, relative, geometry->local});
            parts.push_back(
                {.transform = combine(relative, geometry->local), .collider = collider});
        }
    }
    if (parts.empty()) {
        xcore::log(xcore::LogLevel::warning,
                   xcore::concat(title_of(objects, entry.object),
                                 " has a rigid body but no collider, so it does not move"));
        entry.needs_build = false;
        return;
    }
    const xgame::ObjectId id = objects.id_of(entry.object);
    entry.body = physics_.add(parts, {.transform = placed,
                                      .velocity = component.velocity,
                                      .angular_velocity = component.angular_velocity,
                                      .kinematic = component.kinematic,
                                      .center_of_mass = component.center_of_mass,
                                      .user = id,
                                      .id = id});
    put_colliders_back(entry);
    entry.needs_build = false;
    entry.is_kinematic = component.kinematic;
    entry.center_of_mass = component.center_of_mass;
    entry.scale = placed.scale;
    entry.written = {placed, component.velocity, component.angular_velocity};
    physics_.set_properties(entry.body, properties_of(component));
}

void BodyMirror::put_colliders_back(const Entry& entry) {
    for (const Part& part : entry.parts) {
        world_.solids.set_transform(part.collider,
                                    combine(world_.world_transform(part.object), part.local));
    }
}

void BodyMirror::follow(Entry& entry) {
    const Transform placed = world_.world_transform(entry.object);
    if (entry.needs_build) {
        build(entry, placed);
    }
    if (!entry.body) {
        return;
    }
    if (!same_place(placed, entry.written.transform)) {
        physics_.set_transform(entry.body, placed);
        put_colliders_back(entry);
    }
    const RigidBody& component = world_.objects.get<const RigidBody>(entry.object);
    if (component.velocity != entry.written.velocity) {
        physics_.set_velocity(entry.body, component.velocity);
    }
    if (component.angular_velocity != entry.written.angular_velocity) {
        physics_.set_angular_velocity(entry.body, component.angular_velocity);
    }
    entry.written = {placed, component.velocity, component.angular_velocity};
}

void BodyMirror::follow() {
    add_entries();
    for (auto& item : entries_) {
        for_object(world_, item.second.object, [&] { follow(item.second); });
    }
}

// The scale is left alone, since rounding would wear it away under a parent.
void BodyMirror::write(Entry& entry) {
    xgame::Objects& objects = world_.objects;
    const auto* before = objects.find<const Transform>(entry.object);
    const glm::vec3 scale = before != nullptr ? before->scale : glm::vec3(1.0F);
    world_.set_world_transform(entry.object, physics_.transform(entry.body));
    objects.get<Transform>(entry.object).scale = scale;
    auto& component = objects.get<RigidBody>(entry.object);
    component.velocity = physics_.velocity(entry.body);
    component.angular_velocity = physics_.angular_velocity(entry.body);
    entry.written = {world_.world_transform(entry.object), component.velocity,
                     component.angular_velocity};
}

void BodyMirror::write() {
    for (const xgame::Body body : physics_.moved()) {
        const auto found = entries_.find(physics_.user(body));
        if (found == entries_.end() || found->second.body != body) {
            continue;  // The game has added it itself.
        }
        Entry& entry = found->second;
        entry.has_moved = !entry.is_kinematic || entry.written.velocity != glm::vec3(0.0F) ||
                          entry.written.angular_velocity != glm::vec3(0.0F);
        if (entry.has_moved) {
            for_object(world_, entry.object, [&] { put_colliders_back(entry); });
        }
    }
    if (physics_.moved().empty()) {
        return;
    }
    // A body stays where it is when its parent moves, so parents are written first.
    nested_.clear();
    for (auto& [id, entry] : entries_) {
        std::size_t depth = 0;
        for (Object above = entry.object; (above = parent_of(world_.objects, above));) {
            ++depth;
        }
        if (entry.body && depth > 0) {
            nested_.emplace_back(depth, &entry);
        } else if (std::exchange(entry.has_moved, false)) {
            for_object(world_, entry.object, [this, &moved = entry] { write(moved); });
        }
    }
    std::ranges::sort(nested_);
    for (const auto& [depth, entry] : nested_) {
        if (std::exchange(entry->has_moved, false) ||
            (!entry->is_kinematic &&
             !same_place(world_.world_transform(entry->object), entry->written.transform))) {
            for_object(world_, entry->object, [this, moved = entry] { write(*moved); });
        }
    }
}

void BodyMirror::save() {
    for (const auto& [id, entry] : entries_) {
        if (physics_.contains(entry.body)) {
            PhysicsMemory& memory = memory_of(world_.objects, entry.object);
            memory.body = physics_.state(entry.body);
            memory.scale = entry.scale;
            memory.written = entry.written;
        }
    }
}

// A body that cannot be made is left to the next tick, which says why.
void BodyMirror::restore_bodies() {
    add_entries();
    for (auto& [id, entry] : entries_) {
        const auto* memory = world_.objects.find<const PhysicsMemory>(entry.object);
        try {
            if (memory != nullptr && memory->body) {
                const Transform& placed = memory->written.transform;
                build(entry, {placed.position, placed.rotation, memory->scale});
                entry.written = memory->written;
            }
        } catch (const xcore::Error&) {
            drop_body(entry);
        }
    }
}

void BodyMirror::restore_states() {
    for (auto& [id, entry] : entries_) {
        const auto* memory = world_.objects.find<const PhysicsMemory>(entry.object);
        try {
            if (entry.body && memory != nullptr && memory->body) {
                physics_.set_state(entry.body, *memory->body);
                put_colliders_back(entry);
            }
        } catch (const xcore::Error&) {
            drop_body(entry);
        }
    }
}

}  // namespace xworld::detail
