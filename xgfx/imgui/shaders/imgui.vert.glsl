// Places one of ImGui's vertices. ImGui's colours are meant to be mixed in sRGB, but the back buffer
// mixes light. So the colour goes on as the square root of its light, which is close to sRGB.

uniform mat4 u_projection;
uniform vec2 u_uv_scale;
uniform float u_mixes_light;  // 1, or 0 on a driver whose back buffer mixes in sRGB after all.

in vec2 a_position;
in vec2 a_uv0;
in vec4 a_color;

out vec2 v_uv;
out vec4 v_color;
out float v_faint_gain;

void main() {
    vec3 low = a_color.rgb / 12.92;
    vec3 high = pow((a_color.rgb + 0.055) / 1.055, vec3(2.4));
    v_color = vec4(sqrt(mix(low, high, step(0.04045, a_color.rgb))), a_color.a);
    // Mixing the roots c and b by a gives the light that mixing their squares gives by
    // a * mix(2b / (c + b), 1, a). That is exact for black, and else takes a dark background.
    v_faint_gain = mix(1.0, 0.4 / (dot(v_color.rgb, vec3(0.3, 0.6, 0.1)) + 0.2), u_mixes_light);
    v_uv = a_uv0 * u_uv_scale;
    gl_Position = u_projection * vec4(a_position, 0.0, 1.0);
}
