// The mean colour of all that was blended at a pixel, with their joint coverage as its alpha.

uniform sampler2D u_colors;
uniform sampler2D u_coverage;

in vec2 v_uv;

out vec4 o_color;

void main() {
    vec4 sum = min(texture(u_colors, v_uv), 65504.0);
    o_color = vec4(sum.rgb / max(sum.a, 1e-7), texture(u_coverage, v_uv).a);
}
