#pragma once

#include <xcore/containers/radix_sort.hpp>

#include "render/occlusion/occluder_cache.hpp"
#include "render/occlusion/visibility_map.hpp"

namespace xgfx::detail {

struct OcclusionRequest {
    const Camera& camera;
    const xcore::Frustum& frustum;
    glm::ivec2 picture_size;
    Layers layers;
    float margin;  ///< The metres by which a surface may be outside its box.
    /// Whether the next frame needs the poses of this one, for what may then come into view.
    bool keeps_poses;
    std::function<std::size_t(Row)> level_of;  ///< The level of detail at which it is drawn.
    /// The view's own count of the frames that it goes without, after one in which it did not pay.
    int& frames_to_skip;
};

/// Finds what large, still and opaque meshes hide in one view. It uses nothing from earlier frames
/// but for whether the work was worth doing.
///
/// Rows are dropped only after they have been grouped and sorted. Levels of detail depend on those
/// that a row has had, and the order of drawing decides between surfaces at one depth, so leaving
/// rows out any earlier would change pixels.
class OcclusionCuller {
public:
    OcclusionCuller();

    /// Starts on a view in which nothing is hidden.
    void clear();
    /// Follows `clear`.
    void find_hidden(const SceneView& scene, const OcclusionRequest& request);

    /// Makes the occluders of those rows that are as large as a wall, for about a tenth of a
    /// second. Returns whether all are made.
    [[nodiscard]] bool prepare(const SceneView& scene, std::span<const Row> rows);

    /// Says whether no point of a sphere, whose centre is relative to the eye, can be seen.
    [[nodiscard]] bool hides(const xcore::Sphere& sphere) const;
    /// Moves those of a batch's rows that must be drawn to the front, in their order, and gives
    /// their number. Rows with a transparent tile are all kept.
    [[nodiscard]] std::uint32_t drop_hidden(const SceneView& scene, Batch batch,
                                            std::span<Row> rows);
    /// Says whether a tile of the row can be left out of what has been sorted from back to front.
    [[nodiscard]] bool drop_if_hidden(const SceneView& scene, Row row);
    /// The number of rows that those two have dropped.
    [[nodiscard]] std::size_t dropped() const { return dropped_; }

private:
    /// Gives the share of the screen that they cover.
    float draw_occluders(const SceneView& scene, const OcclusionRequest& request);
    void list_occluders(const SceneView& scene, const OcclusionRequest& request);
    void add_occluders(const SceneView& scene, const OcclusionRequest& request);
    /// Gives null if the row hides nothing in this view.
    [[nodiscard]] const Occluder* occluder_of(const SceneView& scene,
                                              const OcclusionRequest& request, Row row);
    /// Gives the share of the rows in view that are hidden.
    float test_rows(const SceneView& scene, const xcore::Frustum& frustum);
    /// Gives how many of them are hidden.
    std::size_t test_large_rows(const SceneView& scene);
    [[nodiscard]] bool may_drop(const Appearance& appearance) const;

    OccluderCache occluders_;
    VisibilityMap map_;
    ScreenLens lens_;
    std::unique_ptr<DepthCells> cells_;
    std::vector<std::uint8_t> hidden_;  // By row. It is empty if the cells have not been filled.
    float wall_area_ = 0.0F;  // The square metres of a typical large occluder in this view.
    bool keeps_poses_ = false;
    std::size_t dropped_ = 0;
    std::size_t effort_ = 0;  // In the time that it takes to test one box.

    xcore::CArray<Row> rows_;
    xcore::CArray<Row> large_rows_;
    xcore::CArray<xcore::KdCluster> clusters_;
    xcore::CArray<xcore::Aabb> boxes_;  // Of the occluders, and later of the large rows.
    xcore::CArray<ScreenBox> screen_boxes_;
    xcore::CArray<xcore::SortItem> order_;
    xcore::CArray<xcore::SortItem> spare_;
};

}  // namespace xgfx::detail
