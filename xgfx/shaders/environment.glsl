// The sky, and what happens to light on its way to the screen.

#include "tone_curve.glsl"

uniform float u_exposure;
uniform float u_sky_intensity;
uniform mat3 u_to_sky_cube;

#ifdef XE_SKY_GRADIENT
uniform vec3 u_zenith;
uniform vec3 u_horizon;
uniform vec3 u_nadir;

vec3 xe_sky(vec3 way, float roughness) {
    float haze = pow(max(1.0 - abs(way.y), 1e-6), 4.0);
    vec3 above = mix(u_zenith, u_horizon, haze);
    vec3 below = mix(u_nadir, u_horizon, pow(haze, 4.0));
    float blur = roughness * 0.5 + 1e-4;
    return mix(below, above, smoothstep(-blur, blur, way.y)) * u_sky_intensity;
}
#endif

#ifdef XE_SKY_CUBE
uniform samplerCube u_sky_map;
uniform float u_sky_levels;

vec3 xe_sky(vec3 way, float roughness) {
    vec3 place = u_to_sky_cube * way;
    // The level whose texels are about as wide as the highlight.
    float level = max(u_sky_levels - 1.0 + log2(max(roughness * roughness, 1e-6)), 0.0);
#if __VERSION__ >= 330
    float span = max(length(dFdx(way)), length(dFdy(way)));
    return textureLod(u_sky_map, place, max(level, u_sky_levels - 2.0 + log2(span + 1e-9))).rgb * u_sky_intensity;
#else
    return textureCube(u_sky_map, place, level).rgb * u_sky_intensity;
#endif
}
#endif

// Exposure is linear, so it may come before blending. That keeps a float target within the range of
// its halves, however bright the scene's units are.
vec3 xe_exposed(vec3 color) {
    color = clamp(color * u_exposure, 0.0, xe_brightest);
#ifdef XE_TONE_CURVE
    color = xe_tone_curve(color);
#endif
    return color;
}
