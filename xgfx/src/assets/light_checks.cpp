#include "assets/light_checks.hpp"

#include <xcore/error.hpp>

#include <numbers>

namespace xgfx::detail {
namespace {

void check_box(const glm::vec3& size, std::string_view owner) {
    if (!xcore::is_finite(size) || std::min({size.x, size.y, size.z}) <= 0.0F) {
        xcore::reject("the ", owner, "'s size is ", size.x, " x ", size.y, " x ", size.z,
                      "; each must be above 0");
    }
}

}  // namespace

void check(const Environment& environment) {
    const Sun& sun = environment.sun;
    const Sky sky = environment.sky.value_or(Sky());
    const Fog fog = environment.fog.value_or(Fog());
    if (!xcore::is_finite(sun.color * sun.intensity + environment.ambient.sky +
                          environment.ambient.ground + sky.zenith + sky.horizon + sky.ground +
                          fog.color) ||
        !xcore::is_finite(environment.background)) {
        xcore::reject("a colour of the environment is not finite");
    }
    if (!xcore::is_finite(glm::normalize(sun.direction))) {
        xcore::reject("the sun's direction is zero or not finite");
    }
    if (const float distance = sun.shadow_distance.value_or(1.0F);
        !std::isfinite(distance) || distance <= 0.0F) {
        xcore::reject("the shadow distance is ", distance);
    }
    if (sky.cube_map && !sky.cube_map.is_cube()) {
        xcore::reject("the sky's image is not a cube map");
    }
    if (sky.panorama.is_cube()) {
        xcore::reject("the sky's panorama is a cube map, which belongs in `cube_map`");
    }
    if (!std::isfinite(sky.intensity + sky.rotation) || sky.intensity < 0.0F) {
        xcore::reject("the sky's intensity is ", sky.intensity, " and its rotation ", sky.rotation);
    }
    if (!std::isfinite(fog.end - fog.start) || fog.end <= fog.start) {
        xcore::reject("the fog starts at ", fog.start, " and ends at ", fog.end);
    }
    if (!std::isfinite(environment.exposure) || environment.exposure < 0.0F) {
        xcore::reject("the exposure is ", environment.exposure);
    }
}

void check(const LightDesc& light) {
    if (!xcore::is_finite(light.color * light.intensity)) {
        xcore::reject("the light's colour or intensity is not finite");
    }
    if (light.kind != LightKind::directional && !(light.range > 0.0F && light.range < 1e18F)) {
        xcore::reject("the light's range is ", light.range);
    }
    const bool has_cone = light.inner_angle >= 0.0F && light.inner_angle <= light.outer_angle &&
                          light.outer_angle <= std::numbers::pi_v<float> / 2.0F + 1e-6F;
    if (light.kind == LightKind::spot && !has_cone) {
        xcore::reject("the spot light's angles are ", light.inner_angle, " and ", light.outer_angle,
                      "; they must rise from 0 to at most pi / 2");
    }
}

void check(const DecalDesc& decal) {
    check_box(decal.size, "decal");
    if (!xcore::is_finite(decal.color) || !xcore::is_finite(decal.emissive)) {
        xcore::reject("a colour of the decal is not finite");
    }
    if (const float roughness = decal.roughness.value_or(0.0F);
        !(roughness >= 0.0F && roughness <= 1.0F)) {
        xcore::reject("the decal's roughness is ", roughness, ", not from 0 to 1");
    }
    if (!(decal.max_angle > 0.0F && decal.max_angle <= std::numbers::pi_v<float>)) {
        xcore::reject("the decal's largest angle is ", decal.max_angle, ", not from 0 to pi");
    }
    if (decal.image.is_cube() || decal.normal_map.is_cube()) {
        xcore::reject("the decal has a cube map where a flat image belongs");
    }
}

void check(const ProbeDesc& probe) {
    check_box(probe.size, "probe");
    if (!glm::all(glm::lessThan(glm::abs(probe.eye), probe.size / 2.0F))) {
        xcore::reject("the probe's eye is not inside its box");
    }
    if (!std::isfinite(probe.fade) || probe.fade < 0.0F) {
        xcore::reject("the probe's fade is ", probe.fade, " metres");
    }
}

}  // namespace xgfx::detail
