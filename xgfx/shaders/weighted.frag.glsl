// The mean colour of all that was blended at a pixel, with their joint coverage as its alpha.

uniform sampler2D u_colors;
uniform sampler2D u_coverage;
uniform vec2 u_corner;

out vec4 o_color;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy - u_corner);
    vec4 sum = min(texelFetch(u_colors, pixel, 0), 65504.0);
    o_color = vec4(sum.rgb / max(sum.a, 1e-7), texelFetch(u_coverage, pixel, 0).a);
}
