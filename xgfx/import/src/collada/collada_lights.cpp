#include "collada/collada.hpp"
#include "light_tools.hpp"

namespace xgfx::importing::collada {
namespace {

// Our intensity for a light of 1 in the file. Blender counts in watts.
float unit_intensity(xml_node shape, LightKind kind, bool from_blender, float metres_per_unit) {
    if (from_blender) {
        return intensity_of_a_watt(kind);
    }
    if (kind == LightKind::directional) {
        return 1.0F;
    }
    // A lamp that does not fall with the distance squared is as bright as in its file this far
    // away.
    constexpr float matched_metres = 3.0F;
    const float distance = matched_metres / metres_per_unit;
    const float attenuation =
        float_in(shape.child("constant_attenuation"), 1.0F) +
        float_in(shape.child("linear_attenuation"), 0.0F) * distance +
        float_in(shape.child("quadratic_attenuation"), 0.0F) * distance * distance;
    return matched_metres * matched_metres / (attenuation > 0.0F ? attenuation : 1.0F);
}

std::optional<LightDesc> read_light(const Document& document, xml_node element,
                                    float metres_per_unit) {
    const xml_node shape = element.child("technique_common").first_child();
    const std::string_view kind = shape.name();
    LightDesc light;
    if (kind == "spot") {
        // The angle spans the whole cone.
        const float outer = glm::radians(float_in(shape.child("falloff_angle"), 180.0F)) / 2.0F;
        set_cone(light, 0.8F * outer, outer);
        light.kind = LightKind::spot;
    } else if (kind == "point" || kind == "directional") {
        light.kind = kind == "point" ? LightKind::point : LightKind::directional;
    } else {
        document.job().warn("its ambient and area lights are left out");
        return std::nullopt;
    }
    std::vector<float> values = floats_in(shape.child("color"));
    values.resize(3, 1.0F);
    // Maya and 3ds Max keep the strength apart from the colour.
    const glm::vec3 color = glm::vec3(values[0], values[1], values[2]) *
                            float_in(descendant(element, "intensity"), 1.0F);
    const float peak = std::max({std::abs(color.r), std::abs(color.g), std::abs(color.b)});
    light.color = peak > 0.0F ? color / peak : glm::vec3(1.0F);
    light.intensity =
        peak * unit_intensity(shape, light.kind, document.from_blender(), metres_per_unit);
    light.range = natural_range(light);
    return light;
}

}  // namespace

void read_lights(const Document& document, const NodeTree& tree, Reading& reading) {
    std::vector<ModelNode>& nodes = reading.desc.nodes;
    for (std::size_t index = 0; index < tree.elements().size(); ++index) {
        for (const xml_node instance : tree.elements()[index].children("instance_light")) {
            document.job().budget().spend(sizeof(ModelNode), "lights");
            const xml_node element = document.find("light", attribute_of(instance, "url"));
            const std::optional<LightDesc> light =
                element.empty() ? std::nullopt
                                : read_light(document, element, reading.metres_per_unit);
            if (!nodes[index].light) {
                nodes[index].light = light;
            } else if (light) {
                nodes.push_back({.parent = static_cast<int>(index), .light = light});
            }
        }
    }
}

}  // namespace xgfx::importing::collada
