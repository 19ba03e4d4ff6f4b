// Places a vertex once more, as it was in the last frame.

uniform mat4 u_previous_to_clip;  // From positions that are relative to the present eye.
uniform float u_previous_time;

out vec4 v_clip;
out vec4 v_previous_clip;

// The mesh is blown up by its outline's width, so that the outline moves with it.
void xe_emit_motion() {
    v_position.xyz += v_normal * u_outline_width;
    v_clip = u_to_clip * vec4(v_position.xyz, 1.0);
    gl_Position = v_clip;
    xe_previous = true;
    xe_Vertex previous = xe_placed(xe_posed_vertex(), u_previous_time);
    v_previous_clip = u_previous_to_clip * vec4(previous.position + previous.normal * u_outline_width, 1.0);
}
