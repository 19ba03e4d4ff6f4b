// The mean of what a pixel shows at random moments while the shutter is open. For each moment it looks
// for the surfaces that are over the pixel then, and takes the nearest. It finds them by going back along
// its own streak and along those of its tile (Bowles et al., "Iterative Image Warping", 2012).

#include "screen_space.glsl"

uniform sampler2D u_color;
uniform sampler2D u_streaks;
uniform sampler2D u_tiles;
uniform float u_tile_size;

out vec4 o_color;

const float most_moments = 24.0;

// A pixel of the picture, with its surface's streak and depth.
struct Source {
    ivec2 pixel;
    vec2 streak;
    float depth;
};

Source source_at(vec2 offset) {
    ivec2 pixel = clamp(ivec2(floor(gl_FragCoord.xy + offset)), ivec2(0), textureSize(u_streaks, 0) - 1);
    vec3 texel = texelFetch(u_streaks, pixel, 0).xyz;
    return Source(pixel, texel.xy, texel.z);
}

bool is_like(vec2 streak, vec2 other) {
    return distance(streak, other) <= 0.25 * length(streak) + 0.25;
}

// What the pixel's own surface brings to it. The picture does not show what that surface uncovers,
// nor its parts that are hidden, so the nearest pixels of each stand in.
Source own_source(Source own, float time) {
    Source source = source_at(-own.streak * time);
    if (is_like(own.streak, source.streak) || source.depth >= own.depth) {
        return source;
    }
    source = source_at(own.streak * time);
    if (is_like(own.streak, source.streak)) {
        return source;
    }
    return own;
}

// Looks for another surface that is over the pixel at that time, and moves about as `guess` does.
void look_along(inout Source nearest, vec2 own_streak, vec2 guess, float time) {
    vec2 streak = source_at(-guess * time).streak;
    if (!is_like(own_streak, streak)) {
        Source source = source_at(-streak * time);
        if (is_like(streak, source.streak) && source.depth <= nearest.depth) {
            nearest = source;
        }
    }
}

void main() {
    Source own = source_at(vec2(0.0));
    vec4 guesses = texelFetch(u_tiles, own.pixel / int(u_tile_size), 0);
    float longest = length(guesses.xy);
    if (longest < 1.0) {
        o_color = texelFetch(u_color, own.pixel, 0);
        return;
    }
    // One moment in each of equal parts of the time, placed by Jimenez's interleaved gradient noise.
    float moments = clamp(ceil(longest), 8.0, most_moments);
    float jitter = fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
    bool has_second = length(guesses.zw) >= 1.0 && !is_like(guesses.xy, guesses.zw);
    vec4 sum = vec4(0.0);
    for (float moment = 0.0; moment < moments; ++moment) {
        float time = (moment + jitter) / moments - 0.5;
        Source nearest = own_source(own, time);
        look_along(nearest, own.streak, guesses.xy, time);
        if (has_second) {
            look_along(nearest, own.streak, guesses.zw, time);
        }
        sum += xe_light_at(u_color, nearest.pixel);
    }
    o_color = sum / moments;
}
