// What the shaders share that work on a finished picture. Its colours are premultiplied.

#include "tone_curve.glsl"

// Turns NaN and what is negative into 0, and limits the rest. It tests the bits, since a driver may
// compile `isnan` away.
vec4 xe_finite(vec4 color) {
    bvec4 is_bad = greaterThan(floatBitsToUint(color), uvec4(0x7F800000u));
    return min(mix(color, vec4(0.0), is_bad), xe_brightest);
}

// Reads a texel, or the nearest one inside the texture.
vec4 xe_texel(sampler2D map, ivec2 place) {
    return texelFetch(map, clamp(place, ivec2(0), textureSize(map, 0) - 1), 0);
}

float xe_peak(vec3 color) {
    return max(max(color.r, color.g), color.b);
}

float xe_luminance(vec3 color) {
    return dot(color, vec3(0.2126, 0.7152, 0.0722));
}

// Turns a depth buffer's value into metres along the way that the camera looks. `planes` has the
// near plane, the far plane, and 1 for a perspective.
float xe_metres(float depth, vec3 planes) {
    return planes.z > 0.0 ? planes.x * planes.y / mix(planes.y, planes.x, depth)
                          : mix(planes.x, planes.y, depth);
}

vec3 xe_to_srgb(vec3 color) {
    return mix(1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, 12.92 * color,
               lessThan(color, vec3(0.0031308)));
}

vec3 xe_from_srgb(vec3 color) {
    return mix(pow((color + 0.055) / 1.055, vec3(2.4)), color / 12.92,
               lessThan(color, vec3(0.04045)));
}

// Rounds a colour to one of the two nearest 8-bit sRGB values, so that their mean is the colour.
// The threshold is interleaved gradient noise (Jimenez, 2014).
vec3 xe_dithered(vec3 color) {
    float noise = fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
    return xe_from_srgb(floor(255.0 * xe_to_srgb(color) + mix(0.001, 0.999, noise)) / 255.0);
}
