// Grades a view's exposed light, fits it to the screen, and passes its depth on.

#include "post_effect.glsl"

uniform sampler2D u_color;
uniform sampler2D u_depth;
uniform vec3 u_filter;
uniform float u_contrast;
uniform float u_saturation;
uniform vec3 u_lift;
uniform vec3 u_gamma;
uniform vec3 u_gain;
uniform sampler2D u_table;

in vec2 v_uv;

out vec4 o_color;

// Khronos PBR Neutral (2024). It takes off the 4% that a dielectric reflects, so that a lit
// material shows its base colour, and compresses what is above 0.76.
vec3 neutral_curve(vec3 color) {
    const float reflected = 0.04;
    const float knee = 0.8 - reflected;
    float least = min(min(color.r, color.g), min(color.b, 2.0 * reflected));
    color -= least - least * least / (4.0 * reflected);
    float peak = max(xe_peak(color), knee);
    float shown = 1.0 - (1.0 - knee) * (1.0 - knee) / (peak + 1.0 - 2.0 * knee);
    return mix(vec3(shown), color * (shown / peak), 1.0 / (1.0 + 0.15 * (peak - shown)));
}

// Stephen Hill's fit of the ACES rendering and sRGB output transforms. The light is divided by 0.6
// first, as in three.js, which keeps middle grey near where it was.
vec3 filmic_curve(vec3 color) {
    const mat3 to_aces = mat3(0.59719, 0.07600, 0.02840,
                              0.35458, 0.90834, 0.13383,
                              0.04823, 0.01566, 0.83777);
    const mat3 from_aces = mat3(1.60475, -0.10208, -0.00327,
                                -0.53108, 1.10813, -0.07276,
                                -0.07367, -0.00605, 1.07602);
    vec3 x = to_aces * color / 0.6;
    return from_aces * ((x * (x + 0.0245786) - 0.000090537) /
                        (x * (0.983729 * x + 0.4329510) + 0.238081));
}

vec3 graded_light(vec3 color) {
    const float middle_grey = 0.18;
    color = min(color * u_filter, xe_brightest);
    color = min(middle_grey * pow(color / middle_grey, vec3(u_contrast)), xe_brightest);
    return max(mix(vec3(xe_luminance(color)), color, u_saturation), 0.0);
}

// The hardware blends red and green within a square, and blue is blended here between two.
vec3 looked_up(vec3 encoded) {
    float side = float(textureSize(u_table, 0).y);
    vec3 cell = encoded * (side - 1.0);
    float square = min(floor(cell.b), side - 2.0);
    vec2 place = (cell.rg + vec2(square * side, 0.0) + 0.5) / vec2(side * side, side);
    return mix(textureLod(u_table, place, 0.0).rgb,
               textureLod(u_table, place + vec2(1.0 / side, 0.0), 0.0).rgb, cell.b - square);
}

vec3 graded_picture(vec3 color) {
    vec3 encoded = clamp(mix(u_lift, u_gain, pow(xe_to_srgb(color), 1.0 / u_gamma)), 0.0, 1.0);
#ifdef XE_TABLE
    encoded = clamp(looked_up(encoded), 0.0, 1.0);
#endif
    return xe_from_srgb(encoded);
}

void main() {
    // A sum of bright layers may have overflowed.
    vec4 color = xe_finite(texture(u_color, v_uv));
#if defined(XE_GRADING) || defined(XE_NEUTRAL) || defined(XE_FILMIC)
    // These are for whole colours, and must leave a clear pixel clear. One that glows covers more
    // than its alpha.
    float cover = clamp(max(color.a, xe_peak(color.rgb)), 1e-9, 1.0);
#else
    const float cover = 1.0;
#endif
    vec3 shown = color.rgb / cover;
#ifdef XE_GRADING
    shown = graded_light(shown);
#endif
#if defined(XE_TONE_CURVE)
    shown = xe_tone_curve(shown);
#elif defined(XE_NEUTRAL)
    shown = neutral_curve(shown);
#elif defined(XE_FILMIC)
    shown = filmic_curve(shown);
#endif
    shown = clamp(shown, 0.0, 1.0);
#ifdef XE_GRADING
    shown = graded_picture(shown);
#endif
    o_color = vec4(shown * cover, min(color.a, 1.0));
#ifdef XE_DITHER
    o_color.rgb = xe_dithered(o_color.rgb);
#endif
#ifdef XE_DEPTH
    gl_FragDepth = texture(u_depth, v_uv).r;
#endif
}
