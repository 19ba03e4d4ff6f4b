// Reads what surface_outputs.glsl has written.

uniform sampler2D u_color;
uniform sampler2D u_diffuse;
uniform sampler2D u_mirrored;
uniform sampler2D u_reflectance;

struct xe_Finish {
    vec3 reflectance;
    vec3 normal;  // In view space.
    float roughness;
};

xe_Finish xe_finish_at(ivec2 pixel) {
    vec4 stored = xe_light_at(u_reflectance, pixel);
    vec3 parts = vec3(texelFetch(u_diffuse, pixel, 0).a, texelFetch(u_mirrored, pixel, 0).a, stored.a) /
                 xe_finish_weight(stored.rgb);
    return xe_Finish(stored.rgb, xe_unpack_view_normal(parts.xy), min(parts.z, 1.0));
}
