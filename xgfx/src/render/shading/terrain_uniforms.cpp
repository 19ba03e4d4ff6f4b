#include "render/shading/terrain_uniforms.hpp"

#include "terrain/terrain_data.hpp"

namespace xgfx::detail {
namespace {

// Smaller triangles cost much more to shade, and show little more.
constexpr float pixels_along_an_edge = 8.0F;

constexpr std::array<const char*, max_terrain_layers> height_map_names{
    "u_heights0", "u_heights1", "u_heights2", "u_heights3", "u_heights4"};

}  // namespace

void TerrainUniforms::begin_view(const View& view) {
    const float pixels_per_metre = PixelError(view.camera, view.size.y, 1.0F).reach;
    vertices_per_metre_ = std::min(view.allowed.reach, pixels_per_metre) / pixels_along_an_edge;
}

void TerrainUniforms::add(const View& view, const TerrainData& terrain, bool displaced,
                          std::vector<mingl::Uniform>& uniforms) {
    const glm::vec4& extent = terrain.extent;
    uniforms.push_back({"u_terrain_size", glm::vec2(extent.z - extent.x, extent.w - extent.y)});
    if (!displaced) {
        return;
    }
    const mingl::Sampled blend_map{&textures_->follow(terrain.blend_map),
                                   {.wrap_u = mingl::Wrap::clamp, .wrap_v = mingl::Wrap::clamp}};
    for (std::size_t index = 0; index < terrain.desc.layers.size(); ++index) {
        const TerrainLayer& layer = terrain.desc.layers[index];
        const mingl::Image& map = layer.color_map;
        const int texels = map ? std::max(map.size().x, map.size().y) : 0;
        layers_.at(index) = {1.0F / layer.repeat, texels, layer.displacement,
                             layer.triplanar ? 1.0F : 0.0F};
        // A layer without a map reads none, but its sampler must have some texture.
        uniforms.push_back({height_map_names.at(index),
                            map ? mingl::Sampled{&textures_->texture(map)} : blend_map});
    }
    const glm::vec2 cell = terrain.field->cell_size();
    uniforms.insert(uniforms.end(),
                    {{"u_layers", layers_},
                     {"u_blend_map", blend_map},
                     {"u_blend_place", glm::vec4(terrain.place_in(*terrain.blend_map))},
                     {"u_height_blend", terrain.desc.height_blend},
                     {"u_highest_lift", terrain.highest_lift()},
                     {"u_subdivision", glm::vec4(terrain.displaced_within(view.camera),
                                                 vertices_per_metre_, std::max(cell.x, cell.y),
                                                 view.allowed.perspective ? 1.0F : 0.0F)}});
}

}  // namespace xgfx::detail
