#include "joint_mirror.hpp"

#include <xworld/collider_geometry.hpp>

namespace xworld::detail {
namespace {

bool same_ends(const Joint& first, const Joint& second) {
    return first.other == second.other && first.anchor == second.anchor &&
           first.axis == second.axis;
}

bool same_freedom(const Joint& first, const Joint& second) {
    return first.kind == second.kind && first.min == second.min && first.max == second.max &&
           first.swing == second.swing && first.collide == second.collide;
}

}  // namespace

bool JointMirror::holds_to_body(const Joint& component) const {
    return world_.objects.find<const RigidBody>(component.other) != nullptr;
}

void JointMirror::prune() {
    xgame::Objects& objects = world_.objects;
    for (auto next = entries_.begin(); next != entries_.end();) {
        Entry& entry = next->second;
        const auto* component = objects.find<const Joint>(entry.object);
        if (component != nullptr && component->frames && entry.made.frames &&
            (!same_ends(*component, entry.made) ||
             entry.has_other_body != holds_to_body(*component))) {
            objects.get<Joint>(entry.object).frames.reset();
        }
        if (physics_.contains(entry.joint)) {
            if (component == nullptr || !component->frames ||
                !same_freedom(*component, entry.made) ||
                (component->other && !objects.alive(component->other))) {
                physics_.remove(entry.joint);
            } else {
                for_object(world_, entry.object, [&] {
                    physics_.set_motor(entry.joint,
                                       {component->motor_speed, component->motor_force});
                });
            }
        }
        next = component == nullptr ? entries_.erase(next) : std::next(next);
    }
}

void JointMirror::build(Entry& entry) {
    const Joint& wanted = world_.objects.get<const Joint>(entry.object);
    const xgame::Body own = bodies_.body_of(entry.object);
    const xgame::Body other = bodies_.body_of(wanted.other);
    if (!own || (wanted.other && !world_.objects.alive(wanted.other)) ||
        (holds_to_body(wanted) && !other)) {
        return;
    }
    const xcore::Affine placed = to_affine(world_.world_transform(entry.object));
    xgame::JointOptions options{.kind = wanted.kind,
                                .anchor = transform_point(placed, wanted.anchor),
                                .axis = transform_vector(placed, wanted.axis),
                                .swing = wanted.swing,
                                .motor = {wanted.motor_speed, wanted.motor_force},
                                .collide = wanted.collide,
                                .frames = wanted.frames,
                                .id = world_.objects.id_of(entry.object)};
    if (wanted.min || wanted.max) {
        const float most = wanted.kind == xgame::JointKind::slider ? 1e9F : 3.1416F;
        options.limits = glm::vec2(wanted.min.value_or(-most), wanted.max.value_or(most));
    }
    entry.joint = physics_.add_joint(own, other, options);
    world_.objects.get<Joint>(entry.object).frames = physics_.frames(entry.joint);
    entry.made = wanted;
    entry.has_other_body = static_cast<bool>(other);
}

void JointMirror::follow(bool is_restoring) {
    xgame::Objects& objects = world_.objects;
    if (entries_.size() != objects.count<Joint>()) {
        objects.each<const Joint>([&](Object object, const Joint& /*joint*/) {
            entries_[objects.id_of(object)].object = object;
        });
    }
    for (auto& item : entries_) {
        Entry& entry = item.second;
        if (physics_.contains(entry.joint) ||
            (is_restoring && !objects.get<const Joint>(entry.object).frames)) {
            continue;
        }
        try {
            for_object(world_, entry.object, [&] { build(entry); });
        } catch (const xcore::Error&) {
            if (!is_restoring) {  // Otherwise the next tick says why.
                throw;
            }
        }
    }
}

void JointMirror::write() {
    if (physics_.moved().empty()) {
        return;
    }
    for (const auto& [id, entry] : entries_) {
        if (physics_.contains(entry.joint)) {
            world_.objects.get<Joint>(entry.object).position = physics_.position(entry.joint);
        }
    }
}

}  // namespace xworld::detail
