#include <mingl/image_processing.hpp>
#include <xcore/error.hpp>

#include "terrain/terrain_data.hpp"

namespace xgfx::detail {
namespace {

using xcore::concat;

constexpr const char* common_source =
#include "terrain.glsl.inc"
    ;

// GLSL for the layer's `Ground`. It appends the maps and the parameter that this reads.
std::string add_layer(const TerrainLayer& layer, SurfaceFunction& function) {
    const std::string own = concat("u_parameters[", function.parameters.size(), "]");
    function.parameters.emplace_back(layer.color, 1.0F / layer.repeat);
    const auto read = [&](const char* what, const mingl::Image& image) {
        function.maps.push_back({image});
        return concat(layer.triplanar ? "triplanar_" : "planar_", what, "(site, ", own, ".w, u_map",
                      function.maps.size() - 1);
    };

    std::string color = concat("vec4(", own, ".rgb, 1.0)");
    if (layer.color_map) {
        color += concat(" * ", read("color", layer.color_map), ")");
    }
    std::string bump = "vec3(0.0)";
    if (const mingl::Image& map = layer.normal_map) {
        const bool in_alpha = map.format() == mingl::PixelFormat::dxt5nm;
        bump = concat(
            read("bump", is_srgb(map.format()) ? convert(map, mingl::PixelFormat::rgba8) : map),
            in_alpha ? ", vec4(0, 0, 0, 1))" : ", vec4(1, 0, 0, 0))");
    }
    return concat("Ground(", color, ", ", bump, ")");
}

}  // namespace

MaterialDesc splat_material(const TerrainData& terrain, DynamicImage blend_map,
                            DynamicImage normal_map) {
    const mingl::Sampler clamped{.wrap_u = mingl::Wrap::clamp, .wrap_v = mingl::Wrap::clamp};
    SurfaceFunction function{
        .parameters = {terrain.place_in(*terrain.blend_map), terrain.place_in(*terrain.normal_map),
                       glm::vec4(terrain.desc.height_blend)},
        .maps = {{.sampler = clamped, .dynamic_image = blend_map},
                 {.sampler = clamped, .dynamic_image = normal_map}}};

    const std::vector<TerrainLayer>& layers = terrain.desc.layers;
    std::string body = concat("    Ground ground = ", add_layer(layers.front(), function), ";\n");
    for (std::size_t layer = 1; layer < layers.size(); ++layer) {
        body += concat("    ground = covered(ground, ", add_layer(layers[layer], function),
                       ", site.weights[", layer - 1, "]);\n");
    }
    function.source =
        concat(common_source, "void edit_surface(Fragment fragment, inout Surface surface) {\n",
               "    Site site = site_of(fragment);\n", body,
               "    lay(site, ground, surface.color, surface.normal);\n}\n");
    return {.name = "terrain", .surface_function = std::move(function), .specular = 0.0F};
}

}  // namespace xgfx::detail
