#pragma once

#include <xgfx/xgfx.hpp>

namespace examples {

/// The terrain's layers, in order.
inline constexpr std::array layer_names{"grass", "earth", "sand", "rock", "snow"};

/// Files to use in place of generated textures. Empty ones are not.
struct GroundFiles {
    std::string grass;
    std::string rock;
    std::string rock_normals;
};

/// Gives any height field its five layers by height and slope, at a scale that suits its cells.
[[nodiscard]] xgfx::Terrain dress(const std::shared_ptr<xcore::HeightField>& field,
                                  const GroundFiles& files);

/// A sky, and haze that thickens over about `size` metres.
[[nodiscard]] xgfx::Environment daylight(float size);

/// The sea at height 0, and the trees and grass of an island.
[[nodiscard]] std::vector<xgfx::Scatter> add_nature(
    xgfx::Scene& scene, const xgfx::Terrain& terrain,
    const std::shared_ptr<xcore::HeightField>& field);

}  // namespace examples
