#pragma once

#include <xgfx/camera.hpp>

#include <xcore/memory/frame_arena.hpp>

#include "scene/scene_data.hpp"

namespace xgfx::detail {

/// An instance that is skinned or morphed, and where its pose is in `DrawList::pose_texels`.
struct PosedRow {
    Row row = none;
    std::uint32_t palette = 0;  ///< Three texels a bone.
    /// A texel (target, weight) for each that has weight, then an end mark.
    std::uint32_t morphs = 0;
};

/// Copies of one tile.
struct Draw {
    Batch batch = none;
    std::uint32_t tile = 0;
    std::uint32_t first = 0;  ///< In `posed_rows` if the appearance deforms, or else in `rows`.
    std::uint32_t count = 0;
};

/// What a camera sees of a scene, as draws in the order to make them. It knows nothing of GL.
/// Its arrays are kept from frame to frame, so a steady frame allocates nothing.
class DrawList {
public:
    void build(SceneData& scene, const Camera& camera, float aspect);

    [[nodiscard]] std::span<const Draw> draws() const { return draws_; }
    [[nodiscard]] std::span<const Row> rows() const { return rows_; }
    [[nodiscard]] std::span<const PosedRow> posed_rows() const { return posed_rows_; }
    [[nodiscard]] std::span<const glm::vec4> pose_texels() const { return pose_texels_; }
    [[nodiscard]] std::size_t object_count() const { return visible_.size(); }

private:
    /// The visible rows of one batch, as a range of `rows_`.
    struct Group {
        Batch batch;
        std::uint32_t first;
        std::uint32_t count;
    };
    struct BlendedTile {
        Draw draw;
        Row row;
    };

    void group_by_batch(const SceneData& scene);
    void add_group(SceneData& scene, const Group& group);
    [[nodiscard]] PosedRow add_pose(SceneData& scene, Row row);
    void add_blended_tiles(const SceneData& scene, const Camera& camera);

    xcore::FrameArena scratch_;
    xcore::CArray<Row> visible_;
    xcore::CArray<std::uint32_t> batch_counts_;  // All zero between frames.
    xcore::CArray<Group> groups_;
    xcore::CArray<BlendedTile> blended_;

    xcore::CArray<Draw> draws_;
    xcore::CArray<Row> rows_;
    xcore::CArray<PosedRow> posed_rows_;
    xcore::CArray<glm::vec4> pose_texels_;
};

}  // namespace xgfx::detail
