// Cuts each edge of a triangle of near ground into parts of a few pixels, and drops those out of view.

#include "terrain_subdivision.glsl"

layout(vertices = 3) out;

uniform float u_highest_lift;

in vec4 v_corner_position[];
in vec3 v_corner_normal[];
in vec4 v_corner_color[];
in vec4 v_corner_uvs[];
in vec3 v_corner_rest[];

out vec4 v_patch_position[];
out vec3 v_patch_normal[];
out vec4 v_patch_color[];
out vec4 v_patch_uvs[];
out vec3 v_patch_rest[];

// It gives the same bits from either end.
float xe_parts(vec3 start, vec3 end) {
    precise float parts = distance(start, end) * xe_density(xe_distance((start + end) * 0.5));
    return max(parts, 1.0);
}

// `side` is a plane of clip space.
bool xe_is_beyond(vec4 side) {
    float most = max(max(dot(side, gl_in[0].gl_Position), dot(side, gl_in[1].gl_Position)),
                     dot(side, gl_in[2].gl_Position));
    return most < -u_highest_lift * length((side * u_to_clip).xyz);
}

void main() {
    gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
    v_patch_position[gl_InvocationID] = v_corner_position[gl_InvocationID];
    v_patch_normal[gl_InvocationID] = v_corner_normal[gl_InvocationID];
    v_patch_color[gl_InvocationID] = v_corner_color[gl_InvocationID];
    v_patch_uvs[gl_InvocationID] = v_corner_uvs[gl_InvocationID];
    v_patch_rest[gl_InvocationID] = v_corner_rest[gl_InvocationID];
    if (gl_InvocationID == 0) {
        vec3 parts = vec3(xe_parts(v_corner_rest[1], v_corner_rest[2]),
                          xe_parts(v_corner_rest[2], v_corner_rest[0]),
                          xe_parts(v_corner_rest[0], v_corner_rest[1]));
        if (xe_is_beyond(vec4(1, 0, 0, 1)) || xe_is_beyond(vec4(-1, 0, 0, 1)) ||
            xe_is_beyond(vec4(0, 1, 0, 1)) || xe_is_beyond(vec4(0, -1, 0, 1))) {
            parts = vec3(0.0);
        }
        gl_TessLevelOuter[0] = parts.x;
        gl_TessLevelOuter[1] = parts.y;
        gl_TessLevelOuter[2] = parts.z;
        gl_TessLevelInner[0] = (parts.x + parts.y + parts.z) / 3.0;
    }
}
