#include <xworld/components/environment.hpp>

#include <xcore/fields/field_table.hpp>

#include "replicate_all.hpp"

namespace xworld {

namespace {

xcore::FieldOptions color_of_light() {
    return {.min = 0, .hint = xcore::FieldHint::color};
}

}  // namespace

void describe(xcore::FieldTable<Sun>& table) {
    table.field("direction", &Sun::direction)
        .field("color", &Sun::color, color_of_light())
        .field("intensity", &Sun::intensity, {.min = 0})
        .field("shadows", &Sun::shadows)
        .field("shadow_distance", &Sun::shadow_distance, {.min = 0.01});
}

void describe(xcore::FieldTable<Ambient>& table) {
    table.field("sky", &Ambient::sky, color_of_light())
        .field("ground", &Ambient::ground, color_of_light());
}

void describe(xcore::FieldTable<Sky>& table) {
    table.field("zenith", &Sky::zenith, color_of_light())
        .field("horizon", &Sky::horizon, color_of_light())
        .field("ground", &Sky::ground, color_of_light())
        .field("panorama", &Sky::panorama, {.asset = "image"})
        .field("intensity", &Sky::intensity, {.min = 0})
        .field("rotation", &Sky::rotation, {.hint = xcore::FieldHint::angle})
        .field("lights_scene", &Sky::lights_scene)
        .field("visible", &Sky::visible);
}

void describe(xcore::FieldTable<Fog>& table) {
    table.field("color", &Fog::color, color_of_light())
        .field("start", &Fog::start, {.min = 0})
        .field("end", &Fog::end, {.min = 0});
}

void describe(xcore::FieldTable<ToneCurve>& table) {
    table.name("tone_curve").values({"none", "neutral", "filmic"});
}

void describe(xcore::FieldTable<Effects>& table) {
    table.field("bloom", &Effects::bloom, {.min = 0, .max = 1})
        .field("ambient_occlusion", &Effects::ambient_occlusion, {.min = 0, .max = 8})
        .field("reflections", &Effects::reflections)
        .field("motion_blur", &Effects::motion_blur)
        .field("auto_exposure", &Effects::auto_exposure)
        .field("tone_curve", &Effects::tone_curve)
        .field("filter", &Effects::filter, color_of_light())
        .field("contrast", &Effects::contrast, {.min = 0})
        .field("saturation", &Effects::saturation, {.min = 0})
        .field("antialiasing", &Effects::antialiasing)
        .field("dithering", &Effects::dithering);
}

void describe(xcore::FieldTable<Environment>& table) {
    table.name("environment")
        .field("sun", &Environment::sun)
        .field("ambient", &Environment::ambient)
        .field("background", &Environment::background, color_of_light())
        .field("sky", &Environment::sky)
        .field("fog", &Environment::fog)
        .field("exposure", &Environment::exposure, {.min = 0})
        .field("effects", &Environment::effects)
        .field("priority", &Environment::priority);
    detail::replicate_all(table);
}

}  // namespace xworld
