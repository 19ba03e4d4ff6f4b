// The three steps of auto_exposure_pass.cpp.

#include "post_effect.glsl"

uniform sampler2D u_color;
uniform sampler2D u_gain;
uniform vec3 u_stops;  // The logarithms of the lowest gain, the highest gain and the target.

out vec4 o_color;

const int zones = 16;  // Along each side of the picture.

// In stops. It is the sum of two half floats, since one would round a frame's change away.
float stored_gain() {
    return dot(texelFetch(u_gain, ivec2(0), 0).xy, vec2(1.0));
}

#ifdef XE_METER
// Gives the mean gain that a zone's pixels ask for, and how much the zone counts. The middle of the
// picture counts most, and what is clear or wholly black does not count.
void main() {
    const int taps = 8;
    vec2 sum = vec2(0.0);
    for (int tap = 0; tap < taps * taps; ++tap) {
        vec2 inside = (vec2(tap % taps, tap / taps) + 0.5) / float(taps);
        vec2 place = (floor(gl_FragCoord.xy) + inside) / float(zones);
        vec4 color = xe_finite(textureLod(u_color, place, 0.0));
        float luminance = xe_luminance(color.rgb) / max(color.a, 1e-3);
        float weight = luminance > 0.0 ? color.a * (1.0 - 1.2 * distance(place, vec2(0.5))) : 0.0;
        // However bright or dark a pixel is, it asks for little more than the gain can do.
        float wanted = u_stops.z - log2(max(luminance, 1e-9));
        sum += weight * vec2(clamp(wanted, u_stops.x - 2.0, u_stops.y + 2.0), 1.0);
    }
    o_color = vec4(sum.x / max(sum.y, 1e-9), sum.y, 0.0, 1.0);
}
#endif

#ifdef XE_ADAPT
uniform sampler2D u_zones;
uniform vec2 u_progress;  // The share of its way that the gain goes now, downwards and upwards.

void main() {
    vec2 sum = vec2(0.0);
    for (int index = 0; index < zones * zones; ++index) {
        vec2 zone = texelFetch(u_zones, ivec2(index % zones, index / zones), 0).xy;
        sum += zone.y * vec2(zone.x, 1.0);
    }
    float gain = stored_gain();
    float goal = clamp(sum.y > 0.0 ? sum.x / sum.y : gain, u_stops.x, u_stops.y);
    gain = mix(gain, goal, goal < gain ? u_progress.x : u_progress.y);
    float coarse = round(gain * 64.0) / 64.0;
    o_color = vec4(coarse, gain - coarse, 0.0, 1.0);
}
#endif

#ifdef XE_EXPOSE
void main() {
    o_color = xe_finite(texelFetch(u_color, ivec2(gl_FragCoord.xy), 0));
    o_color.rgb = min(o_color.rgb * exp2(stored_gain()), xe_brightest);
}
#endif
