#include "collision/world/colliders.hpp"

#include <xcore/assert.hpp>
#include <xcore/error.hpp>

#include "collision/checks.hpp"
#include "collision/world/earliest_impact.hpp"
#include "collision/world/field_walk.hpp"
#include "collision/world/mesh_data.hpp"

#include <glm/matrix.hpp>

#include <utility>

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
    entry.changed_at = ++changes_;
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
    entry.changed_at = ++changes_;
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
    set_motion(collider, std::nullopt);
}

void Colliders::set_motion(Collider collider, const std::optional<xcore::Transform>& from) {
    log_change(collider, !from);
    Entry& entry = entries_[collider.index];
    entry.previous = from.value_or(entry.options.transform);
    (from ? entry.moved_at : entry.teleported_at) = ++revision_;
    entry.changed_at = ++changes_;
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
    swap_layers(collider, layers);
    entries_[collider.index].changed_at = ++changes_;
}

std::uint32_t Colliders::swap_layers(Collider collider, std::uint32_t layers) {
    return std::exchange(entries_[handles_.check(collider, "collider")].options.layers, layers);
}

Collider Colliders::find(std::uint64_t user, const glm::vec3& position) const {
    Collider found;
    float least = FLT_MAX;
    for (std::uint32_t index = 0; index < entries_.size(); ++index) {
        const ColliderOptions& options = entries_[index].options;
        if (options.user == user && handles_.at(index)) {
            const float distance = glm::distance(options.transform.position, position);
            found = distance < least ? handles_.at(index) : found;
            least = std::min(least, distance);
        }
    }
    return found;
}

bool Colliders::comes_before(Collider first, Collider second) const {
    const auto key = [this](Collider collider) {
        const ColliderOptions& options = entries_[collider.index].options;
        const glm::vec3& position = options.transform.position;
        return std::tuple(options.user, position.x, position.y, position.z, collider.index);
    };
    return key(first) < key(second);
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

// Each pass over the tree picks the next few colliders, so that nothing is allocated. One pass is
// nearly always enough.
template <typename Wanted, typename Visit>
void Colliders::visit_in_order(const SweptBox& box, const CollisionFilter& filter,
                               const Wanted& wanted, const Visit& visit) const {
    std::array<Collider, 32> batch;
    for (Collider last;; last = batch.back()) {
        std::size_t count = 0;
        search_colliders(box, 0.0, filter, [&](const Entry& entry, Collider collider) {
            if (!wanted(entry) || (last && !comes_before(last, collider))) {
                return;
            }
            if (count < batch.size()) {
                ++count;
            } else if (!comes_before(collider, batch.back())) {
                return;
            }
            std::size_t place = count - 1;
            for (; place > 0 && comes_before(collider, batch[place - 1]); --place) {
                batch[place] = batch[place - 1];
            }
            batch[place] = collider;
        });
        for (const Collider collider : std::span(batch).first(count)) {
            visit(entries_[collider.index], collider);
        }
        if (count < batch.size()) {
            return;
        }
    }
}

void Colliders::search_in_order(const SweptBox& box, const CollisionFilter& filter,
                                const Visitor& visit) const {
    visit_in_order(
        box, filter, [](const Entry& /*entry*/) { return true; },
        [&](const Entry& entry, Collider collider) {
            search_entry(entry, collider, box, 0.0, visit);
        });
}

// A box in the tree depends on earlier moves, so the collider's own decides.
void Colliders::search_moved(const SweptBox& box, std::uint64_t since,
                             const CollisionFilter& filter,
                             const std::function<void(Collider)>& visit) const {
    const auto has_moved_here = [&](const Entry& entry) {
        return entry.moved_at > since && (entry.field || box.entry(entry.bounds(0.0)) <= 0.0);
    };
    visit_in_order(box, filter, has_moved_here,
                   [&](const Entry& /*entry*/, Collider collider) { visit(collider); });
}

Surroundings Colliders::surroundings(const SweptBox& box, const CollisionFilter& filter) const {
    Surroundings found;
    search_colliders(box, 0.0, filter, [&](const Entry& entry, Collider /*collider*/) {
        found.last_change = std::max(found.last_change, entry.changed_at);
        found.field_revisions += entry.field ? entry.field->revision() : 0;
        ++found.count;
    });
    return found;
}

void Colliders::search_entry(const Entry& entry, Collider collider, const SweptBox& swept,
                             const double& max_time, const Visitor& visit) {
    if (!entry.mesh && !entry.field) {
        visit({entry.convex, collider, entry.options.user});
        return;
    }
    const Frame& frame = entry.to_world;
    const glm::vec3& scale = entry.options.transform.scale;
    const std::size_t second = scale.x * scale.y * scale.z < 0.0F ? 2 : 1;
    const auto visit_triangle = [&](const std::array<glm::vec3, 3>& corners) {
        const ConvexShape triangle(frame.point(corners[0]), frame.point(corners[second]),
                                   frame.point(corners[3 - second]));
        visit({triangle, collider, entry.options.user, entry.field != nullptr});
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
    EarliestImpact earliest(direction, max_time);
    const auto visit = [&](const Primitive& primitive) {
        if (const auto hit = detail::cast(moving, direction, earliest.limit(), primitive.convex)) {
            // Of those that it starts inside, the deepest says most about the way out.
            earliest.offer(*hit, primitive, hit->time == 0.0 ? hit->contact.distance : 0.0);
        }
    };
    search(sweep_of(moving, direction), earliest.limit(), filter, std::cref(visit));
    return earliest.best();
}

}  // namespace xgame::detail
