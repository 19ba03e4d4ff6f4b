// Follows a ray over the screen until it meets the depth buffer. It skips whole blocks of pixels
// whose range of depths it misses, and so finds the very pixel in few steps (Uludag, "Hi-Z
// Screen-Space Cone-Traced Reflections", GPU Pro 5, 2014).

uniform sampler2D u_depth_ranges;  // Level 0 has blocks of 2 x 2 pixels.
uniform int u_range_levels;
uniform float u_max_distance;
uniform float u_thickness;

const int most_steps = 100;
const float edge_fade = 0.08;  // As a share of the screen.
const float least_facing = 0.4;

struct Contact {
    ivec2 pixel;
    float certainty;
    float travelled;
};

// Takes a share of a line on the screen to the share of that line in space.
float unprojected_share(float share, vec2 clip_w) {
    return share * clip_w.x / mix(clip_w.y, clip_w.x, share);
}

// A slanted surface is a staircase of pixels, and a ray must not slip between its steps.
float slack_at(float depth) {
    return xe_pixel_size(depth);
}

vec2 depth_range_of(ivec2 cell, int level) {
    if (level > 0) {
        return texelFetch(u_depth_ranges, cell, level - 1).xy;
    }
    float stored = texelFetch(u_depth, cell, 0).r;
    return vec2(stored < 1.0 ? xe_depth_of(stored) : 1e30);
}

// A glint that one of a rough surface's rays happens on would show as a bright block. So a pixel may not
// be much brighter than all that are near it.
vec3 without_glint(vec3 light, ivec2 pixel) {
    const float harmless = 2.0;
    if (all(lessThan(light, vec3(harmless)))) {
        return light;
    }
    vec3 near = vec3(0.0);
    for (int corner = 0; corner < 4; ++corner) {
        ivec2 other = pixel + 4 * ivec2(corner & 1, corner >> 1) - 2;
        near = max(near, xe_light_at(u_color, clamp(other, ivec2(0), textureSize(u_color, 0) - 1)).rgb);
    }
    return min(light, harmless + 2.0 * near);
}

// How sure it is that a ray which is `behind` metres beyond a pixel has hit what that shows. If that is
// more than the slack, the ray has gone in by an unseen side. A surface that turns away from the eye is
// likely to go on behind its silhouette.
float certainty_of_hit(Ray ray, ivec2 pixel, float behind) {
    vec3 position = xe_position_at(pixel);
    vec3 normal = xe_finish_at(pixel).normal;
    float under = behind * max(dot(normal, xe_way_to_eye(position)), least_facing) - slack_at(-position.z);
    return dot(normal, ray.way) < 0.0 ? 1.0 - smoothstep(0.0, 1.0, under / u_thickness) : 0.0;
}

Hit hit_on_screen(Ray ray, Contact contact, vec2 heading) {
    if (contact.certainty == 0.0) {
        return no_hit;
    }
    // A silhouette's own pixels have some of the background's colour, which must not be drawn out.
    ivec2 pixel = contact.pixel;
    ivec2 inwards = ivec2(round(2.0 * heading));
    float depth = xe_position_at(pixel).z;
    float step_before = abs(xe_position_at(pixel - inwards).z - depth);
    if (step_before > 1.5 * abs(xe_position_at(pixel + inwards).z - depth) + 2.0 * slack_at(-depth)) {
        pixel += inwards;
    }
    // It fades out before the ray leaves the screen or gets too long, so that nothing pops.
    vec2 uv = (vec2(pixel) + 0.5) / xe_screen_size();
    vec2 inside = smoothstep(0.0, edge_fade, min(uv, 1.0 - uv));
    float fade = inside.x * inside.y * (1.0 - smoothstep(0.75, 1.0, contact.travelled / u_max_distance));
    vec3 light = xe_light_at(u_color, pixel).rgb;
    light = ray.is_one_of_many ? without_glint(light, pixel) : light;
    return Hit(vec4(light, 1.0) * (contact.certainty * fade), contact.travelled);
}

// It goes on past a doubtful contact, through which a certain one then shows.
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

    Contact doubtful = Contact(ivec2(0), 0.0, 0.0);
    Contact certain = doubtful;
    float deepest = u_thickness / least_facing;  // It shrinks, so that no steps go on worse contacts.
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
        float back = range.y + deepest + slack_at(range.y) / least_facing;
        bool overlaps = max(crossed.x, crossed.y) >= range.x && min(crossed.x, crossed.y) <= back;
        if (overlaps && level > 0) {
            --level;
            continue;
        }
        if (overlaps) {
            float behind = min(crossed.x, crossed.y) - range.x;
            float certainty = certainty_of_hit(ray, pixel, behind);
            if (certainty > 0.98) {
                certain = Contact(pixel, 1.0, reach * shares.x);
                break;
            }
            if (certainty > doubtful.certainty) {
                doubtful = Contact(pixel, certainty, reach * shares.x);
                deepest = 0.5 * behind;
            }
        }
        entry = exit;
        bool leaves_parent = ivec2(floor(nudged + span * entry)) >> (level + 1) != cell >> 1;
        level = min(level + int(leaves_parent), u_range_levels);
    }
    Hit hit = hit_on_screen(ray, certain, normalize(span));
    merge(hit, hit_on_screen(ray, doubtful, normalize(span)));
    return hit;
}
