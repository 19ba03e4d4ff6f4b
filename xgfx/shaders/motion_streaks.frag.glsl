// For each pixel, the pixels that its surface goes while the shutter is open, and its depth. What has
// not been drawn as moving stands still in the world, so its motion follows from its depth.

#include "motion_vector.glsl"
#include "screen_space.glsl"

uniform sampler2D u_movers;  // As motion.glsl writes them.
uniform bool u_has_movers;
uniform mat4 u_view_to_previous_clip;
uniform float u_shutter;  // In frames.
uniform float u_longest;
// 1 with MSAA. A pixel on an edge then has some of the nearer surface's colour, and must go with it.
uniform int u_dilation;

out vec4 o_streak;

vec3 camera_motion(ivec2 pixel) {
    float stored = xe_stored_depth(pixel);
    vec4 position = vec4(xe_position_of(pixel, stored), 1.0);
    if (stored == 1.0 && xe_has_perspective()) {
        position.w = 0.0;  // The sky is infinitely far away.
    }
    return vec3(xe_motion_vector(u_projection * position, u_view_to_previous_clip * position), -position.z);
}

void main() {
    ivec2 center = ivec2(gl_FragCoord.xy);
    ivec2 first = max(center - u_dilation, 0);
    ivec2 last = min(center + u_dilation, textureSize(u_depth, 0) - 1);
    vec3 mover = vec3(0.0, 0.0, 1e30);
    ivec2 still = center;
    float still_depth = 2.0;
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            vec4 moving = u_has_movers ? texelFetch(u_movers, ivec2(x, y), 0) : vec4(0.0);
            float stored = texelFetch(u_depth, ivec2(x, y), 0).r;
            if (moving.a > 0.0) {
                mover = moving.z < mover.z ? moving.xyz : mover;
            } else if (stored < still_depth) {
                still = ivec2(x, y);
                still_depth = stored;
            }
        }
    }
    vec3 motion = camera_motion(still);
    // A pixel on a mover's edge may have its depth and not its motion, so movers win near ties.
    if (still_depth > 1.0 || mover.z < motion.z + 4.0 * xe_pixel_size(motion.z)) {
        motion = mover;
    }
    vec2 streak = motion.xy * xe_screen_size() * u_shutter;
    float size = length(streak);
    streak = size > 0.01 && size < 1e18 ? streak * min(u_longest / size, 1.0) : vec2(0.0);
    o_streak = vec4(streak, clamp(motion.z, -60000.0, 60000.0), 0.0);
}
