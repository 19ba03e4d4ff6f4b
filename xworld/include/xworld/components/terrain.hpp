#pragma once

#include <xcore/geometry/math.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace xcore {
template <typename T>
class FieldTable;
}

namespace xworld {

/// One kind of ground.
struct TerrainLayer {
    std::string image{};  ///< The path of a picture that multiplies the colour.
    std::string normal_map{};
    glm::vec3 color{1.0F};
    float repeat = 4.0F;     ///< The pictures lie once over this many metres.
    bool triplanar = false;  ///< It is mapped from the sides too, so that cliffs do not stretch it.
    /// Without a blend map, a layer above the first covers the ground within these limits. Heights
    /// are world Y, and slopes are radians from level.
    std::optional<float> lowest{};
    std::optional<float> highest{};
    std::optional<float> min_slope{};
    std::optional<float> max_slope{};
};

/// Solid ground from a heightmap. Its first sample is at the object's position, and it stretches
/// towards +X and +Z. The object's rotation is ignored. `World::height_field` gives the result.
struct Terrain {
    /// The path of an `xcore::HeightField` asset: an 8 or 16-bit PNG, a square of little-endian
    /// 16-bit numbers in a .r16 or .raw file, or a field that the game has put in the assets.
    std::string heightmap{};
    /// Multiplies the field. For a file, X and Z are the metres between samples, and Y is the
    /// height of white.
    glm::vec3 scale{1.0F};
    std::vector<TerrainLayer> layers{};  ///< At most five. Each covers those before it.
    std::string blend_map{};    ///< The path of a picture whose channels weigh layers 1 to 4.
    float height_blend = 0.0F;  ///< As in `xgfx::TerrainDesc`.
    std::uint32_t collision_layers = 1;  ///< As `Collider::layers`.
};

void describe(xcore::FieldTable<TerrainLayer>& table);
void describe(xcore::FieldTable<Terrain>& table);

}  // namespace xworld
