// The four steps of depth_of_field_pass.cpp. A radius is that of a blur circle, in texels of the
// small copy. It is negative in front of the focus, so of two radii the lower is the nearer.

#include "post_effect.glsl"

uniform sampler2D u_color;
uniform sampler2D u_depth;
uniform sampler2D u_radii;
uniform bool u_multisampled;
uniform vec3 u_planes;
uniform vec3 u_lens;  // The distance of the focus, the scale of the radii, and the largest radius.
uniform int u_block;  // Pixels along a texel.
uniform int u_tile;   // Texels along a tile, which no circle reaches past.

layout(location = 0) out vec4 o_color;

// A circle of up to this radius stays in its own texel.
const float sharp = 0.5;

float radius_of(ivec2 pixel) {
    float depth = xe_texel(u_depth, pixel).r;
    if (u_multisampled) {
        // A pixel on an edge has some colour of the nearer surface, whichever depth it has kept.
        for (int other = 0; other < 9; ++other) {
            depth = min(depth, xe_texel(u_depth, pixel + ivec2(other % 3, other / 3) - 1).r);
        }
    }
    float metres = xe_metres(depth, u_planes);
    float radius = u_lens.y * (metres - u_lens.x) / (u_planes.z > 0.0 ? metres : 1.0);
    return clamp(radius, -u_lens.z, u_lens.z);
}

// Is 1 if what has the first radius is clearly nearer than what has the second, and 0 if it is not.
float in_front(float radius, float other) {
    return smoothstep(0.25, 0.75, other - radius);
}

#ifdef XE_SHRINK
layout(location = 1) out vec4 o_radius;

// A texel takes the radius of its nearest blurred pixel. Sharp pixels in front of that are left
// out, and so a sharp edge does not bleed into the background.
void main() {
    const float brightest = 100.0;  // Or the sun would burn out the whole of its circle.
    const float none = 1e9;
    float nearest = none;  // Of the blurred pixels.
    float sharp_radii = 0.0;
    float sharp_count = 0.0;
    vec4 sharp_sum = vec4(0.0);
    vec4 blurred_sum = vec4(0.0);
    for (int y = 0; y < u_block; ++y) {
        for (int x = 0; x < u_block; ++x) {
            ivec2 pixel = ivec2(gl_FragCoord.xy) * u_block + ivec2(x, y);
            float radius = radius_of(pixel);
            vec4 color = xe_finite(xe_texel(u_color, pixel));
            color.rgb *= brightest / max(xe_peak(color.rgb), brightest);
            if (abs(radius) > sharp) {
                nearest = min(nearest, radius);
                blurred_sum += color;
            } else {
                sharp_radii += radius;
                sharp_count += 1.0;
                sharp_sum += color;
            }
        }
    }
    float sharp_radius = sharp_radii / max(sharp_count, 1.0);
    float radius = nearest == none ? sharp_radius : nearest;
    float left_out = in_front(sharp_radius, radius);
    o_color = (blurred_sum + (1.0 - left_out) * sharp_sum) /
              (float(u_block * u_block) - left_out * sharp_count);
    o_radius = vec4(radius);
}
#endif

#ifdef XE_FIND_NEAREST
void main() {
    float nearest = 0.0;
    for (int y = 0; y < u_tile; ++y) {
        for (int x = 0; x < u_tile; ++x) {
            ivec2 texel = ivec2(gl_FragCoord.xy) * u_tile + ivec2(x, y);
            nearest = min(nearest, xe_texel(u_radii, texel).r);
        }
    }
    o_color = vec4(nearest);
}
#endif

#ifdef XE_GATHER
uniform sampler2D u_shrunk;
uniform sampler2D u_tiles;

layout(location = 1) out vec4 o_veil;
layout(location = 2) out vec4 o_veil_cover;

// The share of a circle's light that falls on a texel at some distance from its centre.
float share_of(float radius, float away) {
    radius = max(abs(radius), sharp);
    return clamp(radius + 0.5 - away, 0.0, 1.0) / (3.14159265 * (radius * radius + 1.0 / 12.0));
}

// What is level with this texel is averaged over the texel's own circle. Where that circle takes in
// something farther, the background shows through; the texel hides it, so the closest background
// stands in. What is nearer covers the texel by as much of its circle as falls here. The part of
// that which is in front of the focus is kept apart as a veil, since it lies over sharp pixels too.
void main() {
    ivec2 here = ivec2(gl_FragCoord.xy);
    float own = texelFetch(u_radii, here, 0).r;
    float reach = max(abs(own), sharp);
    for (int tile = 0; tile < 9; ++tile) {
        reach = max(reach, -xe_texel(u_tiles, here / u_tile + ivec2(tile % 3, tile / 3) - 1).r);
    }
    reach += 0.499;

    mat4 sums = mat4(0.0);  // Of what is level, farther, nearer, and in the veil.
    vec4 totals = vec4(0.0);
    float see_through = 0.0;
    for (int y = -int(reach); y <= int(reach); ++y) {
        int half_row = int(sqrt(reach * reach - float(y * y)));
        for (int x = -half_row; x <= half_row; ++x) {
            vec4 color = xe_texel(u_shrunk, here + ivec2(x, y));
            float radius = xe_texel(u_radii, here + ivec2(x, y)).r;
            float away = length(vec2(x, y));
            float front = in_front(radius, own);
            float behind = smoothstep(1.0, 2.0, radius - own);
            float seen = (1.0 - front) * share_of(own, away);
            float spread = front * share_of(radius, away);
            float past = away / max(abs(radius), sharp);  // In radii of its own circle.
            past *= past * past;
            vec4 weights = vec4(seen * (1.0 - behind), seen * behind / (1.0 + past * past),
                                radius < 0.0 ? vec2(0.0, spread) : vec2(spread, 0.0));
            sums += outerProduct(color, weights);
            totals += weights;
            see_through += seen * behind;
        }
    }
    vec4 under = (sums[0] + sums[1] / max(totals[1], 1e-20) * see_through) /
                 (totals[0] + see_through);
    o_color = sums[2] / max(totals[2], 1.0) + under * max(1.0 - totals[2], 0.0);
    o_veil = sums[3] / max(totals[3], 1.0);
    o_veil_cover = vec4(min(totals[3], 1.0));
}
#endif

#ifdef XE_COMBINE
uniform sampler2D u_blurred;
uniform sampler2D u_veil;
uniform sampler2D u_veil_cover;

// Blends the four nearest texels, but for those that are across a sharp edge from this pixel.
void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 color = xe_finite(texelFetch(u_color, pixel, 0));
    float own = radius_of(pixel);
    float block = float(u_block);
    float own_blur = clamp((abs(own) * block - 0.5) / (block - 0.5), 0.0, 1.0);

    vec2 place = gl_FragCoord.xy / block - 0.5;
    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (int corner = 0; corner < 4; ++corner) {
        ivec2 texel = ivec2(floor(place)) + ivec2(corner % 2, corner / 2);
        float radius = xe_texel(u_radii, texel).r;
        float nearer = min(own, radius);
        float across = abs(nearer) <= sharp ? in_front(nearer, max(own, radius)) : 0.0;
        vec2 closeness = 1.0 - abs(place - vec2(texel));
        float weight = closeness.x * closeness.y * max(1.0 - across, 1e-6);

        float blur = max(own_blur, abs(radius) > sharp ? in_front(radius, own) : 0.0);
        vec4 under = mix(color, xe_texel(u_blurred, texel), blur);
        sum += weight * (xe_texel(u_veil, texel) + (1.0 - xe_texel(u_veil_cover, texel).r) * under);
        total += weight;
    }
    o_color = sum / total;
}
#endif
