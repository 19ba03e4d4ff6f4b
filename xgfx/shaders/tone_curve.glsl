// As in environment_shading.hpp.
const float xe_brightest = 60000.0;

// The brightest channel nears 1 along a hyperbola, and what it loses bleaches the others.
vec3 xe_tone_curve(vec3 color) {
    const float knee = 0.6;
    float peak = max(max(color.r, color.g), max(color.b, knee));
    float shown = 1.0 - (1.0 - knee) * (1.0 - knee) / (peak + 1.0 - 2.0 * knee);
    return mix(vec3(shown), color * (shown / peak), 1.0 / (1.0 + 0.2 * (peak - shown)));
}
