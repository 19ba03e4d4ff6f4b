#include "render/shading/optional_parts.hpp"

#include <xcore/text.hpp>

namespace xgfx::detail {

std::vector<OptionalPart> optional_parts(const SurfaceVariant& variant, mingl::Tier tier) {
    std::vector<OptionalPart> parts;
    const auto add_map = [&parts](std::size_t map) {
        parts.push_back(
            {xcore::concat(material_maps.at(map).name, "_map"), [map](SurfaceVariant& less) {
                 SurfaceVariant::MapUse& use = less.maps.at(map);
                 use = use == SurfaceVariant::MapUse::unfilled ? use
                                                               : SurfaceVariant::MapUse::left_out;
             }});
    };
    // On gl3 any function fits, so one that does not link is broken.
    if (tier != mingl::Tier::gl3) {
        parts.push_back({"surface function", [](SurfaceVariant& less) { less.function_hash = 0; }});
        parts.push_back(
            {"vertex function", [](SurfaceVariant& less) { less.vertex_function_hash = 0; }});
    }
    add_map(0);
    parts.push_back({"lightmap", [](SurfaceVariant& less) { less.lightmap = false; }});
    parts.push_back({"fog", [](SurfaceVariant& less) { less.fog = false; }});
    parts.push_back({"shadows", [](SurfaceVariant& less) { less.cascades = 0; }});
    parts.push_back(
        {"lights", [](SurfaceVariant& less) { less.lights = less.lamp_shadows = false; }});
    parts.push_back({"lamp shadows", [](SurfaceVariant& less) { less.lamp_shadows = false; }});
    parts.push_back({"sky light and probes",
                     [](SurfaceVariant& less) { less.sky_light = less.probes = false; }});
    for (std::size_t map = 1; map < material_maps.size(); ++map) {
        add_map(map);
    }
    parts.push_back({"decals", [](SurfaceVariant& less) { less.decals = false; }});
    parts.push_back({"highlights and reflections", [](SurfaceVariant& less) {
                         if (less.ggx) {
                             less.reflection = SurfaceVariant::Reflection::ambient;
                             return;
                         }
                         less.reflection = SurfaceVariant::Reflection::matt;
                     }});
    std::erase_if(parts, [&variant](const OptionalPart& part) {
        SurfaceVariant less = variant;
        part.leave_out(less);
        return less == variant;
    });
    return parts;
}

}  // namespace xgfx::detail
