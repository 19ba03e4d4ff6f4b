// Copies an image into the decals' atlas, with each channel times the alpha unless it holds normals.

uniform sampler2D u_image;
uniform vec4 u_x_channel;  // Picks where a normal map has X, and is zero for a colour.

in vec2 v_uv;

out vec4 o_color;

void main() {
    vec4 texel = texture(u_image, v_uv);
    o_color = u_x_channel == vec4(0.0) ? vec4(texel.rgb * texel.a, texel.a) : vec4(dot(texel, u_x_channel), texel.g, 0.0, 1.0);
}
