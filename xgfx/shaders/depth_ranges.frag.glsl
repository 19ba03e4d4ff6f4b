// One level of a pyramid that has the nearest and the farthest depth in each block of pixels. The
// background is in no range.

#include "screen_space.glsl"

uniform sampler2D u_finer;
uniform bool u_from_depth;

out vec4 o_range;

const vec2 empty_range = vec2(60000.0, -60000.0);

vec2 range_at(ivec2 texel) {
    if (!u_from_depth) {
        return texelFetch(u_finer, texel, 0).xy;
    }
    float stored = xe_stored_depth(texel);
    float depth = xe_depth_of(stored);
    // It is widened by what rounding to a half float may take away.
    return stored < 1.0 ? depth + abs(depth) * vec2(-0.001, 0.001) : empty_range;
}

void main() {
    vec2 range = empty_range;
    for (int corner = 0; corner < 4; ++corner) {
        vec2 part = range_at(2 * ivec2(gl_FragCoord.xy) + ivec2(corner & 1, corner >> 1));
        range = vec2(min(range.x, part.x), max(range.y, part.y));
    }
    o_range = vec4(range, 0.0, 0.0);
}
