// The light that comes from all round: from probes, from the sky, or from two ambient colours.

uniform vec3 u_ambient_sky;
uniform vec3 u_ambient_ground;

#if defined(XE_SKY_LIGHT) || defined(XE_PROBES)
#include "octahedral.glsl"

uniform sampler2D u_environment;

// `slot` is a corner in the atlas, and the size of the first level. As in prefilter.cpp.
vec3 xe_environment_level(vec3 slot, vec2 place, float level) {
    float size = level < 3.0 ? slot.z * exp2(-level) : min(slot.z / 8.0, 32.0);
    vec2 corner = level == 0.0 ? vec2(0.0) : vec2(1.0 + max(level - 3.0, 0.0) / 8.0, 1.0 - exp2(1.0 - min(level, 3.0)));
    vec2 texel = slot.xy + corner * slot.z + 0.5 + place * (size - 1.0);
    return textureLod(u_environment, texel / vec2(textureSize(u_environment, 0)), 0.0).rgb;
}

// The light that a GGX lobe gathers round `way`. At a roughness of 1 that is the diffuse light.
vec3 xe_environment(vec3 slot, vec3 way, float roughness) {
    vec2 place = xe_to_octahedral(way) * 0.5 + 0.5;
    if (roughness >= 1.0) {
        return xe_environment_level(slot, place, 6.0);
    }
    // A lobe's width goes with the roughness squared.
    float level = floor(roughness * 6.0);
    float share = (roughness * roughness * 36.0 - level * level) / (2.0 * level + 1.0);
    return mix(xe_environment_level(slot, place, level), xe_environment_level(slot, place, level + 1.0), share);
}
#endif

#ifdef XE_SKY_LIGHT
uniform vec3 u_sky_slot;
uniform mat3 u_sky_tint;

vec3 xe_sky_light(vec3 way, float roughness) {
    return u_sky_tint * xe_environment(u_sky_slot, u_to_sky_cube * way, roughness);
}
#endif

#ifdef XE_PROBES
// Puts the cell's probes over `beyond`, the smallest on top. A reflection is looked up where its ray
// leaves the probe's box (Lagarde and Zanuttini, 2012). PlacedProbe describes the texels.
vec3 xe_with_probes(vec3 beyond, vec3 way, float roughness, bool diffuse) {
    vec3 sum = vec3(0.0);
    float rest = 1.0;
    vec3 normal = xe_unit(v_normal) * (gl_FrontFacing ? 1.0 : -1.0);
    for (uint entry = xe_cell.z; entry < xe_cell.w && rest > 0.0; ++entry) {
        uint first = xe_listed(entry);
        mat3x4 to_box = xe_grid_matrix(first);
        vec4 box = xe_grid_texel(first + 3u);
        vec4 eye = xe_grid_texel(first + 4u);
        vec4 slot = xe_grid_texel(first + 5u);
        // The step along the normal leaves out the other side of a wall.
        vec3 outside = max(abs(vec4(v_position.xyz + normal * box.w, 1.0) * to_box) - 1.0, 0.0) * box.xyz;
        float share = rest * (1.0 - smoothstep(0.0, box.w, length(outside))) * (diffuse ? eye.w : 1.0);
        if (share > 0.0) {
            vec3 seen = way;
            if (!diffuse) {
                vec3 heading = vec4(way, 0.0) * to_box;
                vec3 ahead = 1.0 - sign(heading) * (vec4(v_position.xyz, 1.0) * to_box);
                vec3 exits = max(ahead, 0.0) / max(abs(heading), 1e-9);
                vec3 hit = v_position.xyz + way * min(exits.x, min(exits.y, exits.z));
                seen = mix(xe_unit(hit - eye.xyz), way, roughness * roughness);
            }
            sum += xe_environment(slot.xyz, vec3(seen.xy, -seen.z), roughness) * (slot.w * share);
            rest -= share;
        }
    }
    return sum + beyond * rest;
}
#else
vec3 xe_with_probes(vec3 beyond, vec3 way, float roughness, bool diffuse) {
    return beyond;
}
#endif

vec3 xe_hemisphere(vec3 way) {
    return mix(u_ambient_ground, u_ambient_sky, way.y * 0.5 + 0.5);
}

// What a white matt surface shows.
vec3 xe_ambient(vec3 normal) {
#if defined(XE_BAKED_LIGHT_MAP)
    return XE_BAKED_LIGHT_MAP.rgb;
#elif defined(XE_SKY_LIGHT)
    return xe_with_probes(xe_sky_light(normal, 1.0), normal, 1.0, true);
#else
    return xe_with_probes(xe_hemisphere(normal), normal, 1.0, true);
#endif
}

#ifndef XE_MATT
// What a white metal shows. The rougher it is, the more its lobe leans from the mirror's direction
// towards the normal (Lagarde and de Rousiers, 2014).
vec3 xe_mirrored(vec3 normal, vec3 to_eye, float roughness) {
    // Highlights have a least roughness, which a mirror's picture can do without.
    float alpha = max(roughness * roughness - 0.0021, 0.0) / 0.9979;
    roughness = sqrt(alpha);
    vec3 mirror = reflect(-to_eye, normal);
    vec3 way = xe_unit(mix(normal, mirror, (1.0 - alpha) * (sqrt(1.0 - alpha) + alpha)));
#if defined(XE_SKY_LIGHT)
    vec3 seen = xe_sky_light(way, roughness);
#elif defined(XE_NO_SKY)
    vec3 seen = mix(xe_hemisphere(mirror), xe_hemisphere(normal), alpha);
#else
    vec3 seen = mix(xe_sky(mirror, roughness), xe_hemisphere(normal), alpha);
#endif
    seen = xe_with_probes(seen, way, roughness, false);
#ifdef XE_BAKED_LIGHT_MAP
    seen = mix(seen, XE_BAKED_LIGHT_MAP.rgb, alpha);
#endif
    return seen;
}
#endif
