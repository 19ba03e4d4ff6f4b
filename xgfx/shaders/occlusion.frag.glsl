// The share of its surroundings that a surface sees, for every other pixel of every other row. It
// finds the horizons in slices round the way to the eye, and integrates the cosine between them in
// closed form (Jimenez et al., "Practical Realtime Strategies for Accurate Indirect Occlusion", 2016).

#include "screen_space.glsl"

uniform float u_radius;

layout(location = 0) out vec4 o_visibility;
layout(location = 1) out vec4 o_guide;  // For bilateral_blur.frag.glsl.

const float slices = 2.0;
const float steps = 8.0;

struct Point {
    ivec2 pixel;
    vec3 position;
    vec3 normal;
    vec3 to_eye;
    float reach;  // In pixels.
};

// The way to the next pixel along the surface. Stored depth is linear over a plane, which tells on
// which side the surface goes on.
vec3 tangent_along(ivec2 axis, ivec2 pixel, float stored, vec3 position) {
    float after = xe_stored_depth(pixel + axis);
    float before = xe_stored_depth(pixel - axis);
    float bend_after = abs(after - stored + (after - xe_stored_depth(pixel + 2 * axis)));
    float bend_before = abs(before - stored + (before - xe_stored_depth(pixel - 2 * axis)));
    return normalize(bend_after < bend_before ? xe_position_of(pixel + axis, after) - position
                                              : position - xe_position_of(pixel - axis, before));
}

// The light from between the way to the eye and `angle`, in a slice whose normal is at `tilt`.
float arc_light(float angle, float tilt) {
    return 0.25 * (cos(tilt) + 2.0 * angle * sin(tilt) - cos(2.0 * angle - tilt));
}

// The light that is lost in the half of a slice that goes that way over the screen.
float hidden_light(Point point, vec2 way, float tilt, float jitter) {
    float radius = point.reach * xe_pixel_size(-point.position.z);
    float open = -sin(tilt);
    float horizon = open;  // As the cosine of its angle from the way to the eye.
    for (float index = 0.0; index < steps; ++index) {
        float share = (index + jitter) / steps;
        ivec2 pixel = point.pixel + ivec2(round(way * (1.0 + share * share * point.reach)));
        float stored = xe_stored_depth(pixel);
        vec3 apart = xe_position_of(pixel, stored) - point.position;
        float gap = length(apart);
        // What is far in front casts no halo, and a plane does not hide itself through rounding.
        float weight = (1.0 - smoothstep(0.6 * radius, radius, gap)) *
                       smoothstep(0.03, 0.1, dot(apart, point.normal) / gap);
        horizon = max(horizon, mix(open, dot(apart, point.to_eye) / gap, stored < 1.0 ? weight : 0.0));
    }
    return horizon > open ? arc_light(tilt + 0.5 * xe_pi, tilt) - arc_light(acos(min(horizon, 1.0)), tilt) : 0.0;
}

void main() {
    ivec2 pixel = 2 * ivec2(gl_FragCoord.xy);
    float stored = xe_stored_depth(pixel);
    o_visibility = vec4(1.0);
    o_guide = vec4(0.0);
    if (stored == 1.0) {
        return;
    }
    // The normal is that of the geometry, since a mapped one would have a plane hide itself.
    vec3 position = xe_position_of(pixel, stored);
    vec3 normal = cross(tangent_along(ivec2(0, 1), pixel, stored, position),
                        tangent_along(ivec2(1, 0), pixel, stored, position));
    vec3 to_eye = xe_way_to_eye(position);
    Point point = Point(pixel, position, normalize(normal + to_eye * 1e-12), to_eye,
                        clamp(u_radius / xe_pixel_size(-position.z), 1e-3, 0.5 * xe_screen_size().y));

    float index = xe_interleaved_index(ivec2(gl_FragCoord.xy));
    float hidden = 0.0;
    for (float slice = 0.0; slice < slices; ++slice) {
        float angle = (slice + (index + 0.5) / 16.0) * xe_pi / slices;
        vec2 way = vec2(cos(angle), sin(angle));
        vec3 across = vec3(way.x, -way.y, 0.0);
        across = normalize(across - to_eye * dot(across, to_eye));
        vec2 in_slice = vec2(dot(point.normal, across), max(dot(point.normal, to_eye), 1e-4));
        float tilt = atan(in_slice.x, in_slice.y);
        float jitter = (mod(index, 4.0) * 4.0 + floor(index / 4.0) + 0.5 * slice) / 16.0;
        hidden += length(in_slice) * (hidden_light(point, way, tilt, jitter) + hidden_light(point, -way, -tilt, jitter));
    }
    o_visibility = vec4(1.0 - hidden / slices);
    o_guide = vec4(xe_pack_view_normal(point.normal), 1.0, 0.0);
}
