#pragma once

#include "terrain/terrain_maps.hpp"

namespace xeditor {

enum class TerrainTool { raise, lower, smooth, flatten, paint };

/// One touch of a round brush, which fades from its centre to its rim.
struct Dab {
    TerrainTool tool = TerrainTool::raise;
    glm::vec2 at{0.0F};  ///< The world's X and Z.
    float radius = 6.0F;
    /// At the centre: the metres to raise or lower by, or else the share of the way to go. Painting
    /// with less than 0 wears the layer away.
    float amount = 1.0F;
    float height = 0.0F;  ///< The world's Y to flatten to.
    int layer = 1;        ///< The one to paint, where 0 is the base.
};

/// Changes a terrain's heightmap and its ground in the world, or else its blend map, which shows
/// after `TerrainStore::publish`. Throws if the terrain lacks the layer, or a map cannot be read.
void apply_dab(LevelDocument& level, TerrainStore& store, Object terrain, const Dab& dab);

/// Returns the selected terrain, or else the oldest, or null. Only one with a heightmap counts.
[[nodiscard]] Object chosen_terrain(LevelDocument& level);

/// Sculpts and paints whichever terrain is under the mouse.
class TerrainBrush final : public ViewportHooks {
public:
    TerrainBrush(LevelDocument& level, TerrainStore& store) : level_(level), store_(store) {}

    [[nodiscard]] xcore::Aabb selection_bounds() override { return level_.selection_bounds(); }
    [[nodiscard]] Stroke start_stroke(const Pointer& pointer) override;
    void draw_overlay(Sketch& sketch, const Pointer* pointer) override;

    TerrainTool tool = TerrainTool::raise;
    float radius = 6.0F;
    float strength = 0.5F;  ///< From 0 to 1.
    int layer = 1;

private:
    struct Spot {
        Object terrain;
        glm::vec3 position;
    };

    [[nodiscard]] std::optional<Spot> spot_under(const xcore::Ray& ray) const;
    [[nodiscard]] TerrainTool tool_for(const Pointer& pointer) const;
    void drag(const Pointer& pointer, std::optional<Spot>& last, std::optional<float>& height);

    LevelDocument& level_;
    TerrainStore& store_;
};

}  // namespace xeditor
