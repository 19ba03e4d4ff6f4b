// Sums a block of texels up by two of their streaks: the longest, and the one that is least like both
// that and standing still. With the second, two things that pass each other are both blurred.

uniform sampler2D u_streaks;
uniform bool u_has_pairs;  // If not, only the first two channels are a streak.
uniform vec2 u_block;      // The texels that become one.
// The tiles that are taken in on each side, if their streaks reach this far.
uniform int u_margin;
uniform float u_tile_size;

out vec4 o_pair;

float novelty(vec2 streak, vec2 longest) {
    return min(dot(streak, streak), dot(streak - longest, streak - longest));
}

bool reaches(vec2 streak, vec2 tiles_away) {
    vec2 offset = tiles_away * u_tile_size;
    float time = clamp(dot(offset, streak) / max(dot(streak, streak), 1e-6), -0.5, 0.5);
    return u_margin == 0 || distance(offset, streak * time) < 1.5 * u_tile_size;
}

void consider(inout vec4 pair, vec2 streak, vec2 tiles_away) {
    if (reaches(streak, tiles_away)) {
        vec4 sorted = dot(streak, streak) > dot(pair.xy, pair.xy) ? vec4(streak, pair.xy) : vec4(pair.xy, streak);
        pair = vec4(sorted.xy, novelty(sorted.zw, sorted.xy) > novelty(pair.zw, sorted.xy) ? sorted.zw : pair.zw);
    }
}

void main() {
    ivec2 corner = ivec2(gl_FragCoord.xy) * ivec2(u_block);
    ivec2 first = max(corner - u_margin, 0);
    ivec2 end = min(corner + ivec2(u_block) + u_margin, textureSize(u_streaks, 0));
    vec4 pair = vec4(0.0);
    for (int y = first.y; y < end.y; ++y) {
        for (int x = first.x; x < end.x; ++x) {
            vec4 streaks = texelFetch(u_streaks, ivec2(x, y), 0);
            consider(pair, streaks.xy, vec2(ivec2(x, y) - corner));
            if (u_has_pairs) {
                consider(pair, streaks.zw, vec2(ivec2(x, y) - corner));
            }
        }
    }
    o_pair = pair;
}
