// Places a vertex that is given in pixels.

uniform mat4 u_projection;

in vec3 a_position;
in vec2 a_uv0;
in vec4 a_color;

out vec2 v_uv;
out vec4 v_color;

void main() {
    v_uv = a_uv0;
    v_color = a_color;
    gl_Position = u_projection * vec4(a_position, 1.0);
}
