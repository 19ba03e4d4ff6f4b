#include <xworld/components/terrain.hpp>

#include <xcore/error.hpp>
#include <xcore/fields/field_table.hpp>

#include "replicate_all.hpp"

namespace xworld {

void describe(xcore::FieldTable<TerrainLayer>& table) {
    table.name("terrain_layer")
        .field("image", &TerrainLayer::image, {.asset = "image"})
        .field("normal_map", &TerrainLayer::normal_map, {.asset = "normal_map"})
        .field("color", &TerrainLayer::color, {.min = 0, .hint = xcore::FieldHint::color})
        .field("repeat", &TerrainLayer::repeat, {.min = 0.001})
        .field("triplanar", &TerrainLayer::triplanar)
        .field("lowest", &TerrainLayer::lowest)
        .field("highest", &TerrainLayer::highest)
        .field("min_slope", &TerrainLayer::min_slope, {.hint = xcore::FieldHint::angle})
        .field("max_slope", &TerrainLayer::max_slope, {.hint = xcore::FieldHint::angle});
}

void describe(xcore::FieldTable<Terrain>& table) {
    table.name("terrain")
        .cost(16384)
        .field("heightmap", &Terrain::heightmap, {.asset = "heightmap"})
        .field("scale", &Terrain::scale, {.min = 1e-6, .max = 1e6, .hint = xcore::FieldHint::scale})
        .field("layers", &Terrain::layers)
        .field("blend_map", &Terrain::blend_map, {.asset = "blend_map"})
        .field("height_blend", &Terrain::height_blend, {.min = 0, .max = 1})
        .field("collision_layers", &Terrain::collision_layers)
        .check([](const Terrain& terrain) {
            if (terrain.layers.size() > 5) {
                xcore::reject("it has ", terrain.layers.size(), " layers, but at most 5 are drawn");
            }
        });
    detail::replicate_all(table);
}

}  // namespace xworld
