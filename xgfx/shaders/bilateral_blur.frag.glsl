// One axis of a blur that keeps to a surface, for interleaved sampling (Keller and Heidrich,
// "Interleaved Sampling", 2001). Its kernel is a tent of seven taps. Two taps that are four apart
// took the same samples, so at an edge either stands in for the other, and no pattern is left.

#include "screen_space.glsl"

uniform sampler2D u_values;
// The packed normal; the roughness, or 0 for a texel that takes no part; and the pixels between the
// taps of a wide blur, times the value's alpha.
uniform sampler2D u_guides;
uniform int u_pixels_per_texel;
uniform vec2 u_axis;
uniform bool u_wide;

layout(location = 0) out vec4 o_value;
layout(location = 1) out vec4 o_guide;

struct Center {
    ivec2 texel;
    vec3 position;
    vec3 normal;
    float roughness;
};

struct Sum {
    vec4 value;
    float stride;
    float weight;
};

void add_tap(inout Sum sum, Center center, float offset, float weight) {
    ivec2 texel = center.texel + ivec2(round(u_axis * offset));
    vec4 guide = xe_is_inside(texel, textureSize(u_guides, 0)) ? texelFetch(u_guides, texel, 0) : vec4(0.0);
    if (guide.z > 0.0) {
        vec3 apart = xe_position_at(texel * u_pixels_per_texel) - center.position;
        float off_plane = abs(dot(apart, center.normal)) / max(length(apart), 1e-9);
        weight *= 1.0 - smoothstep(0.25, 0.5, off_plane);
        weight *= smoothstep(0.7, 0.9, dot(center.normal, xe_unpack_view_normal(guide.xy)));
        weight *= 1.0 - smoothstep(0.1, 0.3, abs(guide.z - center.roughness));
        sum.value += texelFetch(u_values, texel, 0) * weight;
        sum.stride += guide.w * weight;
        sum.weight += weight;
    }
}

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    o_value = texelFetch(u_values, texel, 0);
    o_guide = texelFetch(u_guides, texel, 0);
    float stride = u_wide ? o_guide.w / max(o_value.a, 1e-4) : 1.0;
    if (o_guide.z == 0.0 || stride < 0.2) {
        return;
    }
    Center center = Center(texel, xe_position_at(texel * u_pixels_per_texel),
                           xe_unpack_view_normal(o_guide.xy), o_guide.z);
    Sum total = Sum(o_value, o_guide.w, 1.0);
    for (float phase = 1.0; phase < 4.0; ++phase) {
        Sum pair = Sum(vec4(0.0), 0.0, 0.0);
        add_tap(pair, center, phase * stride, 1.0 - phase / 4.0);
        add_tap(pair, center, (phase - 4.0) * stride, phase / 4.0);
        float scale = 1.0 / max(pair.weight, 0.1);
        total = Sum(total.value + pair.value * scale, total.stride + pair.stride * scale,
                    total.weight + pair.weight * scale);
    }
    o_value = total.value / total.weight;
    o_guide.w = total.stride / total.weight;
}
