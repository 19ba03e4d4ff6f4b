// A particle as an instance of a quad that reaches from -1 to 1. This does for each corner what
// ParticleQuads does on the CPU, and SpriteInstances describes its inputs.

#include "surface_vertex.glsl"

const int xe_max_keys = 8;

uniform mat3 u_sprite_to_view;
uniform vec3 u_sprite_origin;
uniform vec3 u_sprite_offset;
uniform vec3 u_sprite_node;
uniform vec3 u_sprite_node_scale;
uniform float u_sprite_size_scale;
uniform vec3 u_sprite_right;
uniform vec3 u_sprite_front;
uniform float u_sprite_lean;  // At 1 the normals lean outwards, as those of a ball do.
uniform vec4 u_sprite_size_keys[2 * xe_max_keys];
uniform vec4 u_sprite_color_keys[2 * xe_max_keys];
uniform vec4 u_sprite_color;
uniform vec4 u_sprite_other_color;
uniform float u_sprite_brightest;
uniform bool u_sprite_additive;
uniform float u_sprite_softness;
uniform float u_sprite_near_plane;
uniform int u_sprite_columns;
uniform vec4 u_sprite_cell;  // The UVs from one frame to the next, and those of half a texel.

in vec4 a_custom1;  // Its point and its size.
in vec4 a_custom2;  // The share of its life that has passed, its angle, its colour and its frame.

// Gives `so_far` until a curve reaches the key at `start`, and then follows it to that at `end`.
vec4 xe_follow_curve(vec4 so_far, float life, float start, float end, vec4 value) {
    return life < start ? so_far : life < end ? mix(so_far, value, (life - start) / (end - start)) : value;
}

// Where light adds up, alpha can make up for some of the dimming.
vec4 xe_displayable(vec4 color) {
    float peak = max(color.r, max(color.g, color.b));
    if (peak > u_sprite_brightest) {
        float excess = peak / u_sprite_brightest;
        color = vec4(color.rgb / excess, u_sprite_additive ? color.a * excess : color.a);
    }
    return vec4(color.rgb, min(color.a, 1.0));
}

void main() {
    vec4 growth = u_sprite_size_keys[1];
    vec4 color = u_sprite_color_keys[1];
    for (int key = 2; key < 2 * xe_max_keys; key += 2) {
        growth = xe_follow_curve(growth, a_custom2.x, u_sprite_size_keys[key - 2].x, u_sprite_size_keys[key].x,
                                 u_sprite_size_keys[key + 1]);
        color = xe_follow_curve(color, a_custom2.x, u_sprite_color_keys[key - 2].x, u_sprite_color_keys[key].x,
                                u_sprite_color_keys[key + 1]);
    }
    color = xe_displayable(color * mix(u_sprite_color, u_sprite_other_color, a_custom2.z));
    float size = a_custom1.w * u_sprite_size_scale * growth.x;
    vec3 center = u_sprite_to_view * (a_custom1.xyz - u_sprite_origin) + u_sprite_offset;
    float hardness = 1.0 / max(size * u_sprite_softness, 1e-6);
    if (u_sprite_softness > 0.0) {
        color.a *= clamp((-center.z - u_sprite_near_plane) * hardness, 0.0, 1.0);
    }

    xe_pass_on_attributes();
    v_color *= color;
    int frame = int(a_custom2.w);
    vec2 across = vec2(0.5, -0.5) * a_position.xy + 0.5;
    v_uvs.xy = vec2(frame % u_sprite_columns, frame / u_sprite_columns) * u_sprite_cell.xy +
               mix(u_sprite_cell.zw, u_sprite_cell.xy - u_sprite_cell.zw, across);
#ifdef XE_UV1
    v_uvs.zw = vec2(hardness);
#endif

    // Some drivers' sines are poor beyond a few turns.
    float angle = mod(a_custom2.y, 6.2831853);
    vec3 right = u_sprite_right * cos(angle) + cross(u_sprite_front, u_sprite_right) * sin(angle);
    vec3 outwards = right * a_position.x + cross(u_sprite_front, right) * a_position.y;
    float radius = color.a > 0.0 ? 0.5 * size : 0.0;  // What is clear should cost no pixels.
    xe_emit(xe_placed(xe_Vertex((center - u_sprite_node + outwards * radius) / u_sprite_node_scale,
                                (u_sprite_front + outwards * u_sprite_lean) * u_sprite_node_scale, vec4(0.0)),
                      u_time));
}
