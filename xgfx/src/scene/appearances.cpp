#include "scene/appearances.hpp"

#include <xcore/assert.hpp>

#include <algorithm>

namespace xgfx::detail {

const Tile& TileUse::within(float error) const {
    std::size_t level = 0;
    while (level + 1 < mesh->levels.size() && mesh->levels[level + 1].error <= error) {
        ++level;
    }
    return mesh->levels[level].tiles[tile];
}

Appearance Appearance::of(const SharedMesh& mesh, Material material, std::vector<TileUse> room) {
    Appearance appearance{mesh, std::move(room)};
    for (std::size_t tile = 0; tile < mesh->tiles().size(); ++tile) {
        appearance.tiles.push_back({mesh, tile, material});
    }
    return appearance;
}

std::uint32_t Appearances::acquire(const Appearance& appearance) {
    if (const auto known = ids_.find(appearance); known != ids_.end()) {
        retain(known->second);
        return known->second;
    }
    if (unused_.empty()) {
        entries_.emplace_back();
        unused_.push_back(static_cast<std::uint32_t>(entries_.size() - 1));
    }
    const std::uint32_t id = unused_.back();
    changes_.reach(id);
    changes_.mark(id);
    entries_[id] = {appearance, 1, changes_.revision()};
    bounds_.resize(entries_.size());
    lod_tables_.resize(entries_.size());
    measure(id);
    ids_.emplace(appearance, id);
    unused_.pop_back();
    for (const TileUse& use : entries_[id].appearance.tiles) {
        materials_->retain(use.material);
    }
    return id;
}

std::uint32_t Appearances::acquire(const SharedMesh& mesh, Material material) {
    Appearance appearance = Appearance::of(mesh, material, std::move(spare_tiles_));
    const std::uint32_t id = acquire(appearance);
    spare_tiles_ = std::move(appearance.tiles);
    spare_tiles_.clear();
    return id;
}

void Appearances::release(std::uint32_t id) {
    Entry& entry = entries_[id];
    XCORE_ASSERT(entry.users > 0);
    if (--entry.users != 0) {
        return;
    }
    for (const TileUse& use : entry.appearance.tiles) {
        materials_->release(use.material);
    }
    ids_.erase(entry.appearance);
    entry = {};
    changes_.mark(id);
    unused_.push_back(id);
}

void Appearances::measure(std::uint32_t id) {
    const Appearance& appearance = entries_[id].appearance;
    const std::span<const Lod> levels = appearance.mesh->levels;
    LodTable& table = lod_tables_[id];
    table = {xcore::bounding_sphere(appearance.mesh->bounds),
             {},
             static_cast<std::uint8_t>(levels.size() - 1),
             appearance.skinned};
    // A sphere round the origin is quicker to place, and for most meshes not much larger.
    if (const float off = glm::length(table.sphere.center);
        !table.skinned && off <= table.sphere.radius) {
        table.sphere = {glm::vec3(0.0F), table.sphere.radius + off};
    }
    table.errors.fill(INFINITY);
    std::ranges::transform(levels, table.errors.begin(), &Lod::error);

    bounds_[id] = {{}, appearance.is_billboard(), appearance.deforms()};
    for (const TileUse& use : appearance.tiles) {
        if (use.visible) {
            bounds_[id].box.add(use.mesh->bounds);
        }
    }
}

}  // namespace xgfx::detail
