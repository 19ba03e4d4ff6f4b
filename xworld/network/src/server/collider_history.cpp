// Lag compensation, after Bernier's "Latency Compensating Methods". No collider is moved, since
// that would wake bodies and push characters. Those that were elsewhere are hidden from the ray,
// and each is then met alone by a ray that has moved along with it.

#include "server/collider_history.hpp"

#include <xgame/detail/collision_access.hpp>

#include "server/entities.hpp"
#include "simulation/simulation.hpp"
#include "world_state.hpp"

namespace xworld::detail {
namespace {

// Hides colliders for as long as it lives.
class HiddenColliders {
public:
    explicit HiddenColliders(xgame::CollisionWorld& solids) : solids_(solids) {}
    HiddenColliders(const HiddenColliders&) = delete;
    HiddenColliders& operator=(const HiddenColliders&) = delete;
    ~HiddenColliders() {
        for (; !layers_.empty(); layers_.pop_back()) {
            xgame::detail::CollisionAccess::swap_layers(solids_, layers_.back().first,
                                                        layers_.back().second);
        }
    }

    // Returns the layers that it had.
    std::uint32_t set(xgame::Collider collider, std::uint32_t layers = 0) {
        layers_.emplace_back(collider, solids_.layers(collider));
        return xgame::detail::CollisionAccess::swap_layers(solids_, collider, layers);
    }

private:
    xgame::CollisionWorld& solids_;
    std::vector<std::pair<xgame::Collider, std::uint32_t>> layers_;
};

struct Rewound {
    xgame::Collider collider;
    Transform then;
    std::uint32_t layers;
};

std::optional<xgame::ColliderHit> meet_alone(xgame::CollisionWorld& solids, const Rewound& target,
                                             const xcore::Ray& ray, float max_distance) {
    const Transform now = solids.transform(target.collider);
    if (determinant(to_affine(target.then)) == 0.0F) {
        return std::nullopt;
    }
    const xcore::Affine onward = to_affine(now) * inverse(to_affine(target.then));
    const xcore::Ray moved{transform_point(onward, ray.origin),
                           transform_vector(onward, ray.direction)};
    HiddenColliders others(solids);
    others.set(target.collider, target.layers);
    auto hit = solids.raycast(moved, max_distance);
    for (; hit && hit->collider != target.collider; hit = solids.raycast(moved, max_distance)) {
        others.set(hit->collider);
    }
    if (hit) {
        hit->position = ray.origin + ray.direction * hit->distance;
        hit->normal = glm::normalize(target.then.rotation) *
                      (glm::conjugate(glm::normalize(now.rotation)) * hit->normal);
    }
    return hit;
}

}  // namespace

void ColliderHistory::add(const Entry& entry, NetTick last_tick, NetTick oldest) {
    while (entries_.size() > 1 && entries_[1].tick <= oldest) {
        entries_.erase(entries_.begin());
    }
    if (!entries_.empty() && same_place(entries_.back().place, entry.place)) {
        entries_.back().teleports = entry.teleports;
        return;
    }
    if (!entries_.empty() && entries_.back().tick < last_tick) {
        entries_.push_back({last_tick, entries_.back().place, entries_.back().teleports});
    }
    entries_.push_back(entry);
}

std::optional<Transform> ColliderHistory::at(double tick) const {
    if (entries_.empty()) {
        return std::nullopt;
    }
    const auto next = std::ranges::find_if(
        entries_, [tick](const Entry& entry) { return static_cast<double>(entry.tick) > tick; });
    const Entry& from = next == entries_.begin() ? *next : *std::prev(next);
    if (next == entries_.begin() || next == entries_.end() || next->teleports != from.teleports) {
        return from.place;
    }
    const auto share = static_cast<float>((tick - static_cast<double>(from.tick)) /
                                          static_cast<double>(next->tick - from.tick));
    const Transform& to = next->place;
    return Transform{
        glm::mix(from.place.position, to.position, share),
        glm::slerp(glm::normalize(from.place.rotation), glm::normalize(to.rotation), share),
        glm::mix(from.place.scale, to.scale, share)};
}

std::optional<ObjectHit> raycast_in_past(World& world, std::span<const Entity> entities,
                                         std::optional<double> tick, Object shooter,
                                         const xcore::Ray& ray, float max_distance,
                                         const xgame::CollisionFilter& filter) {
    world.update_solids();
    const Simulation& simulation = *world.state().simulation;
    HiddenColliders hidden(world.solids);
    std::vector<Object> family;
    simulation.hierarchy.collect(shooter, family);
    for (const Object member : family) {
        if (const xgame::Collider own = world.collider_of(member); world.solids.contains(own)) {
            hidden.set(own);
        }
    }

    std::vector<Rewound> rewound;
    for (const Entity& entity : entities) {
        const Solid* solid = simulation.solids.find(entity.object);
        const auto then = tick ? entity.history.at(*tick) : std::nullopt;
        if (!tick || !then || solid == nullptr || !world.solids.contains(solid->collider)) {
            continue;
        }
        if (static_cast<double>(entity[Meta::birth]) > *tick) {
            hidden.set(solid->collider);
        } else if (!solid->field && !same_place(*then, world.solids.transform(solid->collider))) {
            const std::uint32_t layers = hidden.set(solid->collider) & filter.layers;
            if (layers != 0 && solid->collider != filter.ignore &&
                xgame::raycast(ray, solid->shape, *then, max_distance)) {
                rewound.push_back({solid->collider, *then, layers});
            }
        }
    }

    auto nearest = world.solids.raycast(ray, max_distance, filter);
    for (const Rewound& target : rewound) {
        const float reach = nearest ? nearest->distance : max_distance;
        if (const auto hit = meet_alone(world.solids, target, ray, reach)) {
            nearest = hit;
        }
    }
    return nearest ? std::optional(ObjectHit{*nearest, world.object_of(nearest->collider)})
                   : std::nullopt;
}

}  // namespace xworld::detail
