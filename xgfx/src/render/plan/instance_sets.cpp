#include "render/plan/instance_sets.hpp"

#include "assets/materials.hpp"
#include "assets/vertex_arrays.hpp"

#include <algorithm>

namespace xgfx::detail {
namespace {

// A larger tile is worth a draw call, and buffers, of its own.
constexpr std::size_t most_pooled_vertices = UINT16_MAX;

bool shows_tile(const Appearance& appearance, const TileUse& use, const MaterialEntry& entry,
                bool as_caster) {
    return use.visible && (!as_caster || (appearance.casts_shadow && !is_transparent(entry.desc)));
}

bool reads_material(const Appearance& appearance, const MaterialEntry& entry, bool as_caster) {
    return !as_caster || appearance.dissolved || entry.desc.alpha_mode == AlphaMode::cutout ||
           entry.vertex_function_hash != 0;
}

// What a node sets for all its tiles.
void add_flags(Key& key, const Appearance& appearance, bool as_caster) {
    key.add(as_caster, appearance.skinned, appearance.morphed, appearance.dissolved,
            appearance.mesh->billboard);
}

// A fade changes the alpha that a material gives, so it counts wherever the material does.
void add_material(Key& key, const Appearance& appearance, const MaterialEntry& entry,
                  std::uint32_t material, bool as_caster) {
    const bool counts = reads_material(appearance, entry, as_caster);
    key.add(counts ? material : none, counts && appearance.faded);
}

bool can_be_pooled(const Appearance& appearance, const TileUse& use, const Tile& tile,
                   const MaterialDesc& material) {
    const bool sorts = material.self_overlap == SelfOverlap::sorted && is_transparent(material);
    return !appearance.terrain && !appearance.emitter && use.mesh->revision == 0 && !sorts &&
           (!appearance.morphed || tile.morph_targets.empty()) &&
           tile.positions.size() <= most_pooled_vertices;
}

}  // namespace

// All that have changed leave before any joins, since a new mesh may have the address of an old
// one.
void InstanceSets::catch_up(const SceneView& scene) {
    const PageChanges& changes = scene.appearances.changes();
    const bool all = template_revision_ != scene.materials.template_revision();
    if (!all && appearance_revision_ == changes.revision()) {
        return;
    }
    const std::size_t count = scene.appearances.id_count();
    serials_.resize(count);
    shown_sets_.resize(count, none);
    first_materials_.resize(count);
    changed_.clear();
    stale_.clear();
    for (std::size_t first = 0; first < count; first += rows_per_page) {
        const bool is_news =
            all || changes.changed_since(appearance_revision_, first / rows_per_page);
        const std::size_t end = is_news ? std::min(first + rows_per_page, count) : first;
        for (auto id = static_cast<std::uint32_t>(first); id < end; ++id) {
            const std::uint64_t serial = scene.appearances.serial(id);
            if (std::exchange(serials_[id], serial) != serial || all) {
                leave_sets(id);
                changed_.push_back(id);
            }
        }
    }
    for (const std::uint32_t id : changed_) {
        if (serials_[id] != 0) {
            const std::vector<TileUse>& tiles = scene.appearances[id].tiles;
            first_materials_[id] = tiles.empty() ? 0 : tiles.front().material.index;
            shown_sets_[id] = join_set(scene, id, false);
            const std::uint32_t caster = join_set(scene, id, true);
            caster_sets_[shown_sets_[id]] = caster;
        }
    }
    std::ranges::sort(stale_);
    stale_.erase(std::ranges::unique(stale_).begin(), stale_.end());
    for (const std::uint32_t set : stale_) {
        describe(scene, set, is_of_casters_[set]);
    }
    appearance_revision_ = changes.revision();
    template_revision_ = scene.materials.template_revision();
}

void InstanceSets::leave_sets(std::uint32_t appearance) {
    if (const std::uint32_t shown = std::exchange(shown_sets_[appearance], none); shown != none) {
        for (const std::uint32_t set : {shown, caster_sets_[shown]}) {
            members_[set].erase(appearance);
            set_ids_.release(set);
            stale_.push_back(set);
        }
    }
}

std::uint32_t InstanceSets::join_set(const SceneView& scene, std::uint32_t id, bool as_caster) {
    const Appearance& appearance = scene.appearances[id];
    key_.clear();
    add_flags(key_, appearance, as_caster);
    key_.add(merging_ ? none : id, appearance.mesh.get(), appearance.terrain.get(),
             appearance.emitter.get(), appearance.layers, appearance.casts_shadow);
    if (!as_caster) {
        key_.add(appearance.ghost.has_value(), appearance.ghost.value_or(std::array<float, 4>()));
    }
    for (const TileUse& use : appearance.tiles) {
        const MaterialEntry& entry = scene.materials[use.material];
        const bool shows = shows_tile(appearance, use, entry, as_caster);
        key_.add(shows);
        if (shows) {
            key_.add(use.mesh.get(), use.tile);
            add_material(key_, appearance, entry, entry.template_id, as_caster);
        }
    }
    const std::uint32_t set = set_ids_.acquire(key_);
    sets_.resize(set_ids_.id_count());
    members_.resize(sets_.size());
    caster_sets_.resize(sets_.size(), none);
    members_[set].insert(id);
    is_of_casters_.resize(sets_.size());
    is_of_casters_[set] = as_caster;
    stale_.push_back(set);
    return set;
}

void InstanceSets::describe(const SceneView& scene, std::uint32_t set, bool as_caster) {
    InstanceSet& described = sets_[set];
    if (described.tile_count > 0) {
        draw_room_.release(described.first_draw,
                           std::size_t{described.tile_count} * described.level_count);
    }
    described = {};
    if (members_[set].empty()) {
        return;
    }
    const Appearance& appearance = scene.appearances[*members_[set].begin()];
    const std::size_t count = appearance.tiles.size() * appearance.mesh->levels.size();
    described = {
        .appearance = *members_[set].begin(),
        .first_draw = static_cast<std::uint32_t>(count > 0 ? draw_room_.allocate(count) : 0),
        .tile_count = static_cast<std::uint32_t>(appearance.tiles.size()),
        .level_count = static_cast<std::uint32_t>(appearance.mesh->levels.size()),
        .layers = as_caster && !appearance.casts_shadow ? 0 : appearance.layers,
        .deforms = appearance.deforms(),
        .faded = appearance.faded};
    draws_.resize(draw_room_.end());
    CachedDraw* draw = draws_.data() + described.first_draw;
    for (const Lod& level : appearance.mesh->levels) {
        for (const TileUse& use : appearance.tiles) {
            *draw = cache_draw(scene, appearance, use, use.within(level.error), as_caster);
            if (members_[set].size() > 1 &&
                reads_material(appearance, scene.materials[use.material], as_caster)) {
                draw->material = none;
                described.mixed = true;
            }
            ++draw;
        }
    }
}

CachedDraw InstanceSets::cache_draw(const SceneView& scene, const Appearance& appearance,
                                    const TileUse& use, const Tile& tile, bool as_caster) {
    const MaterialEntry& entry = scene.materials[use.material];
    if (!shows_tile(appearance, use, entry, as_caster)) {
        return {};
    }
    const bool solid = as_caster || (!appearance.faded && !is_transparent(entry.desc));
    const bool pooled = merging_ && can_be_pooled(appearance, use, tile, entry.desc);
    const bool has_depth_pass =
        appearance.faded || entry.desc.self_overlap != SelfOverlap::unsorted;
    return {.pipeline = pipeline_of(scene, appearance, use, tile, as_caster),
            .material = reads_material(appearance, entry, as_caster) ? use.material.index : 0,
            .index_count =
                use.mesh->revision == 0 ? static_cast<std::uint32_t>(tile.indices.size()) : 1,
            .solid = solid,
            .pooled = pooled,
            .merges = pooled && (as_caster || !appearance.ghost) && (solid || !has_depth_pass)};
}

// Pipelines are numbered as they first appear, and are drawn in that order.
std::uint32_t InstanceSets::pipeline_of(const SceneView& scene, const Appearance& appearance,
                                        const TileUse& use, const Tile& tile, bool as_caster) {
    const MaterialEntry& entry = scene.materials[use.material];
    const std::uint32_t material = merging_ ? entry.template_id : use.material.index;
    key_.clear();
    add_flags(key_, appearance, as_caster);
    add_material(key_, appearance, entry, material, as_caster);
    key_.add(layout_of(tile), as_caster ? 0 : appearance.layers, appearance.terrain != nullptr,
             appearance.emitter != nullptr, appearance.morphed && !tile.morph_targets.empty());
    return pipelines_.at(as_caster ? 1 : 0).acquire(key_);
}

}  // namespace xgfx::detail
