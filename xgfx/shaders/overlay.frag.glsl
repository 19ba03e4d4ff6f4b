// Tints a glyph or an image. Plain fills read a white corner of the glyph atlas.

uniform sampler2D u_map;

in vec2 v_uv;
in vec4 v_color;

out vec4 o_color;

void main() {
    o_color = v_color * texture(u_map, v_uv);
}
