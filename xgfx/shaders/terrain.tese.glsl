// Displaces a vertex of near ground by the heights of its layers, blended as their colours are.

#include "terrain_cover.glsl"
#include "terrain_subdivision.glsl"

layout(triangles, fractional_odd_spacing, ccw) in;

uniform vec3 u_eye;
uniform sampler2D u_blend_map;
uniform vec4 u_blend_place;
uniform float u_height_blend;
uniform sampler2D u_heights0, u_heights1, u_heights2, u_heights3, u_heights4;
// One over its repeat, the texels along its map or 0 without one, its displacement, and 1 if it is triplanar.
uniform vec4 u_layers[5];

in vec4 v_patch_position[];
in vec3 v_patch_normal[];
in vec4 v_patch_color[];
in vec4 v_patch_uvs[];
in vec3 v_patch_rest[];

out vec4 v_position;
out vec3 v_normal;
out vec4 v_color;
out vec4 v_uvs;

#define XE_BLEND(a, b, c) (a * gl_TessCoord.x + b * gl_TessCoord.y + c * gl_TessCoord.z)
#define XE_INTERPOLATE(values) XE_BLEND(values[0], values[1], values[2])

struct xe_Spot {
    vec3 position;  // In the world.
    vec3 normal;
    float density;
};

// Gives the way that the layer moves the spot, and its height. The map is read no finer than the
// vertices lie. A spot moves in the direction that its map is projected along, so it keeps its colour.
vec4 xe_relief(xe_Spot spot, vec4 layer, sampler2D map) {
    if (layer.y == 0.0) {
        return vec4(0.0, 0.0, 0.0, 1.0);
    }
    float level = log2(layer.x * layer.y / spot.density);
    vec3 place = spot.position * vec3(layer.x, -layer.x, layer.x);
    float height = textureLod(map, place.xz, level).a;
    vec3 outwards = vec3(0.0, 1.0, 0.0);
    if (layer.w > 0.5) {
        height = dot(triplanar_shares(spot.normal),
                     vec3(textureLod(map, place.zy, level).a, height, textureLod(map, place.xy, level).a));
        outwards = spot.normal;
    }
    return vec4(outwards * (height - 0.5) * layer.z, height);
}

vec4 xe_covered(vec4 below, vec4 layer, float weight) {
    return mix(below, layer, cover_share(below.a, layer.a, weight, u_height_blend));
}

vec3 xe_lift(xe_Spot spot) {
    vec4 weights = textureLod(u_blend_map, spot.position.xz * u_blend_place.xy + u_blend_place.zw, 0.0);
    vec4 relief = xe_relief(spot, u_layers[0], u_heights0);
#if XE_TERRAIN_LAYERS > 1
    relief = xe_covered(relief, xe_relief(spot, u_layers[1], u_heights1), weights.x);
#endif
#if XE_TERRAIN_LAYERS > 2
    relief = xe_covered(relief, xe_relief(spot, u_layers[2], u_heights2), weights.y);
#endif
#if XE_TERRAIN_LAYERS > 3
    relief = xe_covered(relief, xe_relief(spot, u_layers[3], u_heights3), weights.z);
#endif
#if XE_TERRAIN_LAYERS > 4
    relief = xe_covered(relief, xe_relief(spot, u_layers[4], u_heights4), weights.w);
#endif
    return relief.xyz;
}

void main() {
    // With `precise`, a point on an edge has the same bits in both of the patches that share it.
    precise vec4 position = XE_INTERPOLATE(v_patch_position);
    precise vec3 normal = XE_INTERPOLATE(v_patch_normal);
    precise vec3 rest = XE_INTERPOLATE(v_patch_rest);
    precise vec4 clip = XE_BLEND(gl_in[0].gl_Position, gl_in[1].gl_Position, gl_in[2].gl_Position);

    float away = xe_distance(rest);
    xe_Spot spot = xe_Spot(position.xyz + u_eye, normalize(normal), max(xe_density(away), 1.0 / xe_cell));
    vec4 lift = vec4(xe_lift(spot) * (1.0 - smoothstep(0.5, 1.0, away / xe_range)), 0.0);

    gl_Position = clip + u_to_clip * lift;
    v_position = position + lift;
    v_normal = normal;
    v_color = XE_INTERPOLATE(v_patch_color);
    v_uvs = XE_INTERPOLATE(v_patch_uvs);
}
