#include "body_set.hpp"

#include <xcore/assert.hpp>
#include <xcore/error.hpp>

#include "touch.hpp"

#include <algorithm>

namespace xgame::detail {

BodySet::BodySet(Colliders& colliders) : colliders_(&colliders) {
    PhysicsAccess::logs(colliders).push_back(log_);
}

BodySet::~BodySet() {
    if (log_.use_count() == 1) {
        return;  // The collision world has gone, and its share of the log with it.
    }
    std::erase(PhysicsAccess::logs(*colliders_), log_);
    for (const Link& link : links_) {
        if (link.body != nullptr && link.body->parts[link.part].owns_collider &&
            colliders_->contains(link.collider)) {
            colliders_->remove(link.collider);
        }
    }
}

void BodySet::check_colliders_exist() const {
    if (log_.use_count() == 1) {
        xcore::fail(xcore::ErrorCode::invalid_handle,
                    "a physics world was used after its collision world was destroyed");
    }
}

Body BodySet::add(std::span<const BodyPart> parts, const BodyOptions& options) {
    auto body = std::make_unique<BodyData>(parts, options, *colliders_);
    body->id = options.id != 0 ? options.id : highest_body_id_ + 1;
    if (body->id == 0 || ids_.contains(body->id)) {
        xcore::reject("the id ", body->id, " is not free for a body");
    }
    for (const BodyPart& part : parts) {
        if (part.collider && link(part.collider).body != nullptr) {
            xcore::reject("the collider is already part of a body");
        }
    }
    for (PartData& part : body->parts) {
        part.owns_collider = !part.collider;
        if (part.owns_collider) {
            part.collider =
                colliders_->add(part.shape, {part.placed, options.layers, options.user});
        } else {
            log_->is_paused = true;
            colliders_->set_transform(part.collider, part.placed);
            log_->is_paused = false;
        }
    }
    for (std::uint32_t index = 0; index < body->parts.size(); ++index) {
        const Collider collider = body->parts[index].collider;
        links_.resize(glm::max(links_.size(), std::size_t{collider.index} + 1));
        // The index may be that of a removed collider, whose body has yet to hear of it.
        if (BodyData* orphan = links_[collider.index].body; orphan != nullptr && orphan != &*body) {
            remove(*orphan);
        }
        links_[collider.index] = {collider, body.get(), index, body->is_kinematic,
                                  body->parts[index].bounds};
    }
    ids_.insert(body->id);
    highest_body_id_ = glm::max(highest_body_id_, body->id);
    if (body->is_kinematic) {
        kinematic_.push_back(body.get());
    } else {
        add_awake(*body);
    }
    const Body handle = body->handle = body_handles_.acquire();
    bodies_.resize(body_handles_.index_count());
    bodies_[handle.index] = std::move(body);
    return handle;
}

void BodySet::remove(BodyData& body) {
    while (!body.joints.empty()) {
        remove(*body.joints.back());
    }
    wake_around(body);
    for (const PartData& part : body.parts) {
        links_[part.collider.index] = {};
        if (part.owns_collider && colliders_->contains(part.collider)) {
            colliders_->remove(part.collider);
        }
    }
    if (body.is_kinematic) {
        std::erase(kinematic_, &body);
    } else if (!body.state.is_asleep) {
        remove_awake(body);
    }
    ids_.erase(body.id);
    const Body handle = body.handle;
    body_handles_.release(handle);
    bodies_[handle.index].reset();
}

Joint BodySet::add(JointData joint) {
    if (joint.options.id == 0) {
        joint.options.id = highest_joint_id_ + 1;
    }
    highest_joint_id_ = glm::max(highest_joint_id_, joint.options.id);
    joint.handle = joint_handles_.acquire();
    joints_.resize(joint_handles_.index_count());
    const auto& added = joints_[joint.handle.index] = std::make_unique<JointData>(joint);
    for (BodyData* end : {joint.first, joint.second}) {
        if (end != nullptr) {
            end->joints.push_back(added.get());
        }
    }
    wake_ends(joint);
    return joint.handle;
}

void BodySet::remove(JointData& joint) {
    wake_ends(joint);
    for (BodyData* end : {joint.first, joint.second}) {
        if (end != nullptr) {
            std::erase(end->joints, &joint);
        }
    }
    const Joint handle = joint.handle;
    joint_handles_.release(handle);
    joints_[handle.index].reset();
}

void BodySet::move_colliders(const BodyData& body, bool jumps) {
    // A kinematic body acts through the log, like any collider that the game moves.
    log_->is_paused = !body.is_kinematic;
    for (const PartData& part : body.parts) {
        links_[part.collider.index].bounds = part.bounds;
        if (!colliders_->contains(part.collider)) {
            continue;
        }
        if (jumps) {
            colliders_->teleport(part.collider, part.placed);
        } else {
            colliders_->set_transform(part.collider, part.placed);
        }
    }
    log_->is_paused = false;
}

bool BodySet::collide(const BodyData& first, const PartData& first_part, const BodyData& second,
                      const PartData& second_part) const {
    const auto sees = [this](const BodyData& body, const PartData& part) {
        return body.sees(part.collider,
                         PhysicsAccess::entry(*colliders_, part.collider).options.layers);
    };
    const auto parts_them = [&second](const JointData* joint) {
        return !joint->options.collide && (joint->first == &second || joint->second == &second);
    };
    return &first != &second && !second.state.is_lost && sees(first, second_part) &&
           (second.is_kinematic || sees(second, first_part)) &&
           std::ranges::none_of(first.joints, parts_them);
}

void BodySet::add_awake(BodyData& body) {
    body.place = static_cast<std::uint32_t>(awake_.size());
    awake_.push_back(&body);
}

void BodySet::remove_awake(const BodyData& body) {
    XCORE_ASSERT(awake_[body.place] == &body);
    awake_.back()->place = body.place;
    awake_[body.place] = awake_.back();
    awake_.pop_back();
}

void BodySet::wake(BodyData& body) {
    if (body.is_kinematic || body.state.is_lost) {
        return;
    }
    body.state.rest_time = 0.0F;
    if (std::exchange(body.state.is_asleep, false)) {
        add_awake(body);
    }
}

void BodySet::wake_ends(const JointData& joint) {
    wake(*joint.first);
    if (joint.second != nullptr) {
        wake(*joint.second);
    }
}

void BodySet::wake_in(const xcore::Aabb& box, std::uint32_t layers) {
    if (box.empty() || layers == 0) {
        return;
    }
    const xcore::Aabb near = padded(box, contact_margin);
    const auto visit = [&](Collider collider, const PhysicsAccess::Entry& /*entry*/) {
        const Link found = link(collider);
        if (found.is_simulated() && (found.body->properties.collides_with & layers) != 0 &&
            overlaps(near, found.body->parts[found.part].bounds)) {
            wake(*found.body);
        }
    };
    PhysicsAccess::search(*colliders_, padded(near, contact_margin), visit);
}

void BodySet::wake_around(const BodyData& body) {
    for (const PartData& part : body.parts) {
        wake_in(part.bounds);
    }
}

void BodySet::set_state(BodyData& body, const BodyState& state) {
    const bool sleeps = !body.is_kinematic && (state.is_asleep || state.is_lost);
    if (sleeps && !body.state.is_asleep) {
        remove_awake(body);
    } else if (!sleeps && body.state.is_asleep) {
        add_awake(body);
    }
    body.state = state;
    body.state.is_asleep = sleeps;
    body.last_center = state.center;
    body.last_rotation = state.rotation;
    body.place_parts();
    log_->is_paused = true;
    for (const PartData& part : body.parts) {
        links_[part.collider.index].bounds = part.bounds;
        if (colliders_->contains(part.collider)) {
            colliders_->set_transform(part.collider, part.placed);
        }
    }
    log_->is_paused = false;
}

void BodySet::sort_awake() {
    if (!std::ranges::is_sorted(awake_, {}, &BodyData::id)) {
        std::ranges::sort(awake_, {}, &BodyData::id);
    }
    for (std::uint32_t place = 0; place < awake_.size(); ++place) {
        awake_[place]->place = place;
    }
}

void BodySet::drop_sleepers() {
    std::erase_if(awake_, [](const BodyData* body) { return body->state.is_asleep; });
    sort_awake();
}

}  // namespace xgame::detail
