// Follows a ray over the screen until it meets the depth buffer. It skips whole blocks of pixels
// whose range of depths it misses, and so finds the very pixel in few steps (Uludag, "Hi-Z
// Screen-Space Cone-Traced Reflections", GPU Pro 5, 2014).

uniform sampler2D u_color;
uniform sampler2D u_depth_ranges;  // Level 0 has blocks of 2 x 2 pixels.
uniform int u_range_levels;
uniform float u_max_distance;
uniform float u_thickness;

const int most_steps = 100;
const float edge_fade = 0.08;  // As a share of the screen.

// Takes a share of a line on the screen to the share of that line in space.
float unprojected_share(float share, vec2 clip_w) {
    return share * clip_w.x / mix(clip_w.y, clip_w.x, share);
}

vec2 depth_range_of(ivec2 cell, int level) {
    if (level > 0) {
        return texelFetch(u_depth_ranges, cell, level - 1).xy;
    }
    float stored = texelFetch(u_depth, cell, 0).r;
    return vec2(stored < 1.0 ? xe_depth_of(stored) : 1e30);
}

// It fades out before the ray leaves the screen or gets too long, so that nothing pops.
Hit hit_on_screen(ivec2 pixel, float travelled) {
    vec2 uv = (vec2(pixel) + 0.5) / xe_screen_size();
    vec2 inside = smoothstep(0.0, edge_fade, min(uv, 1.0 - uv));
    float trust = inside.x * inside.y * (1.0 - smoothstep(0.75, 1.0, travelled / u_max_distance));
    return Hit(vec4(xe_light_at(u_color, pixel).rgb, 1.0) * trust, travelled);
}

Hit march(Ray ray) {
    float reach = min(u_max_distance, 1e5);
    if (xe_has_perspective() && ray.way.z > 0.0) {
        reach = min(reach, -0.95 * ray.origin.z / ray.way.z);
    }
    vec3 end = ray.origin + ray.way * reach;
    vec2 depths = -vec2(ray.origin.z, end.z);
    vec2 clip_w = vec2(xe_clip_w(depths.x), xe_clip_w(depths.y));
    vec2 from = xe_place_on_screen(ray.origin);
    vec2 span = xe_place_on_screen(end) - from;
    vec2 ahead = step(0.0, span);
    vec2 signs = 2.0 * ahead - 1.0;
    vec2 per_pixel = signs / max(abs(span), 1e-6);
    vec2 nudged = from + signs * 0.01;  // So that a cell's border counts as the next cell.

    int level = 0;
    float entry = 1.5 / max(length(span), 1e-6);
    for (int count = 0; count < most_steps && entry < 1.0; ++count) {
        ivec2 pixel = ivec2(floor(nudged + span * entry));
        if (!xe_is_inside(pixel, textureSize(u_depth, 0))) {
            break;
        }
        ivec2 cell = pixel >> level;
        vec2 exits = ((vec2(cell) + ahead) * float(1 << level) - from) * per_pixel;
        float exit = min(min(exits.x, exits.y), 1.0);
        vec2 shares = vec2(unprojected_share(entry, clip_w), unprojected_share(exit, clip_w));
        vec2 crossed = mix(depths.xx, depths.yy, shares);
        vec2 range = depth_range_of(cell, level);
        // A slanted surface is a staircase of pixels, and the ray must not slip between its steps.
        float back = range.y + u_thickness + 3.0 * xe_pixel_size(range.y);
        bool overlaps = max(crossed.x, crossed.y) >= range.x && min(crossed.x, crossed.y) <= back;
        if (overlaps && level > 0) {
            --level;
        } else if (overlaps && dot(normal_at(pixel), ray.way) < 0.0) {
            return hit_on_screen(pixel, reach * shares.x);
        } else {
            entry = exit;
            bool leaves_parent = ivec2(floor(nudged + span * entry)) >> (level + 1) != cell >> 1;
            level = min(level + int(leaves_parent), u_range_levels);
        }
    }
    return no_hit;
}
