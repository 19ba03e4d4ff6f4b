// Reads a material's numbers and maps. material_table.hpp says what they are called.

#ifdef XE_TANGENTS
in vec4 v_tangent;
#endif

vec3 xe_unit(vec3 vector) {
    return vector * inversesqrt(max(dot(vector, vector), 1e-36));
}

#ifdef XE_NORMAL_MAP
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
    vec2 uv = XE_NORMAL_UV;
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
    vec3 stored = xe_unpack_normal(XE_NORMAL_MAP);
    return xe_unit((right * stored.x + up * stored.y) * u_normal_scale + normal * stored.z);
}
#endif

// `normal` is that of the front, and `side` is -1 on a back face.
Surface xe_read_material(vec3 normal, float side) {
    Surface surface = Surface(v_color, normal * side, u_emissive, u_metallic, u_roughness, 1.0);
#ifdef XE_COLOR_MAP
    surface.color *= XE_COLOR_MAP;
#endif
#ifdef XE_EMISSIVE_MAP
    surface.emissive *= XE_EMISSIVE_MAP.rgb;
#endif
#ifdef XE_METALLIC_ROUGHNESS_MAP
    vec4 finish = XE_METALLIC_ROUGHNESS_MAP;
    surface.roughness *= finish.g;
    surface.metallic *= finish.b;
#endif
#ifdef XE_OCCLUSION_MAP
    surface.occlusion = mix(1.0, XE_OCCLUSION_MAP.r, u_occlusion_strength);
#endif
#ifdef XE_NORMAL_MAP
    surface.normal = xe_mapped_normal(normal) * side;
#endif
    return surface;
}
