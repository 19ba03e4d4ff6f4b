#include "fbx/fbx.hpp"
#include "light_tools.hpp"

namespace xgfx::importing::fbx {
namespace {

// The values of "LightType" that have a counterpart here, after 0 for a point light.
constexpr int directional_type = 1;
constexpr int spot_type = 2;

// Our intensity for a light of 100 in the file.
double unit_intensity(const Document& document, const Object& stated, bool is_directional,
                      double metres_per_unit) {
    if (document.is_from_blender()) {
        return intensity_of_a_watt(is_directional ? LightKind::directional : LightKind::point);
    }
    if (is_directional) {
        return 1.0;
    }
    // Our lamps fall with the distance squared. They are as bright as the file's this far away.
    constexpr double matched_metres = 3.0;
    const double start = stated.number("DecayStart", 1.0);
    const double distance = matched_metres / metres_per_unit / (start > 0.0 ? start : 1.0);
    const int power = std::clamp(to_int(stated.number("DecayType", 2.0)), 0, 3);
    return matched_metres * matched_metres / std::pow(distance, power);
}

LightDesc read_light(const Document& document, const Object& stated, int type,
                     float metres_per_unit) {
    const glm::vec3 color(stated.vector("Color", glm::dvec3(1.0)) *
                          (stated.number("Intensity", 100.0) / 100.0));
    const float peak = std::max({std::abs(color.r), std::abs(color.g), std::abs(color.b)});
    const double unit = unit_intensity(document, stated, type == directional_type, metres_per_unit);
    LightDesc light{.color = peak > 0.0F ? color / peak : glm::vec3(1.0F),
                    .intensity = static_cast<float>(peak * unit)};
    light.range = natural_range(light);
    if (type == directional_type) {
        light.kind = LightKind::directional;
    } else if (type == spot_type) {
        light.kind = LightKind::spot;
        // The file's angles span the whole cone.
        const auto inner = static_cast<float>(glm::radians(stated.number("InnerAngle", 0.0)));
        const auto outer = static_cast<float>(glm::radians(stated.number("OuterAngle", 45.0)));
        set_cone(light, inner / 2.0F, std::max(inner, outer) / 2.0F);
    }
    return light;
}

}  // namespace

void read_lights(const Document& document, std::span<const SourceNode> nodes, Reading& reading) {
    // An FBX light shines down its node's -Y, and ours down -Z.
    const glm::quat turn = glm::angleAxis(glm::radians(-90.0F), glm::vec3(1.0F, 0.0F, 0.0F));
    for (std::size_t node = 1; node < nodes.size(); ++node) {
        const std::vector<const Object*> lights =
            nodes[node].object->parts("NodeAttribute", "Light");
        if (lights.empty()) {
            continue;
        }
        const int type = to_int(lights.front()->number("LightType", 0.0));
        if (type < 0 || type > spot_type) {
            document.job().warn("its ambient and area lights are left out");
            continue;
        }
        const LightDesc light =
            read_light(document, *lights.front(), type, reading.metres_per_unit);
        if (light.kind == LightKind::point) {
            reading.desc.nodes[node].light = light;
        } else {
            reading.desc.nodes.push_back({.parent = static_cast<int>(node),
                                          .transform = {.rotation = turn},
                                          .light = light});
        }
    }
}

}  // namespace xgfx::importing::fbx
