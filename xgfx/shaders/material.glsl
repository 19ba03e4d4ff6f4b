// Reads a material's factors and maps. Each XE_*_UV that is defined names the UVs of a map.

uniform vec3 u_emissive;
uniform vec4 u_finish;  // Metallic, roughness, occlusion strength and normal scale.

uniform sampler2D u_color_map;
uniform sampler2D u_emissive_map;
uniform sampler2D u_metal_map;
uniform sampler2D u_occlusion_map;
uniform sampler2D u_normal_map;
uniform sampler2D u_baked_map;
uniform mat3 u_color_uv;
uniform mat3 u_emissive_uv;
uniform mat3 u_metal_uv;
uniform mat3 u_occlusion_uv;
uniform mat3 u_normal_uv;
uniform mat3 u_baked_uv;

#ifdef XE_TANGENTS
in vec4 v_tangent;
#endif

vec2 xe_uv(mat3 transform, vec2 uv) {
    return (transform * vec3(uv, 1.0)).xy;
}

vec3 xe_unit(vec3 vector) {
    return vector * inversesqrt(max(dot(vector, vector), 1e-36));
}

#ifdef XE_NORMAL_UV
vec3 xe_unpack_normal(vec4 texel) {
#ifdef XE_NORMALS_IN_RGB
    return texel.rgb * 2.0 - 1.0;
#else
#ifdef XE_NORMALS_IN_RG
    vec2 across = texel.rg * 2.0 - 1.0;
#else
    vec2 across = texel.ag * 2.0 - 1.0;
#endif
    return vec3(across, sqrt(max(1.0 - dot(across, across), 0.0)));
#endif
}

vec3 xe_mapped_normal(vec3 normal) {
    vec2 uv = xe_uv(u_normal_uv, XE_NORMAL_UV);
#ifdef XE_TANGENTS
    vec3 right = v_tangent.xyz;
    vec3 up = cross(normal, right) * v_tangent.w;
#else
    // The ways in which U and V grow, from how they change between pixels. V counts downwards.
    vec2 uv_x = dFdx(uv);
    vec2 uv_y = dFdy(uv);
    vec3 step_x = dFdx(v_position.xyz);
    vec3 step_y = dFdy(v_position.xyz);
    float side = sign(uv_x.x * uv_y.y - uv_y.x * uv_x.y);
    vec3 right = (step_x * uv_y.y - step_y * uv_x.y) * side;
    vec3 up = (step_x * uv_y.x - step_y * uv_x.x) * side;
#endif
    right = xe_unit(right - normal * dot(right, normal));
    up = xe_unit(up - normal * dot(up, normal));
    vec3 stored = xe_unpack_normal(texture(u_normal_map, uv));
    return xe_unit((right * stored.x + up * stored.y) * u_finish.w + normal * stored.z);
}
#endif

// `normal` is that of the front, and `side` is -1 on a back face.
Surface xe_read_material(vec3 normal, float side) {
    Surface surface = Surface(v_color, normal * side, u_emissive, u_finish.x, u_finish.y, 1.0);
#ifdef XE_COLOR_UV
    surface.color *= texture(u_color_map, xe_uv(u_color_uv, XE_COLOR_UV));
#endif
#ifdef XE_EMISSIVE_UV
    surface.emissive *= texture(u_emissive_map, xe_uv(u_emissive_uv, XE_EMISSIVE_UV)).rgb;
#endif
#ifdef XE_METAL_UV
    vec4 finish = texture(u_metal_map, xe_uv(u_metal_uv, XE_METAL_UV));
    surface.roughness *= finish.g;
    surface.metallic *= finish.b;
#endif
#ifdef XE_OCCLUSION_UV
    float open = texture(u_occlusion_map, xe_uv(u_occlusion_uv, XE_OCCLUSION_UV)).r;
    surface.occlusion = mix(1.0, open, u_finish.z);
#endif
#ifdef XE_NORMAL_UV
    surface.normal = xe_mapped_normal(normal) * side;
#endif
    return surface;
}
