uniform mat4 u_to_clip;

in vec3 a_position;

out vec3 v_way;

void main() {
    v_way = a_position;
    gl_Position = u_to_clip * vec4(a_position, 1.0);
}
