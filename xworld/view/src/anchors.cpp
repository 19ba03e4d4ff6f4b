// Each anchor keeps its transforms of the last two ticks. Those for which they differ are listed,
// and only those are touched in a frame.

#include "anchors.hpp"

#include <xcore/profile.hpp>

namespace xworld::detail {
namespace {

bool is_same_place(const Transform& first, const Transform& second) {
    return first.position == second.position && first.rotation == second.rotation &&
           first.scale == second.scale;
}

Transform place_between(const Transform& from, const Transform& to, float fraction) {
    Transform result{from.position + (to.position - from.position) * fraction, to.rotation,
                     from.scale + (to.scale - from.scale) * fraction};
    if (from.rotation != to.rotation) {
        result.rotation =
            glm::slerp(glm::normalize(from.rotation), glm::normalize(to.rotation), fraction);
    }
    return xcore::is_valid(result) ? result : to;
}

// A game may turn an object in each frame while ticks move it, so only what has changed jumps.
void jump_where_changed(Transform& previous, const Transform& current, const Transform& now) {
    previous.position = now.position == current.position ? previous.position : now.position;
    previous.rotation = now.rotation == current.rotation ? previous.rotation : now.rotation;
    previous.scale = now.scale == current.scale ? previous.scale : now.scale;
}

}  // namespace

Anchors::Anchors(World& world, xgfx::Scene& scene, Warnings& warnings)
    : world_(&world),
      scene_(&scene),
      warnings_(&warnings),
      transforms_(world.objects),
      parents_(world.objects) {}

void Anchors::end_tick() {
    for (Anchor* anchor : moving_) {
        anchor->previous = anchor->current;
    }
    read_transforms(true);
    read_parents();
    for (const Object object : world_->teleported()) {
        if (const auto found = anchors_.find(object); found != anchors_.end()) {
            found->second.previous = found->second.current;
        }
    }
    // A game may tick for long without a frame.
    std::erase_if(moving_, [this](Anchor* anchor) {
        const bool is_dead = !world_->objects.alive(anchor->object);
        if (is_dead) {
            anchor->is_listed = false;
            release(anchor->object);
        }
        return is_dead;
    });
}

void Anchors::update(float fraction) {
    const xcore::ProfileScope scope("Transforms");
    read_transforms(false);
    read_parents();

    placed_nodes_.clear();
    places_.clear();
    for (const Anchor* anchor : moving_) {
        placed_nodes_.push_back(anchor->node);
        places_.push_back(place_between(anchor->previous, anchor->current, fraction));
    }
    scene_->set_transforms(placed_nodes_, places_);

    std::erase_if(moving_, [this](Anchor* anchor) {
        const bool is_still = is_same_place(anchor->previous, anchor->current);
        if (is_still) {
            anchor->is_listed = false;
            release(anchor->object);
        }
        return is_still;
    });
    std::erase_if(asked_for_, [this](Object object) {
        const bool is_dead = !world_->objects.alive(object);
        if (is_dead) {
            release(object);
        }
        return is_dead;
    });
}

xgfx::Node Anchors::acquire(Object object) {
    return use(object).node;
}

void Anchors::release(Object object) {
    const auto found = anchors_.find(object);
    if (--found->second.users == 0) {
        by_node_[found->second.node.index] = nullptr;
        scene_->remove(found->second.node);
        anchors_.erase(found);
    }
}

xgfx::Node Anchors::get(Object object) {
    if (const xgfx::Node node = find(object)) {
        return node;
    }
    asked_for_.push_back(object);
    return acquire(object);
}

xgfx::Node Anchors::find(Object object) const {
    const auto found = anchors_.find(object);
    return found != anchors_.end() ? found->second.node : xgfx::Node();
}

Object Anchors::object_of(xgfx::Node node) const {
    for (; node; node = scene_->parent(node)) {
        const Anchor* anchor = node.index < by_node_.size() ? by_node_[node.index] : nullptr;
        if (anchor != nullptr && anchor->node == node) {
            return anchor->object;
        }
    }
    return {};
}

xgfx::Node Anchors::body(Object object) const {
    const auto found = anchors_.find(object);
    return found != anchors_.end() ? found->second.body : xgfx::Node();
}

void Anchors::set_body(Object object, xgfx::Node instance) {
    Anchor& anchor = anchors_.at(object);
    anchor.body = instance;
    for (const Anchor* rider : anchor.riders) {
        attach(*rider);
    }
}

Anchors::Anchor& Anchors::use(Object object) {
    Anchor& anchor = anchors_[object];
    if (anchor.users++ == 0) {
        const auto* transform = world_->objects.find<const Transform>(object);
        if (transform != nullptr && xcore::is_valid(*transform)) {
            anchor.previous = anchor.current = *transform;
        }
        const auto& [position, rotation, scale] = anchor.current;
        anchor.object = object;
        anchor.node = scene_->add_empty({position, rotation, scale});
        by_node_.resize(std::max<std::size_t>(by_node_.size(), anchor.node.index + 1));
        by_node_[anchor.node.index] = &anchor;
    }
    return anchor;
}

void Anchors::read_transforms(bool is_tick) {
    transforms_.update([&](Object object, const Transform* now, const Transform* before) {
        Anchor& anchor = before == nullptr ? use(object) : anchors_.at(object);
        const Transform place = now != nullptr ? *now : Transform();
        if (!xcore::is_valid(place)) {
            warnings_->add(object, "transform", "it is not finite, or its rotation is zero");
        } else if (!is_same_place(place, anchor.current) && world_->objects.alive(object)) {
            if (!is_tick || now == nullptr || before == nullptr) {
                jump_where_changed(anchor.previous, anchor.current, place);
            }
            anchor.current = place;
            list(anchor);
        }
        if (now == nullptr) {
            release(object);
        }
    });
}

// All that change are detached first, or two that swap their roles would seem to make a cycle.
void Anchors::read_parents() {
    parents_.update([this](Object object, const Parent* now, const Parent* before) {
        Anchor& anchor = before == nullptr ? use(object) : anchors_.at(object);
        // The two transforms are in different spaces.
        anchor.previous = anchor.current;
        if (now != nullptr && now->object) {
            Anchor& above = use(now->object);
            detach(anchor);
            anchor.parent = *now;
            if (!now->joint.empty()) {
                above.riders.push_back(&anchor);
            }
            adopted_.push_back(&anchor);
        } else {
            detach(anchor);
        }
        if (now == nullptr) {
            release(object);
        }
    });
    for (const Anchor* anchor : adopted_) {
        attach(*anchor);
    }
    adopted_.clear();
}

void Anchors::list(Anchor& anchor) {
    if (!std::exchange(anchor.is_listed, true)) {
        ++anchor.users;
        moving_.push_back(&anchor);
    }
}

void Anchors::detach(Anchor& anchor) {
    const Parent old = std::exchange(anchor.parent, {});
    if (!old.object) {
        return;
    }
    // What a dead object leaves behind, such as smoke, stays where it was last drawn.
    const Transform drawn = xcore::to_transform(scene_->world_matrix(anchor.node));
    scene_->set_parent(anchor.node, {});
    if (!world_->objects.alive(anchor.object) && xcore::is_valid(drawn)) {
        scene_->set_transform(anchor.node, anchor.previous = anchor.current = drawn);
    }
    if (!old.joint.empty()) {
        std::erase(anchors_.at(old.object).riders, &anchor);
    }
    release(old.object);
}

// Until the parent has a model with that joint, the child is at the parent's origin.
void Anchors::attach(const Anchor& anchor) {
    const Anchor& above = anchors_.at(anchor.parent.object);
    xgfx::Node holder = above.node;
    if (above.body && !anchor.parent.joint.empty()) {
        warnings_->guard(anchor.object, "parent",
                         [&] { holder = scene_->joint(above.body, anchor.parent.joint); });
    }
    warnings_->guard(anchor.object, "parent", [&] { scene_->set_parent(anchor.node, holder); });
}

}  // namespace xworld::detail
