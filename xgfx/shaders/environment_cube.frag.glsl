// Fills one face of a level of a cube: from a finer cube under a tent filter, or with the shares of
// the gradient's three colours.

#define XE_SKY_GRADIENT
#include "environment.glsl"

uniform mat3 u_face;     // Takes (u, v, 1), with u and v from -1 to 1, to a direction.
uniform float u_spread;  // In the same units.
uniform samplerCube u_source;
uniform float u_level;  // Negative for the gradient.

in vec2 v_uv;

out vec4 o_color;

vec3 xe_seen(vec2 offset) {
    vec3 way = u_face * vec3(v_uv * 2.0 - 1.0 + offset * u_spread, 1.0);
    vec3 light = u_level < 0.0 ? xe_sky(normalize(way), 0.0) : textureLod(u_source, way, u_level).rgb;
    return any(isnan(light)) ? vec3(0.0) : min(light, xe_brightest);
}

void main() {
    o_color = vec4(0.25 * (xe_seen(vec2(1.0)) + xe_seen(vec2(-1.0)) + xe_seen(vec2(1.0, -1.0)) + xe_seen(vec2(-1.0, 1.0))), 1.0);
}
