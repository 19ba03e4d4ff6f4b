// Shades a surface in linear light.

#include "surface_types.glsl"
#define XE_VARYING in
#include "material table"

// After a discard, GLSL leaves derivatives and mipmapped lookups undefined in the pixels round it.
// So a pixel is only marked, by a surface function too, and is discarded when all has been read.
bool xe_discarded;
#define discard xe_discarded = true
#include "surface function"
#undef discard

uniform mat4 u_to_clip;
uniform vec3 u_eye;
uniform vec4 u_backward;  // The camera's Z axis, and 1 if it has perspective.
uniform float u_time;
uniform float u_alpha_cutoff;
uniform float u_fading;
uniform vec4 u_flat_color;
uniform vec3 u_fog_color;
uniform vec2 u_fog_range;
uniform sampler2D u_lightmap;
uniform vec4 u_lightmap_place;

in vec4 v_position;
in vec3 v_normal;
in vec4 v_color;
in vec4 v_uvs;

// The part of a pixel's light that came from its surroundings, and not from the sun or a lamp.
struct xe_Indirect {
    vec3 diffuse;
    vec3 mirrored;     // The surroundings along the reflection, times the reflectance.
    vec3 reflectance;
    vec3 normal;       // In the world.
    float roughness;
    vec3 shown;        // What the lightmap, the fog and the exposure then multiply light by.
};
xe_Indirect xe_indirect;
vec3 xe_transmittance;  // The share of what is behind glass that gets through its surface.

#ifdef XE_EXTRA_OUTPUTS
#include "surface_outputs.glsl"
#else
out vec4 o_color;
#endif

float xe_depth() {
    return -dot(v_position.xyz, u_backward.xyz);
}

#include "material.glsl"
#include "environment.glsl"
#include "shadows.glsl"
#if __VERSION__ >= 300 && (defined(XE_LIGHTS) || defined(XE_PROBES) || defined(XE_DECALS))
#define XE_GRID
#include "light_grid.glsl"
#endif
#include "lighting.glsl"
#ifdef XE_DECALS
#include "decals.glsl"
#endif
#ifdef XE_REFRACTION
#include "refraction.glsl"
#endif
#ifdef XE_FROM_PARTICLES
#include "particle.glsl"
#endif

// The lightmap's light, and how clear it is of fog.
vec4 xe_lightmap() {
#ifdef XE_LIGHTMAP
    vec4 texel = texture(u_lightmap, v_position.xz * u_lightmap_place.xy + u_lightmap_place.zw);
    return pow(texel * vec4(2.0, 2.0, 2.0, 1.0), vec4(2.2));
#else
    return vec4(1.0);
#endif
}

float xe_fog() {
#ifdef XE_FOG
    return clamp((xe_depth() - u_fog_range.x) * u_fog_range.y, 0.0, 1.0);
#else
    return 0.0;
#endif
}

vec3 xe_fog_light() {
#if defined(XE_FOG) && !defined(XE_ADDITIVE)
    return u_fog_color * xe_fog();
#else
    return vec3(0.0);
#endif
}

vec3 xe_seen_color(Fragment fragment, Surface surface) {
    vec4 lightmap = xe_lightmap();
#if defined(XE_FOR_OUTLINE)
    vec3 color = u_outline_color;
#elif defined(XE_UNLIT)
    vec3 color = surface.color.rgb;
#else
    vec3 color = xe_lit(fragment, surface) * lightmap.rgb + surface.emissive;
#endif
    float clear = lightmap.a * (1.0 - xe_fog());
    xe_indirect.shown = lightmap.rgb * (clear * u_exposure);
    return xe_exposed(color * clear + xe_fog_light());
}

#if defined(XE_FOR_WEIGHTED_COLOR)
uniform vec2 u_blended_depths;

// The nearer a surface is among all that are blended, the more it counts.
vec4 xe_output(Fragment fragment, Surface surface) {
    float near = clamp(1.0 - (xe_depth() - u_blended_depths.x) * u_blended_depths.y, 0.0, 1.0);
    float weight = surface.color.a * (0.01 + 30.0 * near * near * near * near);
    return vec4(min(xe_seen_color(fragment, surface) * weight, xe_brightest), weight);
}
#elif defined(XE_FOR_COVERAGE)
uniform sampler2D u_solid_depth;

vec4 xe_output(Fragment fragment, Surface surface) {
    bool hidden = gl_FragCoord.z > texelFetch(u_solid_depth, ivec2(gl_FragCoord.xy), 0).r + 1e-7;
    return vec4(0.0, 0.0, 0.0, hidden ? 0.0 : surface.color.a);
}
#elif defined(XE_FOR_MOTION)
#include "motion.glsl"
#elif defined(XE_FOR_GHOST) || defined(XE_FOR_DEPTH)
vec4 xe_output(Fragment fragment, Surface surface) {
    return u_flat_color;
}
#else
vec4 xe_output(Fragment fragment, Surface surface) {
    vec4 color = vec4(xe_seen_color(fragment, surface), surface.color.a);
#ifdef XE_REFRACTION
    color = xe_with_backdrop(color, fragment, surface, xe_fog_light() * u_exposure);
#endif
    return color;
}
#endif

void main() {
    xe_discarded = false;
    float side = gl_FrontFacing ? 1.0 : -1.0;
    vec3 normal = xe_unit(v_normal);
    vec3 to_eye = u_backward.w > 0.5 ? xe_unit(-v_position.xyz) : u_backward.xyz;
    Fragment fragment = Fragment(v_position.xyz + u_eye, normal * side, to_eye, v_uvs.xy, v_uvs.zw, u_time);
    Surface surface = xe_read_material(normal, side);
#ifdef XE_FROM_PARTICLES
    xe_edit_particle(fragment, surface);
#endif
#ifdef XE_FUNCTION
    edit_surface(fragment, surface);
    surface.normal = xe_unit(surface.normal);
#endif
#ifdef XE_GRID
    xe_find_cell();
#endif
#ifdef XE_DECALS
    xe_lay_decals(fragment, surface);
#endif
    float opacity = v_position.w;
#ifdef XE_DISCARDS
    xe_discarded = xe_discarded || surface.color.a < u_alpha_cutoff;
    if (u_fading > 1.5) {
        // The R2 sequence (Roberts, 2018) spreads any share of the pixels evenly.
        xe_discarded = xe_discarded || fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) >= opacity;
        opacity = 1.0;
    }
#endif
#ifdef XE_SOLID
    surface.color.a = 1.0;
#endif
    surface.color.a = clamp(surface.color.a, 0.0, 1.0) * opacity;
    xe_indirect = xe_Indirect(vec3(0.0), vec3(0.0), vec3(0.0), surface.normal, 1.0, vec3(0.0));
    o_color = xe_output(fragment, surface);
#ifdef XE_EXTRA_OUTPUTS
    xe_write_extra_outputs();
#endif
#if defined(XE_DISCARDS) || defined(XE_FUNCTION)
    if (xe_discarded) {
        discard;
    }
#endif
}
