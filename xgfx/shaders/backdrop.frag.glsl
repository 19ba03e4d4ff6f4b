// Copies a picture, or halves it under a tent filter.

#include "tone_curve.glsl"

uniform sampler2D u_color;
uniform float u_spread;  // In its texels.

in vec2 v_uv;

out vec4 o_color;

void main() {
    vec4 apart = vec4(1.0, 1.0, 1.0, -1.0) * u_spread / vec2(textureSize(u_color, 0)).xyxy;
    vec4 sum = texture(u_color, v_uv + apart.xy) + texture(u_color, v_uv - apart.xy) +
               texture(u_color, v_uv + apart.zw) + texture(u_color, v_uv - apart.zw);
    o_color = any(isnan(sum)) ? vec4(0.0) : min(sum * 0.25, xe_brightest);
}
