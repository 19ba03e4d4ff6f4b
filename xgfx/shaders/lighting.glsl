// How a surface reflects light. A light of 1 shows a facing white surface as 1, so these functions
// are pi times a BRDF.

uniform vec3 u_to_sun;
uniform vec3 u_sun;
uniform vec3 u_ambient_sky;
uniform vec3 u_ambient_ground;

struct xe_Shading {
    vec3 normal;
    vec3 to_eye;
    vec3 diffuse;    // Less what the surface mirrors towards the eye.
    vec3 head_on;    // Reflectance.
    vec3 grazing;
    float gloss;     // At 0 a surface that is no metal is Lambert's.
    float exponent;
    float peak;
};

// Schlick's.
float xe_fresnel(float cosine) {
    float rest = clamp(1.0 - cosine, 0.0, 1.0);
    float square = rest * rest;
    return square * square * rest;
}

// The share of light at that angle that gets under the surface.
float xe_transmitted(float gloss, float cosine) {
    return 1.0 - gloss * mix(0.04, 1.0, xe_fresnel(cosine));
}

xe_Shading xe_shading_of(Surface surface, vec3 to_eye) {
    vec3 color = surface.color.rgb;
#ifdef XE_MATT
    return xe_Shading(surface.normal, to_eye, color, vec3(0.0), vec3(0.0), 0.0, 0.0, 0.0);
#else
    float slope = clamp(surface.roughness * surface.roughness, 0.004, 1.0);
    float gloss = 1.0 - slope * slope;
    float exponent = 2.0 / (slope * slope) - 2.0;
    // With this, the lobe gives back all of a light that is straight above, and less of any other.
    float peak = (exponent + 2.0) * (exponent + 4.0) / (8.0 * (exp2(-0.5 * exponent) + exponent));
    float metallic = clamp(surface.metallic, 0.0, 1.0);
    return xe_Shading(surface.normal, to_eye,
                      color * (1.0 - metallic) * xe_transmitted(gloss, dot(surface.normal, to_eye)),
                      mix(vec3(0.04 * gloss), color, metallic),
                      mix(color * metallic, vec3(1.0), gloss), gloss, exponent, peak);
#endif
}

// `reaching` is the share of the light that is not in shadow.
vec3 xe_reflected(xe_Shading shading, vec3 to_light, float reaching) {
    float cosine = max(dot(shading.normal, to_light), 0.0);
#if defined(XE_TOON)
    float steps = u_toon_bands - 1.0;
    float level = cosine * reaching * steps + 0.85;
    return shading.diffuse * (floor(level) + smoothstep(0.97, 1.0, fract(level))) / steps;
#elif defined(XE_MATT)
    return shading.diffuse * (cosine * reaching);
#else
    vec3 halfway = xe_unit(to_light + shading.to_eye);
    float lobe = shading.peak * pow(clamp(dot(shading.normal, halfway), 1e-6, 1.0), shading.exponent);
    vec3 mirrored = mix(shading.head_on, shading.grazing, xe_fresnel(dot(halfway, to_light)));
    return (shading.diffuse * xe_transmitted(shading.gloss, cosine) + mirrored * lobe) * (cosine * reaching);
#endif
}

// `place` has one over the range squared in W, or -1 for a direction. `cone` is a plane.
vec3 xe_reflected_lamp(xe_Shading shading, vec4 place, vec3 color, vec4 cone) {
    vec3 way = place.w < 0.0 ? place.xyz : place.xyz - v_position.xyz;
    float square = max(dot(way, way), 1e-4);
    vec3 to_light = xe_unit(way);
    float gone = square * max(place.w, 0.0);
    float window = max(1.0 - gone * gone, 0.0) * clamp(dot(cone, vec4(to_light, 1.0)), 0.0, 1.0);
    return color * xe_reflected(shading, to_light, 1.0) * (window * window / square);
}

#include "lights.glsl"

vec3 xe_hemisphere(vec3 way) {
    return mix(u_ambient_ground, u_ambient_sky, way.y * 0.5 + 0.5);
}

void xe_reflect_surroundings(xe_Shading shading, float roughness, float occlusion) {
#ifdef XE_BAKED_LIGHT_MAP
    vec3 ambient = XE_BAKED_LIGHT_MAP.rgb;
#else
    vec3 ambient = xe_hemisphere(shading.normal);
#endif
    xe_indirect.diffuse = shading.diffuse * ambient * occlusion;
    xe_indirect.roughness = roughness;
#ifndef XE_MATT
    vec3 way = reflect(-shading.to_eye, shading.normal);
#ifdef XE_NO_SKY
    vec3 seen = xe_hemisphere(way);
#else
    vec3 seen = xe_sky(way, roughness);
#endif
    // A rough surface has few facets that are seen edge on.
    float edge = xe_fresnel(dot(shading.normal, shading.to_eye)) * (1.0 - roughness);
    xe_indirect.reflectance = mix(shading.head_on, shading.grazing, edge) * occlusion;
    xe_indirect.mirrored = xe_indirect.reflectance * mix(seen, ambient, roughness * roughness);
#endif
}

vec3 xe_lit(Fragment fragment, Surface surface) {
    xe_Shading shading = xe_shading_of(surface, fragment.to_eye);
    vec3 color = u_sun * xe_reflected(shading, u_to_sun, xe_sunlight(v_position.xyz, fragment.normal));
#ifdef XE_LIGHTS
    color += xe_reflected_lamps(shading);
#endif
    xe_reflect_surroundings(shading, clamp(surface.roughness, 0.0, 1.0), surface.occlusion);
    return color + xe_indirect.diffuse + xe_indirect.mirrored;
}
