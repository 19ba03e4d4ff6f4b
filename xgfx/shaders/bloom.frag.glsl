// The three steps of bloom_pass.cpp.

#include "post_effect.glsl"

uniform sampler2D u_color;
uniform vec3 u_bright;  // The threshold, the limit and the strength.

out vec4 o_color;

// The part of a pixel's light that is scattered.
vec3 scattered(vec3 color) {
    float peak = max(xe_peak(color), 1e-6);
    return color * (clamp(peak - u_bright.x, 0.0, u_bright.y) * u_bright.z / peak);
}

#ifdef XE_EXTRACT
// Halves the picture with the filter 1 3 3 1. Each pixel is limited before it meets the others, and
// gives the same light wherever it is, so a moving spark's glow does not flicker.
void main() {
    const vec4 weights = vec4(1.0, 3.0, 3.0, 1.0) / 8.0;
    ivec2 corner = 2 * ivec2(gl_FragCoord.xy) - 1;
    vec3 sum = vec3(0.0);
    for (int y = 0; y < 4; ++y) {
        for (int x = 0; x < 4; ++x) {
            vec3 color = xe_finite(xe_texel(u_color, corner + ivec2(x, y))).rgb;
            sum += weights[x] * weights[y] * scattered(color);
        }
    }
    o_color = vec4(sum, 1.0);
}
#endif

#ifdef XE_RESAMPLE
uniform sampler2D u_source;
uniform vec3 u_filter;  // The source's texels to a pixel, and an outer tap's offset and weight.
uniform float u_alpha;

void main() {
    vec2 texel = 1.0 / vec2(textureSize(u_source, 0));
    vec3 weights = vec3(u_filter.z, 1.0 - 2.0 * u_filter.z, u_filter.z);
    vec3 sum = vec3(0.0);
    for (int y = 0; y < 3; ++y) {
        for (int x = 0; x < 3; ++x) {
            vec2 place = gl_FragCoord.xy * u_filter.x + vec2(x - 1, y - 1) * u_filter.y;
            sum += weights[x] * weights[y] * textureLod(u_source, place * texel, 0.0).rgb;
        }
    }
    o_color = vec4(sum, u_alpha);
}
#endif

#ifdef XE_COMBINE
uniform sampler2D u_glow;

void main() {
    o_color = xe_finite(texelFetch(u_color, ivec2(gl_FragCoord.xy), 0));
    vec2 place = 0.5 * gl_FragCoord.xy / vec2(textureSize(u_glow, 0));
    o_color.rgb += textureLod(u_glow, place, 0.0).rgb - scattered(o_color.rgb);
}
#endif
