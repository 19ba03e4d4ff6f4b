// How a surface reflects light. A light of 1 shows a facing white surface as 1, so these functions
// are pi times a BRDF.

uniform vec3 u_to_sun;
uniform vec3 u_sun;

// Schlick's.
float xe_fresnel(float cosine) {
    float rest = clamp(1.0 - cosine, 0.0, 1.0);
    float square = rest * rest;
    return square * square * rest;
}

#include "surroundings.glsl"
#ifdef XE_GGX
#include "ggx.glsl"
#else
#include "blinn_phong.glsl"
#endif

// `place` has one over the range squared in W, or -1 for a direction.
vec3 xe_to_lamp(vec4 place) {
    return place.w < 0.0 ? place.xyz : place.xyz - v_position.xyz;
}

// The share of a lamp's intensity that arrives. `cone` is a plane.
float xe_lamp_falloff(vec4 place, vec4 cone) {
    vec3 way = xe_to_lamp(place);
    float square = max(dot(way, way), 1e-4);
    float gone = square * max(place.w, 0.0);
    float window = max(1.0 - gone * gone, 0.0) * clamp(dot(cone, vec4(xe_unit(way), 1.0)), 0.0, 1.0);
    return window * window / square;
}

#include "lights.glsl"

vec3 xe_lit(Fragment fragment, Surface surface) {
    xe_Shading shading = xe_shading_of(fragment, surface);
    vec3 color = u_sun * xe_reflected(shading, u_to_sun, xe_sunlight(v_position.xyz, fragment.normal));
#ifdef XE_LIGHTS
    color += xe_reflected_lamps(shading, fragment.normal);
#endif
    xe_reflect_surroundings(shading, surface);
    return color + xe_indirect.diffuse + xe_indirect.mirrored;
}
