#pragma once

#include <xgfx/renderer.hpp>

#include <xcore/containers/radix_sort.hpp>

#include "render/plan/lamp_shadows.hpp"
#include "render/plan/plane_order.hpp"
#include "render/plan/pose_texels.hpp"
#include "render/plan/row_groups.hpp"
#include "render/plan/shadow_plan.hpp"

namespace xgfx::detail {

/// Copies of one tile.
struct Draw {
    Batch batch = none;
    std::uint32_t tile = 0;
    std::uint32_t level = 0;
    std::uint32_t first = 0;  ///< In `posed_rows` if the appearance deforms, or else in `rows`.
    std::uint32_t count = 0;
};

using Draws = xcore::CArray<Draw>;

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
    const Camera& camera;
    const xcore::Frustum& frustum;
    LodChooser& lods;
    const ShadowPlan& shadows;
    Layers layers;
    Transparency transparency;
    std::span<const LampFace> lamp_faces;
    float margin;   ///< The metres by which a caster may be outside its box.
    bool refracts;  ///< Whether glass can read what is behind it.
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

    [[nodiscard]] const Buckets& buckets() const { return buckets_; }
    [[nodiscard]] std::span<const Row> rows() const { return rows_; }
    [[nodiscard]] std::span<const PosedRow> posed_rows() const { return posed_rows_; }
    [[nodiscard]] const PoseTexels& poses() const { return poses_; }
    [[nodiscard]] std::size_t object_count() const { return object_count_; }

private:
    struct TileToSort {
        Draw draw;
        bool alone;  ///< It shares a draw with no other.
    };

    void clear();
    /// A draw of the group's first tile, with poses if it needs them.
    [[nodiscard]] Draw draw_of(const SceneView& scene, const RowGroup& group);
    void add_group(const SceneView& scene, const ListRequest& request, const RowGroup& group);
    void add_casters(const SceneView& scene, const ListRequest& request,
                     const xcore::Frustum& frustum, Draws& casters);
    void queue_for_sorting(const SceneView& scene, const ListRequest& request,
                           const RowGroup& group, const Draw& draw);
    void add_sorted(const SceneView& scene);

    RowGrouper grouper_;
    xcore::CArray<TileToSort> to_sort_;
    xcore::CArray<SortPoint> sort_points_;  // One for each of those.
    PlaneOrder planes_;
    xcore::CArray<xcore::SortItem> order_;
    xcore::CArray<xcore::SortItem> spare_;

    Buckets buckets_;
    xcore::CArray<Row> rows_;
    xcore::CArray<PosedRow> posed_rows_;
    PoseTexels poses_;
    std::size_t object_count_ = 0;
};

}  // namespace xgfx::detail
