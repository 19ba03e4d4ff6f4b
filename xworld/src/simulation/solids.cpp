#include "simulation/solids.hpp"

#include <xworld/components/terrain.hpp>

#include <xcore/log.hpp>
#include <xgame/detail/collision_access.hpp>

#include "simulation/names.hpp"

#include <algorithm>

namespace xworld::detail {
namespace {

using xgame::detail::CollisionAccess;

xgame::Shape box_round(const xgame::TriangleMesh& mesh) {
    const xcore::Aabb box = mesh.bounds();
    const xgame::Shape corner_to_corner = xgame::Shape::box(box.upper - box.lower);
    return xgame::Shape::difference(corner_to_corner, {(box.lower + box.upper) / 2.0F}, {}, {});
}

}  // namespace

void Solids::rebuild(Object object, const std::shared_ptr<xcore::HeightField>& field) {
    const xgame::Objects& objects = world_.objects;
    const auto* character = objects.find<Character>(object);
    const bool is_wanted = field || objects.find<Collider>(object) != nullptr ||
                           (character != nullptr && character->solid);
    Solid* solid = is_wanted ? &solids_[object] : solids_.find(object);
    if (solid == nullptr) {
        return;
    }
    remove(object, *solid);
    *solid = {.field = field, .is_wanted = is_wanted, .move = solid->move};
    try {
        if (is_wanted) {
            add(object, *solid);
        }
    } catch (const xcore::Error& error) {
        xcore::log(xcore::LogLevel::warning,
                   xcore::concat(title_of(objects, object), " has no collider: ", error.what()));
    }
}

void Solids::add(Object object, Solid& solid) {
    const xgame::Objects& objects = world_.objects;
    xgame::ColliderOptions options{.user = objects.id_of(object)};
    std::optional<ColliderGeometry> geometry;
    if (solid.field) {
        options.layers = objects.get<Terrain>(object).collision_layers;
    } else if (const auto* collider = objects.find<Collider>(object)) {
        options.layers = collider->layers;
        geometry = make_geometry(objects, object, *collider, false, outlines_, solid.outline);
    } else {
        const auto& character = objects.get<Character>(object);
        options.layers = character.layers;
        geometry = {.shape = xgame::Shape::capsule(character.radius, character.height),
                    .local = {.position = {0.0F, character.height / 2, 0.0F}}};
    }
    if (!solid.field && !geometry) {
        return;
    }
    const ColliderMove* move = note_move(object, solid);
    if (geometry) {
        solid.local = geometry->local;
        solid.shape = geometry->mesh ? box_round(*geometry->mesh) : geometry->shape;
        options.transform = place_of(object, solid);
        solid.collider = geometry->mesh ? world_.solids.add(*geometry->mesh, options)
                                        : world_.solids.add(geometry->shape, options);
    } else {
        solid.collider = world_.solids.add(solid.field, options);
    }
    owners_.resize(std::max(owners_.size(), std::size_t{solid.collider.index} + 1));
    owners_[solid.collider.index] = object;
    show_move(solid, move);
}

void Solids::remove(Object object, Solid& solid) {
    if (world_.solids.contains(solid.collider)) {
        note_move(object, solid);
        world_.solids.remove(solid.collider);
    }
    solid.collider = {};
}

// A character's capsule stays upright, whatever the object's rotation and scale.
Transform Solids::place_of(Object object, const Solid& solid) const {
    const Transform placed = world_.world_transform(object);
    return world_.objects.find<const Collider>(object) != nullptr
               ? combine(placed, solid.local)
               : Transform{.position = placed.position + solid.local.position};
}

void Solids::place(Object object) {
    Solid* solid = solids_.find(object);
    if (solid == nullptr || !solid->is_wanted || solid->field) {
        return;
    }
    if (world_.solids.contains(solid->collider)) {
        const Transform placed = place_of(object, *solid);
        if (same_place(placed, world_.solids.transform(solid->collider))) {
            return;
        }
        const ColliderMove* move = note_move(object, *solid);
        try {
            world_.solids.set_transform(solid->collider, placed);
            show_move(*solid, move);
            return;
        } catch (const xcore::Error&) {  // NOLINT(bugprone-empty-catch): rebuilding says why.
        }
    }
    rebuild(object, nullptr);
}

void Solids::mark_teleported(Object object) {
    Solid* solid = solids_.find(object);
    if (ColliderMove* move = solid != nullptr ? note_move(object, *solid) : nullptr) {
        move->teleported = true;
        show_move(*solid, move);
    }
}

// Returns null for an object that is new or dead, which has no motion.
ColliderMove* Solids::note_move(Object object, Solid& solid) {
    const xgame::ObjectId id = world_.objects.id_of(object);
    if (id == 0 || id >= first_new_) {
        return nullptr;
    }
    if (solid.move >= moves_.size() || moves_[solid.move].object != id) {
        solid.move = moves_.size();
        moves_.push_back({.object = id});
        if (world_.solids.contains(solid.collider)) {
            moves_.back().from = world_.solids.transform(solid.collider);
        }
    }
    return &moves_[solid.move];
}

void Solids::show_move(const Solid& solid, const ColliderMove* move) {
    if (world_.solids.contains(solid.collider)) {
        const bool travels = move != nullptr && !move->teleported;
        CollisionAccess::set_motion(world_.solids, solid.collider,
                                    travels ? move->from : std::nullopt);
    }
}

void Solids::find_outdated(std::vector<Object>& found) const {
    solids_.each([&](Object object, const Solid& solid) {
        if (solid.outline && solid.outline->is_outdated()) {
            found.push_back(object);
        }
    });
}

xgame::Collider Solids::collider_of(Object object) const {
    const Solid* solid = solids_.find(object);
    return solid != nullptr ? solid->collider : xgame::Collider();
}

Object Solids::object_of(xgame::Collider collider) const {
    const Object owner = collider.index < owners_.size() ? owners_[collider.index] : Object();
    return collider && collider_of(owner) == collider ? owner : Object();
}

void Solids::find_moved(std::vector<Object>& found) const {
    for (const ColliderMove& move : moves_) {
        const Object object = world_.objects.with_id(move.object);
        const xgame::Collider collider = collider_of(object);
        if (move.from && world_.solids.contains(collider) &&
            !same_place(*move.from, world_.solids.transform(collider))) {
            found.push_back(object);
        }
    }
}

void Solids::settle() {
    moves_.clear();
    first_new_ = world_.objects.next_id();
    settled_at_ = CollisionAccess::settle(world_.solids);
}

void Solids::save(Progress& progress) const {
    progress.first_new = first_new_;
    progress.moves = moves_;
    std::erase_if(progress.moves, [this](const ColliderMove& move) {
        return !world_.objects.with_id(move.object);
    });
    std::ranges::sort(progress.moves, {}, &ColliderMove::object);
}

void Solids::restore(const Progress& progress) {
    settle();
    first_new_ = progress.first_new;
    for (const ColliderMove& move : progress.moves) {
        const Object object = world_.objects.with_id(move.object);
        if (object && is_valid(move.from.value_or(Transform()))) {
            solids_[object].move = moves_.size();
            show_move(solids_[object], &moves_.emplace_back(move));
        }
    }
}

}  // namespace xworld::detail
