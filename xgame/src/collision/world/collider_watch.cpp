#include <xgame/detail/collider_watch.hpp>

#include <xcore/geometry/height_field.hpp>

#include "collision/world/colliders.hpp"

namespace xgame::detail {

ColliderWatch::~ColliderWatch() {
    if (log_) {
        log_->is_paused = true;
    }
}

bool ColliderWatch::take_changes(std::vector<Collider>& changed) {
    if (log_.use_count() > 1) {
        for (const ColliderLog::Change& change : log_->changes()) {
            changed.push_back(change.collider);
        }
        log_->clear();
        return false;
    }
    Colliders& colliders = world_->colliders();
    std::erase_if(colliders.logs_, [](const auto& log) { return log.use_count() == 1; });
    log_ = colliders.logs_.emplace_back(std::make_shared<ColliderLog>());
    for (std::uint32_t index = 0; index < colliders.handles_.index_count(); ++index) {
        if (const Collider collider = colliders.handles_.at(index)) {
            changed.push_back(collider);
        }
    }
    return true;
}

std::optional<ColliderWatch::Facts> ColliderWatch::facts(Collider collider) const {
    const Colliders& colliders = world_->colliders();
    if (!colliders.contains(collider)) {
        return std::nullopt;
    }
    const Colliders::Entry& entry = colliders.entries_[collider.index];
    const xcore::Transform& transform = entry.options.transform;
    return Facts{transform, entry.options.layers,
                 entry.field ? transform_box(to_affine(transform), entry.field->bounds())
                             : entry.bounds(0.0),
                 entry.field.get()};
}

void ColliderWatch::search(const xcore::Aabb& box, const CollisionFilter& filter,
                           const ShapeVisitor& shape, const TriangleVisitor& triangle) const {
    const Colliders& colliders = world_->colliders();
    const auto visit = [&](const Primitive& primitive) {
        if (primitive.convex.is_triangle()) {
            triangle(primitive.collider, primitive.convex.triangle());
        } else {
            shape(primitive.collider, colliders.entries_[primitive.collider.index].shape);
        }
    };
    const double max_time = 0.0;
    colliders.search({box.center(), box.half_size() + 0.01F, Vector(0.0)}, max_time, filter,
                     std::cref(visit));
}

}  // namespace xgame::detail
