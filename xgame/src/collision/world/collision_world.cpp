#include <xgame/collision/collision_world.hpp>

#include <xcore/error.hpp>

#include "collision/checks.hpp"
#include "collision/world/colliders.hpp"

#include <algorithm>

namespace xgame {

using detail::Colliders;
using detail::ConvexShape;
using detail::Primitive;
using detail::sweep_of;

namespace {

ConvexShape place(const Shape& shape, const xcore::Transform& transform) {
    detail::check_transform(transform, "the transform");
    return {shape, transform};
}

std::optional<ColliderHit> cast(const Colliders& colliders, const ConvexShape& moving,
                                const glm::vec3& direction, float max_distance,
                                const CollisionFilter& filter) {
    detail::check_vector(direction, "the direction");
    detail::check_max_distance(max_distance);
    const auto impact = colliders.cast(moving, direction, glm::min(max_distance, FLT_MAX), filter);
    return impact ? std::optional(ColliderHit{to_hit(*impact), impact->collider}) : std::nullopt;
}

}  // namespace

CollisionWorld::CollisionWorld() : colliders_(std::make_unique<Colliders>()) {}
CollisionWorld::CollisionWorld(CollisionWorld&&) noexcept = default;
CollisionWorld& CollisionWorld::operator=(CollisionWorld&&) noexcept = default;
CollisionWorld::~CollisionWorld() = default;

Colliders& CollisionWorld::colliders() const {
    if (!colliders_) {
        xcore::fail(xcore::ErrorCode::invalid_handle,
                    "a collision world was used after it was moved from");
    }
    return *colliders_;
}

Collider CollisionWorld::add(const Shape& shape, const ColliderOptions& options) {
    return colliders().add(shape, options);
}

Collider CollisionWorld::add(const TriangleMesh& mesh, const ColliderOptions& options) {
    return colliders().add(mesh, options);
}

Collider CollisionWorld::add(std::shared_ptr<const xcore::HeightField> field,
                             const ColliderOptions& options) {
    return colliders().add(std::move(field), options);
}

void CollisionWorld::remove(Collider collider) {
    colliders().remove(collider);
}

bool CollisionWorld::contains(Collider collider) const {
    return colliders().contains(collider);
}

std::size_t CollisionWorld::size() const {
    return colliders().size();
}

xcore::Transform CollisionWorld::transform(Collider collider) const {
    return colliders().options(collider).transform;
}

void CollisionWorld::set_transform(Collider collider, const xcore::Transform& transform) {
    colliders().set_transform(collider, transform);
}

void CollisionWorld::teleport(Collider collider, const xcore::Transform& transform) {
    colliders().teleport(collider, transform);
}

std::uint32_t CollisionWorld::layers(Collider collider) const {
    return colliders().options(collider).layers;
}

void CollisionWorld::set_layers(Collider collider, std::uint32_t layers) {
    colliders().set_layers(collider, layers);
}

std::uint64_t CollisionWorld::user(Collider collider) const {
    return colliders().options(collider).user;
}

std::optional<ColliderHit> CollisionWorld::raycast(const xcore::Ray& ray, float max_distance,
                                                   const CollisionFilter& filter) const {
    detail::check_vector(ray.origin, "the ray's origin");
    return cast(colliders(), ConvexShape(ray.origin), ray.direction, max_distance, filter);
}

std::optional<ColliderHit> CollisionWorld::shapecast(const Shape& shape,
                                                     const xcore::Transform& transform,
                                                     const glm::vec3& direction, float max_distance,
                                                     const CollisionFilter& filter) const {
    return cast(colliders(), place(shape, transform), direction, max_distance, filter);
}

bool CollisionWorld::overlaps(const Shape& shape, const xcore::Transform& transform,
                              const CollisionFilter& filter) const {
    const ConvexShape convex = place(shape, transform);
    double max_time = 0.0;
    const auto visit = [&](const Primitive& primitive) {
        if (overlap(convex, primitive.convex)) {
            max_time = -1.0;
        }
    };
    colliders().search(sweep_of(convex, {}), max_time, filter, std::cref(visit));
    return max_time < 0.0;
}

void CollisionWorld::find_overlaps(const Shape& shape, const xcore::Transform& transform,
                                   std::vector<Collider>& found,
                                   const CollisionFilter& filter) const {
    const ConvexShape convex = place(shape, transform);
    found.clear();
    const auto visit = [&](const Primitive& primitive) {
        if ((found.empty() || found.back() != primitive.collider) &&
            overlap(convex, primitive.convex)) {
            found.push_back(primitive.collider);
        }
    };
    colliders().search(sweep_of(convex, {}), 0.0, filter, std::cref(visit));
    std::ranges::sort(found, [this](Collider first, Collider second) {
        return colliders_->comes_before(first, second);
    });
}

}  // namespace xgame
