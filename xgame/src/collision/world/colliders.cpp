#include "collision/world/colliders.hpp"

#include <xcore/assert.hpp>
#include <xcore/error.hpp>

#include "collision/checks.hpp"
#include "collision/world/field_walk.hpp"
#include "collision/world/mesh_data.hpp"

#include <glm/matrix.hpp>

namespace xgame::detail {
namespace {

// A collider that has moved gets this much room in the tree, so that most moves leave it alone.
constexpr double fat_margin = 0.25;

}  // namespace

void Colliders::Entry::place(const xcore::Transform& transform) {
    check_transform(transform, "the collider's transform");
    if (mesh || field) {
        const glm::vec3 scale = glm::abs(transform.scale);
        if (glm::min(scale.x, glm::min(scale.y, scale.z)) < 1.0F / max_collision_extent) {
            xcore::reject("the collider's transform flattens a mesh or a height field");
        }
        to_world = Frame(transform);
        to_local.axes = glm::inverse(to_world.axes);
        to_local.origin = -(to_local.axes * to_world.origin);
    } else {
        convex = ConvexShape(shape, transform);
    }
    options.transform = transform;
}

xcore::Aabb Colliders::Entry::bounds(double padding) const {
    std::array<Vector, 2> corners = convex.corners();
    if (mesh) {
        const Vector lower(mesh->tree.bounds().lower);
        const Vector upper(mesh->tree.bounds().upper);
        const SweptBox box((lower + upper) * 0.5, (upper - lower) * 0.5, Vector(0.0));
        corners = box.transformed(to_world.axes, to_world.origin).corners(0.0);
    }
    // Rounding to floats must not shrink it.
    const auto [lower, upper] = corners;
    return {lower - padding - glm::abs(lower) * 2e-7, upper + padding + glm::abs(upper) * 2e-7};
}

Collider Colliders::add(const Shape& shape, const ColliderOptions& options) {
    Entry entry;
    entry.shape = shape;
    return insert(std::move(entry), options);
}

Collider Colliders::add(const TriangleMesh& mesh, const ColliderOptions& options) {
    Entry entry;
    entry.mesh = mesh.data_;
    return insert(std::move(entry), options);
}

Collider Colliders::add(std::shared_ptr<const xcore::HeightField> field,
                        const ColliderOptions& options) {
    if (!field) {
        xcore::reject("the height field is null");
    }
    Entry entry;
    entry.field = std::move(field);
    return insert(std::move(entry), options);
}

void Colliders::log_change(Collider collider, bool jumps, bool is_new) {
    const Entry& entry = entries_[handles_.check(collider, "collider")];
    for (const auto& log : logs_) {
        log->note(collider, jumps, [&] {
            return ColliderLog::Change{collider, entry.options.transform,
                                       is_new || entry.field ? xcore::Aabb() : entry.bounds(0.0),
                                       is_new ? 0 : entry.options.layers};
        });
    }
}

Collider Colliders::insert(Entry entry, const ColliderOptions& options) {
    entry.options = options;
    entry.place(options.transform);
    const xcore::Aabb bounds = entry.bounds(0.0);
    const Collider collider = handles_.acquire();
    entries_.resize(handles_.index_count());
    if (entry.field) {
        fields_.push_back(collider.index);
    } else {
        entry.leaf = tree_.insert(collider.index, bounds);
    }
    entries_[collider.index] = std::move(entry);
    log_change(collider, true, true);
    return collider;
}

void Colliders::remove(Collider collider) {
    log_change(collider, true);
    Entry& entry = entries_[handles_.check(collider, "collider")];
    if (entry.field) {
        std::erase(fields_, collider.index);
    } else {
        tree_.remove(entry.leaf);
    }
    entry = Entry();
    handles_.release(collider);
}

void Colliders::set_transform(Collider collider, const xcore::Transform& transform) {
    log_change(collider, false);
    Entry& entry = entries_[handles_.check(collider, "collider")];
    const xcore::Transform before = entry.options.transform;
    entry.place(transform);
    if (transform.position != before.position || transform.rotation != before.rotation) {
        if (entry.moved_at <= observed_revision_.load(std::memory_order_relaxed)) {
            entry.previous = before;
        }
        entry.moved_at = ++revision_;
    }
    if (!entry.field && !tree_.box(entry.leaf).contains(entry.bounds(0.0))) {
        tree_.move(entry.leaf, entry.bounds(fat_margin));
    }
}

void Colliders::teleport(Collider collider, const xcore::Transform& transform) {
    set_transform(collider, transform);
    log_change(collider, true);
    Entry& entry = entries_[collider.index];
    entry.previous = transform;
    entry.teleported_at = ++revision_;
}

std::uint64_t Colliders::observe() const {
    if (observed_revision_.load(std::memory_order_relaxed) != revision_) {
        observed_revision_.store(revision_, std::memory_order_relaxed);
    }
    return revision_;
}

Vector Colliders::travel(Collider collider, std::uint64_t since, const Vector& point) const {
    XCORE_ASSERT(contains(collider));
    const Entry& entry = entries_[collider.index];
    return entry.moved_at > since ? rigid_travel(entry.previous, entry.options.transform, point)
                                  : Vector(0.0);
}

void Colliders::set_layers(Collider collider, std::uint32_t layers) {
    log_change(collider, false);
    entries_[handles_.check(collider, "collider")].options.layers = layers;
}

template <typename Visit>
void Colliders::search_colliders(const SweptBox& swept, const double& max_time,
                                 const CollisionFilter& filter, const Visit& visit) const {
    const auto visit_if_seen = [&](std::uint32_t index) {
        const Entry& entry = entries_[index];
        const Collider collider = handles_.at(index);
        if ((entry.options.layers & filter.layers) != 0 && collider != filter.ignore) {
            visit(entry, collider);
        }
    };
    tree_.search(swept, max_time, visit_if_seen);
    for (const std::uint32_t index : fields_) {
        visit_if_seen(index);
    }
}

void Colliders::search(const SweptBox& swept, const double& max_time, const CollisionFilter& filter,
                       const Visitor& visit) const {
    search_colliders(swept, max_time, filter, [&](const Entry& entry, Collider collider) {
        search_entry(entry, collider, swept, max_time, visit);
    });
}

void Colliders::search_moved(const SweptBox& box, std::uint64_t since,
                             const CollisionFilter& filter,
                             const std::function<void(Collider)>& visit) const {
    search_colliders(box, 0.0, filter, [&](const Entry& entry, Collider collider) {
        if (entry.moved_at > since) {
            visit(collider);
        }
    });
}

void Colliders::search_entry(const Entry& entry, Collider collider, const SweptBox& swept,
                             const double& max_time, const Visitor& visit) {
    if (!entry.mesh && !entry.field) {
        visit({entry.convex, collider});
        return;
    }
    const Frame& frame = entry.to_world;
    const glm::vec3& scale = entry.options.transform.scale;
    const std::size_t second = scale.x * scale.y * scale.z < 0.0F ? 2 : 1;
    const auto visit_triangle = [&](const std::array<glm::vec3, 3>& corners) {
        const ConvexShape triangle(frame.point(corners[0]), frame.point(corners[second]),
                                   frame.point(corners[3 - second]));
        visit({triangle, collider, entry.field != nullptr});
    };
    const SweptBox local = swept.transformed(entry.to_local.axes, entry.to_local.origin);
    if (entry.field) {
        search_field(*entry.field, local, max_time, std::cref(visit_triangle));
        return;
    }
    const MeshData& mesh = *entry.mesh;
    sweep({mesh.positions, mesh.indices}, &mesh.tree, local, max_time,
          [&](std::size_t /*triangle*/, const auto& corners) { visit_triangle(corners); });
}

std::optional<ColliderImpact> Colliders::cast(const ConvexShape& moving, const Vector& direction,
                                              double max_time,
                                              const CollisionFilter& filter) const {
    std::optional<ColliderImpact> first;
    const auto visit = [&](const Primitive& primitive) {
        const auto impact = detail::cast(moving, direction, max_time, primitive.convex);
        // Of those that it starts inside, the deepest says most about the way out.
        if (impact && (!first || impact->time < first->time ||
                       impact->contact.distance < first->contact.distance)) {
            first = {*impact, primitive.collider};
            max_time = impact->time;
        }
    };
    search(sweep_of(moving, direction), max_time, filter, std::cref(visit));
    return first;
}

}  // namespace xgame::detail
