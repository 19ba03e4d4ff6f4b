// Tints a glyph or an image. The vertex shader explains the colour.

uniform sampler2D u_map;

in vec2 v_uv;
in vec4 v_color;
in float v_faint_gain;

out vec4 o_color;

void main() {
    float alpha = v_color.a * mix(v_faint_gain, 1.0, v_color.a);
    o_color = vec4(v_color.rgb * v_color.rgb, alpha) * texture(u_map, v_uv);
}
