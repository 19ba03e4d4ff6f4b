#pragma once

#include <xgfx/renderer.hpp>

#include <xcore/containers/radix_sort.hpp>

#include "render/plan/draw_merging.hpp"
#include "render/plan/lamp_shadows.hpp"
#include "render/plan/plane_order.hpp"
#include "render/plan/row_groups.hpp"
#include "render/plan/shadow_plan.hpp"

namespace xgfx::detail {

class OcclusionCuller;

/// The draws of a view, by the way in which they are made.
struct Buckets {
    std::array<Draws, max_cascades> casters;
    Draws lamp_casters;                             ///< Those of each stale face in turn.
    xcore::CArray<std::size_t> lamp_caster_counts;  ///< By face.
    Draws solids;                                   ///< Opaque and cut out, but for ghosts.
    Draws silhouettes;                              ///< Every tile of the ghosts.
    Draws ghost_solids;
    Draws weighted;  ///< Transparent, where the view is order-independent.
    Draws unsorted;  ///< Transparent, where the view asks for no sorting.
    Draws sorted;    ///< Transparent, from back to front.
};

struct ListRequest {
    const InstanceSets& sets;
    const Camera& camera;
    const xcore::Frustum& frustum;
    LodChooser& lods;
    const ShadowPlan& shadows;
    Layers layers;
    Transparency transparency;
    std::span<const LampFace> lamp_faces;
    float margin;   ///< The metres by which a caster may be outside its box.
    bool refracts;  ///< Whether glass can read what is behind it.
    OcclusionCuller& occlusion;
};

/// Whether a tile is glass that refracts, in a view that lets it.
[[nodiscard]] inline bool is_refractive(const SceneView& scene, const Draw& draw) {
    const Appearance& appearance = scene.appearance_of(draw.batch);
    const MaterialEntry& entry = scene.materials[appearance.tiles[draw.tile].material];
    return entry.glass && entry.desc.shading == Shading::lit && !appearance.terrain;
}

/// What a camera sees of a scene, and what casts shadows on that. It knows nothing of GL.
/// Its arrays are kept from frame to frame, so a steady frame allocates nothing.
class DrawList {
public:
    void build(const SceneView& scene, const ListRequest& request);
    /// Lists the rows for a `Rehearsal`, whether or not they are in view or hidden, in each way
    /// that they may come to be drawn. All casters go into the first cascade. Returns how many
    /// draws it has left out because they have been rehearsed. Without `has_programs` each is
    /// listed in only one way, since the others would only make further copies of its textures.
    std::size_t build_rehearsal(const SceneView& scene, const ListRequest& request,
                                std::span<const Row> rows, bool has_programs);

    [[nodiscard]] const Buckets& buckets() const { return buckets_; }
    [[nodiscard]] std::span<const Row> rows() const { return rows_; }
    [[nodiscard]] std::span<const Instance> instances() const { return instances_; }
    [[nodiscard]] const PoseTexels& poses() const { return poses_; }
    [[nodiscard]] std::size_t draw_count() const;
    /// With those that are hidden.
    [[nodiscard]] std::size_t object_count() const { return object_count_; }

private:
    struct DrawToSort {
        Draw draw;
        bool alone;  ///< Each of its copies is a draw of its own.
        bool adds;   ///< It only adds light, so among others that do, its order does not matter.
    };
    struct TileToSort {
        std::uint32_t kind;  ///< Its draw, in `sorted_kinds_`.
        std::uint32_t copy;  ///< Its place among the rows or the instances.
    };

    void restart(const Camera& camera);
    /// Calls `visit` with a draw of each of the group's tiles that has triangles.
    template <typename Visit>
    void for_each_draw(const SceneView& scene, const InstanceSets& sets, const RowGroup& group,
                       const Visit& visit);
    void add_group(const SceneView& scene, const ListRequest& request, RowGroup group);
    void add_draw(const SceneView& scene, const ListRequest& request, const RowGroup& group,
                  const Draw& draw);
    void add_other_ways(const SceneView& scene, const ListRequest& request, const RowGroup& group,
                        Draw draw);
    void add_casters(const SceneView& scene, const ListRequest& request,
                     const xcore::Frustum& frustum, Draws& casters);
    void queue_for_sorting(const SceneView& scene, const ListRequest& request,
                           const RowGroup& group, const Draw& draw);
    void finish_picture(const SceneView& scene, const ListRequest& request);
    void group_additive_runs();
    void add_sorted(const SceneView& scene, OcclusionCuller& occlusion);

    RowGrouper grouper_;
    DrawMerger merger_;
    xcore::CArray<DrawToSort> sorted_kinds_;
    xcore::CArray<TileToSort> to_sort_;
    xcore::CArray<SortPoint> sort_points_;  // One for each of those.
    PlaneOrder planes_;
    xcore::CArray<xcore::SortItem> order_;
    xcore::CArray<xcore::SortItem> spare_;

    Buckets buckets_;
    xcore::CArray<Row> rows_;
    xcore::CArray<Instance> instances_;
    PoseTexels poses_;
    std::size_t object_count_ = 0;
};

template <typename Visit>
void DrawList::for_each_draw(const SceneView& scene, const InstanceSets& sets,
                             const RowGroup& group, const Visit& visit) {
    const InstanceSet& set = sets[group.set()];
    Draw draw{.batch = 2 * set.appearance + group.mirrored(),
              .first = group.first,
              .count = group.count,
              .level = static_cast<std::uint8_t>(group.level()),
              .listed = set.deforms,
              .faded = set.faded};
    if (set.deforms) {
        draw.first = static_cast<std::uint32_t>(instances_.size());
        for (const Row row : rows().subspan(group.first, group.count)) {
            instances_.push_back(poses_.add(scene, row));
        }
    }
    const CachedDraw* cached = sets.draws_of(set, draw.level);
    for (; draw.tile < set.tile_count; ++draw.tile, ++cached) {
        if (cached->index_count > 0) {
            draw.cached = cached;
            draw.order = 2 * cached->pipeline + group.mirrored();
            draw.material = cached->material;
            draw.merges = cached->merges;
            visit(draw);
        }
    }
}

}  // namespace xgfx::detail
