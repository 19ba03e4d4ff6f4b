// Goes between the pixels of a view and its view space, in which the camera is at the origin and
// looks down -Z. A depth is in metres along that way, unless it is called stored.

#include "packed_normal.glsl"

uniform sampler2D u_depth;
uniform mat4 u_projection;

const float xe_pi = 3.14159265;

bool xe_has_perspective() {
    return u_projection[2].w != 0.0;
}

vec2 xe_screen_size() {
    return vec2(textureSize(u_depth, 0));
}

bool xe_is_inside(ivec2 texel, ivec2 size) {
    return all(lessThan(uvec2(texel), uvec2(size)));
}

// It is 1 for the background, and off the screen.
float xe_stored_depth(ivec2 pixel) {
    return xe_is_inside(pixel, textureSize(u_depth, 0)) ? texelFetch(u_depth, pixel, 0).r : 1.0;
}

float xe_depth_of(float stored) {
    float clip = stored * 2.0 - 1.0;
    return xe_has_perspective() ? u_projection[3].z / min(clip + u_projection[2].z, -1e-9)
                                : (u_projection[3].z - clip) / u_projection[2].z;
}

float xe_clip_w(float depth) {
    return xe_has_perspective() ? depth : 1.0;
}

// The metres that a pixel spans at that depth.
float xe_pixel_size(float depth) {
    return 2.0 * xe_clip_w(depth) / (u_projection[1].y * xe_screen_size().y);
}

vec3 xe_position_of(ivec2 pixel, float stored) {
    float depth = xe_depth_of(stored);
    vec2 from_center = vec2(pixel) + 0.5 - 0.5 * xe_screen_size();
    return vec3(from_center * vec2(1.0, -1.0) * xe_pixel_size(depth), -depth);
}

vec3 xe_position_at(ivec2 pixel) {
    return xe_position_of(pixel, xe_stored_depth(pixel));
}

// In pixels from the top left corner.
vec2 xe_place_on_screen(vec3 position) {
    return 0.5 * xe_screen_size() + position.xy * vec2(1.0, -1.0) / xe_pixel_size(-position.z);
}

vec3 xe_way_to_eye(vec3 position) {
    return xe_has_perspective() ? normalize(-position) : vec3(0.0, 0.0, 1.0);
}

// Light that is safe to spread over other pixels: NaN becomes 0, and infinity a large number.
vec4 xe_light_at(sampler2D light, ivec2 pixel) {
    vec4 stored = texelFetch(light, pixel, 0);
    return mix(vec4(0.0), min(stored, 60000.0), greaterThan(stored, vec4(0.0)));
}

// Numbers the texels of each block of 4 x 4 from 0 to 15. Effects take other samples for each number,
// and bilateral_blur.frag.glsl brings the 16 together. The two digits in base 4 are orthogonal Latin
// squares, so that a surface of only one row or column still has samples from all over the range.
float xe_interleaved_index(ivec2 texel) {
    ivec2 place = texel & 3;
    return float(4 * (place.x ^ place.y) + (place.x ^ ivec4(0, 2, 3, 1)[place.y]));
}
