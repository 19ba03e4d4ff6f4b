// A moving surface's motion vector, its depth, and whether it is what the picture shows there.

#include "motion_vector.glsl"

uniform sampler2D u_shown_depth;

in vec4 v_clip;
in vec4 v_previous_clip;

// With MSAA the picture's depth is from anywhere in the pixel, so the surface is pulled forward by
// what its own depth changes over one.
vec4 xe_output(Fragment fragment, Surface surface) {
    float nearest = gl_FragCoord.z - fwidth(gl_FragCoord.z) - 3e-7;
    bool shown = nearest <= texelFetch(u_shown_depth, ivec2(gl_FragCoord.xy), 0).r;
    return vec4(clamp(xe_motion_vector(v_clip, v_previous_clip), -1000.0, 1000.0), xe_depth(), float(shown));
}
