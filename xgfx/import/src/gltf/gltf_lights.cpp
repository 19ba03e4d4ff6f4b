#include "gltf/gltf.hpp"
#include "light_tools.hpp"

namespace xgfx::importing::gltf {
namespace {

// Files come in two families that nothing but their numbers tells apart. Most viewers take a lux
// for a watt on a square metre, so files made for them have lights of about 1. Blender multiplies
// its watts by 683, so its default lamp has 54,000 cd and its default sun 683 lx.
float lumens_per_watt(const std::vector<tinygltf::Light>& lights) {
    constexpr double most_plain_lux = 50.0;
    constexpr double most_plain_candela = 250.0;
    const bool is_photometric = std::ranges::any_of(lights, [](const tinygltf::Light& light) {
        return light.intensity >
               (light.type == "directional" ? most_plain_lux : most_plain_candela);
    });
    return is_photometric ? 683.0F : 1.0F;
}

LightKind kind_called(const std::string& type) {
    if (type == "directional") {
        return LightKind::directional;
    }
    if (type != "point" && type != "spot") {
        xcore::reject("its type '", type, "' is unknown");
    }
    return type == "spot" ? LightKind::spot : LightKind::point;
}

LightDesc read_light(const tinygltf::Light& stated, float white_lux) {
    LightDesc light{.kind = kind_called(stated.type),
                    .color = vector_or(stated.color, glm::vec3(1.0F), "colour"),
                    .intensity = static_cast<float>(stated.intensity) / white_lux};
    light.range = stated.range > 0.0 ? static_cast<float>(stated.range) : natural_range(light);
    if (light.kind == LightKind::spot) {
        set_cone(light, static_cast<float>(stated.spot.innerConeAngle),
                 static_cast<float>(stated.spot.outerConeAngle));
    }
    return light;
}

}  // namespace

std::vector<LightDesc> read_lights(const tinygltf::Model& file) {
    // A matt surface spreads what it gets, so it needs pi watts on a square metre to show as 1.
    const float white_lux = std::numbers::pi_v<float> * lumens_per_watt(file.lights);
    std::vector<LightDesc> lights;
    lights.reserve(file.lights.size());
    for (const tinygltf::Light& light : file.lights) {
        lights.push_back(xcore::with_context(xcore::concat("light ", lights.size()),
                                             [&] { return read_light(light, white_lux); }));
    }
    return lights;
}

}  // namespace xgfx::importing::gltf
