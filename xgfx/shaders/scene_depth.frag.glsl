// Copies a depth texture.

uniform sampler2D u_depth;

in vec2 v_uv;

void main() {
    gl_FragDepth = texture(u_depth, v_uv).r;
}
