#include <xgame/detail/collider_watch.hpp>

#include <xcore/geometry/height_field.hpp>

#include "collision/convex/polytope.hpp"
#include "collision/world/colliders.hpp"

#include <utility>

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

std::vector<std::array<glm::vec3, 3>> surface_of(const Shape& shape,
                                                 const xcore::Transform& transform,
                                                 double tolerance) {
    ConvexShape convex(shape, transform);
    const auto peak_along = [&convex](const Vector& direction) {
        return Vertex{convex.outer_support(direction), Vector(0.0)};
    };
    const auto hull = std::make_unique_for_overwrite<Polytope<2048>>();
    // A flat shape is thickened until it has a volume.
    double padding = 1e-4;
    while (hull->start(std::array{peak_along(-up)}, peak_along)) {
        convex.set_radius(convex.radius() + padding);
        padding *= 2;
    }
    // Adding a vertex reorders the faces, so they are gone through until none is too low.
    for (bool grew = true; std::exchange(grew, false);) {
        for (std::size_t index = 0; index < hull->faces().size(); ++index) {
            const auto face = hull->faces()[index];
            const Vertex peak = peak_along(face.normal);
            if (glm::dot(peak.point, face.normal) - face.offset > tolerance && hull->add(peak)) {
                grew = true;
            }
        }
    }
    std::vector<std::array<glm::vec3, 3>> triangles;
    triangles.reserve(hull->faces().size());
    for (const auto& face : hull->faces()) {
        const auto [a, b, c] = face.corners;
        triangles.push_back({hull->vertex(a).point, hull->vertex(b).point, hull->vertex(c).point});
    }
    return triangles;
}

}  // namespace xgame::detail
