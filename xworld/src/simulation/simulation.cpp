#include "simulation/simulation.hpp"

#include <xcore/profile.hpp>

#include <algorithm>

namespace xworld::detail {

Simulation::Simulation(World& world)
    : objects(world.objects),
      names(objects),
      hierarchy(objects),
      placements(objects),
      outlines(world.assets),
      terrains(world),
      solids(world, outlines),
      characters(world, hierarchy, solids),
      triggers(world, hierarchy, solids, outlines),
      animations(world, outlines),
      colliders_(objects),
      models_(objects),
      primitives_(objects) {}

void Simulation::find_reshaped() {
    colliders_.update([this](Object object, const Collider* /*now*/, const Collider* /*before*/) {
        reshaped_.push_back(object);
    });
    models_.update([this](Object object, const Model* now, const Model* before) {
        if (now == nullptr || before == nullptr || now->asset != before->asset ||
            now->node != before->node) {
            reshaped_.push_back(object);
        }
    });
    primitives_.update([this](Object object, const Primitive* now, const Primitive* before) {
        if (now == nullptr || before == nullptr || now->shape != before->shape ||
            now->size != before->size) {
            reshaped_.push_back(object);
        }
    });
    terrains.update(reshaped_);
    characters.update(reshaped_);
    triggers.update(reshaped_);
    if (outlines.drop_outdated()) {
        solids.find_outdated(reshaped_);
        triggers.find_outdated(reshaped_);
    }
}

void Simulation::update() {
    const xcore::ProfileScope scope("Colliders");
    hierarchy.kill_orphans();
    find_reshaped();
    // The dead come first, since a new object may have the index of one.
    std::ranges::sort(reshaped_, {},
                      [this](Object object) { return std::pair(objects.id_of(object), object); });
    reshaped_.erase(std::ranges::unique(reshaped_).begin(), reshaped_.end());
    placements.while_still([this] {
        for (const Object object : reshaped_) {
            solids.rebuild(object, terrains.field_of(object));
            triggers.rebuild(object);
        }
        reshaped_.clear();
        hierarchy.take_moved([this](Object object) {
            solids.place(object);
            triggers.place(object);
        });
    });
}

// A tick of no time moves nobody, so the colliders' motions are kept for the next.
void Simulation::move_characters(float seconds) {
    update();
    visitors_.clear();
    if (seconds > 0.0F) {
        solids.find_moved(visitors_);
        characters.move(seconds);
        solids.settle();
    }
}

void Simulation::run_triggers() {
    update();
    solids.find_moved(visitors_);
    const std::span<const Object> walkers = characters.all();
    visitors_.insert(visitors_.end(), walkers.begin(), walkers.end());
    triggers.tick(visitors_);
}

}  // namespace xworld::detail
