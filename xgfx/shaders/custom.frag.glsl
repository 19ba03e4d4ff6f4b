// Runs the source of a game's `FullscreenPass`. docs/effects.md promises the names that it may use.

#include "post_effect.glsl"

uniform sampler2D u_color;
uniform sampler2D u_depth;
uniform sampler2D u_image;
uniform vec4 u_parameters[16];
uniform vec3 u_planes;
uniform vec3 u_eye;
uniform mat3 u_axes;
uniform vec2 u_half_size;  // Of the picture, in metres, one metre from the camera.
uniform float u_time;

in vec2 v_uv;

out vec4 o_color;

struct Pixel {
    vec2 uv;
    vec2 size;
    vec4 color;
    float depth;
    vec3 position;
    float time;
};

vec4 scene_color(vec2 uv) {
    return xe_finite(textureLod(u_color, uv, 0.0));
}

float scene_raw_depth(vec2 uv) {
    return textureLod(u_depth, uv, 0.0).r;
}

float scene_depth(vec2 uv) {
    return xe_metres(scene_raw_depth(uv), u_planes);
}

#include "source"

void main() {
    float depth = scene_depth(v_uv);
    vec2 sideways = (v_uv - 0.5) * vec2(2.0, -2.0) * u_half_size * (u_planes.z > 0.0 ? depth : 1.0);
    vec4 color = xe_finite(texelFetch(u_color, ivec2(gl_FragCoord.xy), 0));
    vec4 shaded = shade_pixel(Pixel(v_uv, 1.0 / vec2(textureSize(u_color, 0)), color, depth,
                                    u_eye + u_axes * vec3(sideways, -depth), u_time));
    o_color = xe_finite(shaded);
}
