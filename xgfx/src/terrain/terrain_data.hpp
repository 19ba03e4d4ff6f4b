#pragma once

#include <xgfx/material.hpp>
#include <xgfx/terrain.hpp>

#include "assets/dynamic_pixels.hpp"
#include "terrain/tile_tree.hpp"

namespace xgfx::detail {

struct TerrainData {
    std::shared_ptr<xcore::HeightField> field;
    TerrainDesc desc;  ///< With at least one layer.
    TileTree tree;
    std::shared_ptr<DynamicPixels> blend_map;
    /// X and Z of the normals, so that shading is the same at every level of detail.
    std::shared_ptr<DynamicPixels> normal_map;
    glm::ivec2 samples;
    glm::vec4 extent{0.0F};      ///< The lowest and highest X and Z.
    std::uint64_t revision = 0;  ///< Of the field, that the tree and the normals are for.

    /// Follows the field's edits.
    void catch_up();
    /// Takes world X and Z to the UVs of one of the two maps: times the first two, plus the last
    /// two.
    [[nodiscard]] glm::dvec4 place_in(const DynamicPixels& map) const;

    /// The most metres by which displacement moves the ground.
    [[nodiscard]] float highest_lift() const;
    /// The field's, with room for displacement.
    [[nodiscard]] xcore::Aabb drawn_bounds() const;
    /// The distance at which displacement ends, as `PixelError` counts it. It is 0 without any.
    [[nodiscard]] float displaced_within(const Camera& camera) const;
};

/// Its surface function blends the layers. The images are a scene's handles for the two maps.
[[nodiscard]] MaterialDesc splat_material(const TerrainData& terrain, DynamicImage blend_map,
                                          DynamicImage normal_map);

}  // namespace xgfx::detail
