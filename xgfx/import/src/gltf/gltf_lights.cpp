// The lights of KHR_lights_punctual. Their unit depends on the program that wrote them, and never
// on how bright they are. Most programs take a lux for a watt on a square metre, so that a light of
// about 1 is bright. Blender counts 683 lumens to the watt unless it is told to be "unitless", and
// before version 3.4 it wrote the watts themselves.

#include "gltf/gltf.hpp"
#include "light_tools.hpp"

namespace xgfx::importing::gltf {
namespace {

constexpr double blender_lumens_per_watt = 683.0;

LightKind kind_of(const Json& light) {
    const std::string_view type = text_or(light, "type");
    if (type == "directional") {
        return LightKind::directional;
    }
    if (type != "point" && type != "spot") {
        xcore::reject("its type '", type, "' is unknown");
    }
    return type == "spot" ? LightKind::spot : LightKind::point;
}

// The share of the lights that are on whose power in Blender would be a number that an artist
// types: one of at most four digits. By chance that holds for one light in 500.
double share_of_typed_watts(std::span<const Json> lights, double lumens_per_watt) {
    int lit = 0;
    int typed = 0;
    for (const Json& light : lights) {
        const Json& intensity = member(light, "intensity");
        const double stated = intensity.is_number() ? intensity.get<double>() : 1.0;
        if (stated > 0.0) {
            const bool is_sun = text_or(light, "type") == "directional";
            const double watts = stated / lumens_per_watt * (is_sun ? 1.0 : 4.0 * std::numbers::pi);
            const double digits = watts / std::pow(10.0, std::floor(std::log10(watts)) - 3.0);
            typed += std::abs(digits - std::round(digits)) < 2e-7 * digits ? 1 : 0;
            ++lit;
        }
    }
    return static_cast<double>(typed) / std::max(lit, 1);
}

// Its name is like "Khronos glTF Blender I/O v3.3.27". Up to Blender 3.0 the version began with 1.
bool writes_raw_watts(std::string_view blender) {
    return std::ranges::any_of(
        std::array{" v0.", " v1.", " v3.0.", " v3.1.", " v3.2.", " v3.3."},
        [blender](const char* version) { return blender.find(version) != std::string_view::npos; });
}

// Gives the lumens that the file counts to a watt, or nothing if it states watts. Nothing in a file
// says which of its modes Blender was in, and optimisers put their own name in place of Blender's.
// In both cases the watts that the artist typed still show.
std::optional<double> lumens_per_watt(const Json& root, std::span<const Json> lights) {
    const std::string_view generator = text_or(member(root, "asset"), "generator");
    const Json& own =
        member(member(member(member(root, "asset"), "extras"), "xengine"), "lumens_per_watt");
    if (own.is_number() && own.get<double>() > 0.0) {
        return own.get<double>();
    }
    if (generator == own_generator) {
        return 1.0;
    }
    const double as_lumens = share_of_typed_watts(lights, blender_lumens_per_watt);
    if (generator.find("Blender") == std::string_view::npos) {
        return as_lumens >= 0.5 ? blender_lumens_per_watt : 1.0;
    }
    if (writes_raw_watts(generator)) {
        return std::nullopt;
    }
    const double as_unitless = share_of_typed_watts(lights, 1.0);
    return as_unitless >= 0.5 && as_unitless > as_lumens ? 1.0 : blender_lumens_per_watt;
}

LightDesc read_light(const Json& stated, std::optional<double> lumens) {
    LightDesc light{.kind = kind_of(stated), .color = vector_or(stated, "color", glm::vec3(1.0F))};
    // A matt surface spreads what it gets, so it needs pi watts on a square metre to show as 1.
    light.intensity = number_or(stated, "intensity", 1.0F);
    if (!lumens) {
        light.intensity *= intensity_of_a_watt(light.kind);
    } else if (std::isfinite(light.intensity)) {
        // All its digits count, so that a light that was saved comes back exactly.
        const double exact = stated.value("intensity", 1.0) * std::numbers::inv_pi / *lumens;
        light.intensity = static_cast<float>(std::clamp<double>(exact, -FLT_MAX, FLT_MAX));
    }
    // JavaScript writes an infinite range as null.
    const float range = member(stated, "range").is_null() ? 0.0F : number_or(stated, "range", 0.0F);
    light.range = range > 0.0F ? range : natural_range(light);
    if (light.kind == LightKind::spot) {
        const Json& cone = member(stated, "spot");
        set_cone(light, number_or(cone, "innerConeAngle", 0.0F),
                 number_or(cone, "outerConeAngle", std::numbers::pi_v<float> / 4.0F));
    }
    return light;
}

}  // namespace

double lumens_per_watt_to_save(const Json& root) {
    return lumens_per_watt(root, list(extension(root, "KHR_lights_punctual"), "lights"))
        .value_or(blender_lumens_per_watt);
}

std::vector<LightDesc> read_lights(const Json& root) {
    const std::span<const Json> lights = list(extension(root, "KHR_lights_punctual"), "lights");
    const std::optional<double> lumens = lumens_per_watt(root, lights);
    return read_each(lights, "light", [&](const Json& light) { return read_light(light, lumens); });
}

}  // namespace xgfx::importing::gltf
