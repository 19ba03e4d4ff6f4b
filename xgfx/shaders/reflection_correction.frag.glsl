// The change in a pixel's colour when what it mirrored gives way to what its rays have hit.

#include "screen_space.glsl"
#include "indirect_light.glsl"

uniform sampler2D u_hits;
uniform sampler2D u_occlusion;  // Alpha has the share of the mirrored light that is still there.
uniform bool u_occluded;
uniform float u_max_roughness;

out vec4 o_correction;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    xe_Finish finish = xe_finish_at(pixel);
    vec4 hit = xe_light_at(u_hits, pixel) * (1.0 - smoothstep(0.6, 1.0, finish.roughness / u_max_roughness));
    float left = u_occluded ? xe_light_at(u_occlusion, pixel).a : 1.0;
    vec3 change = finish.reflectance * hit.rgb - xe_light_at(u_mirrored, pixel).rgb * (left * hit.a);
    vec3 color = xe_light_at(u_color, pixel).rgb;
    o_correction = vec4(clamp(change, -color, 60000.0 - color), 0.0);
}
