// Shows a view's exposed light, and passes its depth on.

#include "tone_curve.glsl"

uniform sampler2D u_color;
uniform sampler2D u_depth;
uniform bool u_tone_curve;

in vec2 v_uv;

out vec4 o_color;

void main() {
    // A sum of bright layers may have overflowed.
    vec4 color = min(texture(u_color, v_uv), xe_brightest);
    if (u_tone_curve) {
        color.rgb = xe_tone_curve(color.rgb);
    }
    o_color = min(color, 1.0);
    gl_FragDepth = texture(u_depth, v_uv).r;
}
