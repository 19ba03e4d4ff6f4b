// Hands a signed change of colour to the blender, which adds it to every sample of the pixel.

uniform sampler2D u_correction;

out vec4 o_color;

void main() {
    o_color = vec4(texelFetch(u_correction, ivec2(gl_FragCoord.xy), 0).rgb, 0.0);
}
