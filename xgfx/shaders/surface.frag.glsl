// Shades a surface in linear light.

uniform vec3 u_to_sun;
uniform vec3 u_sun;
uniform vec3 u_sky;
uniform vec3 u_ground;
uniform vec3 u_emissive;
uniform float u_alpha_cutoff;

in vec3 v_normal;
in vec4 v_color;

out vec4 o_color;

#ifdef COLOR_UV
uniform sampler2D u_color_map;
in vec2 v_color_uv;
#endif
#ifdef EMISSIVE_UV
uniform sampler2D u_emissive_map;
in vec2 v_emissive_uv;
#endif

vec3 incoming_light() {
    vec3 normal = v_normal / max(length(v_normal), 1e-10);
    normal = gl_FrontFacing ? normal : -normal;
    return u_sun * max(dot(normal, u_to_sun), 0.0) + mix(u_ground, u_sky, normal.y * 0.5 + 0.5);
}

void main() {
    vec4 color = v_color;
#ifdef COLOR_UV
    color *= texture(u_color_map, v_color_uv);
#endif
    vec3 emitted = u_emissive;
#ifdef EMISSIVE_UV
    emitted *= texture(u_emissive_map, v_emissive_uv).rgb;
#endif

#ifdef CUTOUT
    if (color.a < u_alpha_cutoff) {
        discard;
    }
#endif
#ifndef BLENDED
    color.a = 1.0;
#endif
#ifdef LIT
    color.rgb = color.rgb * incoming_light() + emitted;
#endif
    o_color = color;
}
