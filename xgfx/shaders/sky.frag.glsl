#include "environment.glsl"

in vec3 v_way;

out vec4 o_color;

void main() {
    o_color = vec4(xe_exposed(xe_sky(normalize(v_way), 0.0)), 1.0);
}
