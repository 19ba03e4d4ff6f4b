#include <xworld/components/lights.hpp>

#include <xcore/fields/field_table.hpp>

#include "replicate_all.hpp"

namespace xworld {

void describe(xcore::FieldTable<LightKind>& table) {
    table.name("light_kind").values({"point", "spot", "directional"});
}

void describe(xcore::FieldTable<Light>& table) {
    using enum xcore::FieldHint;
    const xcore::FieldOptions cone{.min = 0, .max = 1.5707965, .hint = angle};
    table.name("light")
        .cost(64)
        .field("kind", &Light::kind)
        .field("color", &Light::color, {.min = 0, .hint = color})
        .field("intensity", &Light::intensity, {.min = 0})
        .field("range", &Light::range, {.min = 0})
        .field("inner_angle", &Light::inner_angle, cone)
        .field("outer_angle", &Light::outer_angle, cone)
        .field("shadows", &Light::shadows)
        .field("flicker", &Light::flicker, {.min = 0, .max = 1})
        .field("flicker_rate", &Light::flicker_rate, {.min = 0, .max = 1000})
        .field("enabled", &Light::enabled);
    detail::replicate_all(table);
}

void describe(xcore::FieldTable<Decal>& table) {
    using enum xcore::FieldHint;
    table.name("decal")
        .cost(32)
        .field("image", &Decal::image, {.asset = "image"})
        .field("normal_map", &Decal::normal_map, {.asset = "normal_map"})
        .field("size", &Decal::size, {.min = 0, .hint = scale})
        .field("color", &Decal::color, {.min = 0, .hint = color})
        .field("emissive", &Decal::emissive, {.min = 0, .hint = color})
        .field("roughness", &Decal::roughness, {.min = 0, .max = 1})
        .field("max_angle", &Decal::max_angle, {.min = 0, .max = 3.14159275, .hint = angle})
        .field("visible", &Decal::visible);
    detail::replicate_all(table);
}

void describe(xcore::FieldTable<Probe>& table) {
    table.name("probe")
        .cost(8192)
        .field("size", &Probe::size, {.min = 0, .hint = xcore::FieldHint::scale})
        .field("eye", &Probe::eye)
        .field("fade", &Probe::fade, {.min = 0})
        .field("diffuse", &Probe::diffuse);
    detail::replicate_all(table);
}

}  // namespace xworld
