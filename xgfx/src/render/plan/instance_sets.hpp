#pragma once

#include "render/plan/range_allocator.hpp"
#include "scene/key_table.hpp"
#include "scene/scene_view.hpp"

#include <set>

namespace xgfx::detail {

/// Where the draw path keeps a tile's triangles among those of others.
struct PoolPlace {
    std::uint32_t pool = 0;  ///< Its serial number, or 0 if the tile has not been stored.
    std::uint32_t first_index = 0;
};

/// What planning needs of one tile of a set at one level of detail, close together.
struct CachedDraw {
    /// Draws with the same number differ only in their triangles and their materials' numbers.
    std::uint32_t pipeline = 0;
    /// The index of its material's handle, or `none` if that differs among the set's members.
    std::uint32_t material = 0;
    std::uint32_t index_count =
        0;  ///< It is 0 for one that is not drawn, and 1 for a dynamic mesh.
    bool solid = false;
    bool pooled = false;  ///< Its tile shares buffers with others.
    bool merges = false;  ///< It can share a draw call with others of its pipeline.
    // The draw path keeps these two.
    mutable bool rehearsed = false;
    mutable PoolPlace place{};
};

/// Appearances that can be instances of one draw, since they differ only in numbers.
struct InstanceSet {
    std::uint32_t appearance = none;  ///< The member that stands for all.
    std::uint32_t first_draw = 0;
    std::uint32_t tile_count = 0;
    std::uint32_t level_count = 0;
    Layers layers = 0;
    bool deforms = false;
    bool faded = false;
    bool mixed = false;  ///< It has several members, and their materials matter.
};

/// Sorts a scene's appearances into sets, and follows its changes. Each appearance is in two: one
/// for the picture, and one for shadow maps, where most materials make no difference.
class InstanceSets {
public:
    /// Without `merging`, each appearance is a set of its own and nothing shares a draw call.
    explicit InstanceSets(bool merging) : merging_(merging) {}

    void catch_up(const SceneView& scene);

    [[nodiscard]] const InstanceSet& operator[](std::uint32_t set) const { return sets_[set]; }
    /// Gives one for each tile.
    [[nodiscard]] const CachedDraw* draws_of(const InstanceSet& set, std::size_t level) const {
        return draws_.data() + set.first_draw + level * set.tile_count;
    }
    /// All sets are below this.
    [[nodiscard]] std::size_t count() const { return sets_.size(); }
    /// The set of each appearance, for the picture.
    [[nodiscard]] std::span<const std::uint32_t> by_appearance() const { return shown_sets_; }
    /// For each of those sets, the one in which its members cast shadows.
    [[nodiscard]] std::span<const std::uint32_t> casters() const { return caster_sets_; }
    /// The index of the material's handle on a tile of an appearance.
    [[nodiscard]] std::uint32_t material_of(const SceneView& scene, std::uint32_t appearance,
                                            std::uint32_t tile) const {
        return tile == 0 ? first_materials_[appearance]
                         : scene.appearances[appearance].tiles[tile].material.index;
    }
    /// Rises when appearances change their sets while they live.
    [[nodiscard]] std::uint64_t revision() const { return template_revision_; }

private:
    void leave_sets(std::uint32_t appearance);
    [[nodiscard]] std::uint32_t join_set(const SceneView& scene, std::uint32_t id, bool as_caster);
    void describe(const SceneView& scene, std::uint32_t set, bool as_caster);
    [[nodiscard]] CachedDraw cache_draw(const SceneView& scene, const Appearance& appearance,
                                        const TileUse& use, const Tile& tile, bool as_caster);
    [[nodiscard]] std::uint32_t pipeline_of(const SceneView& scene, const Appearance& appearance,
                                            const TileUse& use, const Tile& tile, bool as_caster);

    bool merging_;
    std::uint64_t appearance_revision_ = 0;
    std::uint64_t template_revision_ = 0;

    // By appearance.
    std::vector<std::uint64_t> serials_;
    std::vector<std::uint32_t> shown_sets_;
    std::vector<std::uint32_t> first_materials_;

    // By set.
    std::vector<InstanceSet> sets_;
    std::vector<std::set<std::uint32_t>> members_;
    std::vector<std::uint32_t> caster_sets_;
    std::vector<bool> is_of_casters_;

    KeyTable set_ids_;
    // For the picture and for casters. They are few, and are never released.
    std::array<KeyTable, 2> pipelines_;
    xcore::CArray<CachedDraw> draws_;
    RangeAllocator draw_room_;
    Key key_;
    std::vector<std::uint32_t> changed_;
    std::vector<std::uint32_t> stale_;  // The sets that have gained or lost members.
};

}  // namespace xgfx::detail
