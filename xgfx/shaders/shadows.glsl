// The share of the sun that reaches a point.

#ifdef XE_CASCADES
uniform sampler2DShadow u_shadow_map;
uniform mat3 u_shadow_rotation;
uniform float u_shadow_texel;
// For each: its scale and its texel's size in metres, its offset, and its place in the map.
uniform vec4 u_cascades[3 * XE_CASCADES];

// Four filtered comparisons make a tent over three texels each way.
float xe_filtered_shadow(vec3 place) {
    vec3 apart = vec3(0.5, -0.5, 0.0) * u_shadow_texel;
    return 0.25 * (texture(u_shadow_map, place + apart.xxz) + texture(u_shadow_map, place + apart.xyz) +
                   texture(u_shadow_map, place + apart.yxz) + texture(u_shadow_map, place + apart.yyz));
}

// From the finest cascade that holds the point, going over to the next at its rim.
float xe_sunlight(vec3 position, vec3 normal) {
    vec3 point = u_shadow_rotation * position;
    vec3 outwards = u_shadow_rotation * normal;
    vec4 finer = vec4(0.0);  // A place in the map, and its share.
    vec4 coarser = vec4(0.0);
    for (int index = XE_CASCADES - 1; index >= 0; --index) {
        vec4 scale = u_cascades[3 * index];
        vec4 area = u_cascades[3 * index + 2];
        vec3 local = (point + outwards * scale.w) * scale.xyz + u_cascades[3 * index + 1].xyz;
        float share = min((0.98 - max(abs(local.x), abs(local.y))) * 10.0, 1.0);
        if (share > 0.0 && abs(local.z) < 1.0) {
            coarser = finer;
            finer = vec4(local.xy * area.zw + area.xy, local.z * 0.5 + 0.5, share);
        }
    }
    float beyond = 1.0;
#if XE_CASCADES > 1
    if (finer.w < 1.0) {
        beyond = mix(1.0, xe_filtered_shadow(coarser.xyz), coarser.w);
    }
#endif
    return mix(beyond, xe_filtered_shadow(finer.xyz), finer.w);
}
#else
float xe_sunlight(vec3 position, vec3 normal) {
    return 1.0;
}
#endif
