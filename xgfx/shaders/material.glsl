// Reads a material's numbers and maps. material_table.hpp says what they are called.

#ifdef XE_TANGENTS
in vec4 v_tangent;
#endif

vec3 xe_unit(vec3 vector) {
    return vector * inversesqrt(max(dot(vector, vector), 1e-36));
}

// `encoding` is 0 for RGB, 1 for red and green, and 2 for alpha and green.
vec3 xe_unpack_normal(vec4 texel, int encoding) {
    vec2 across = (encoding == 2 ? texel.ag : texel.rg) * 2.0 - 1.0;
    return vec3(across, encoding == 0 ? texel.b * 2.0 - 1.0 : sqrt(max(1.0 - dot(across, across), 0.0)));
}

#if defined(XE_NORMAL_MAP) || defined(XE_CLEAR_COAT_NORMAL_MAP)
vec3 xe_mapped_normal(vec3 normal, vec2 uv, vec3 stored, float scale) {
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
    return xe_unit((right * stored.x + up * stored.y) * scale + normal * stored.z);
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
    surface.normal = xe_mapped_normal(normal, XE_NORMAL_UV, xe_unpack_normal(XE_NORMAL_MAP, XE_NORMAL_ENCODING), u_normal_scale) * side;
#endif
    return surface;
}

// The tint of a non-metal's reflection, and its strength.
vec4 xe_specular() {
    vec4 value = vec4(u_specular_color, u_specular);
#ifdef XE_SPECULAR_COLOR_MAP
    value.rgb *= XE_SPECULAR_COLOR_MAP.rgb;
#endif
#ifdef XE_SPECULAR_MAP
    value.a *= XE_SPECULAR_MAP.a;
#endif
    return value;
}

float xe_transmission() {
    float value = u_transmission;
#ifdef XE_TRANSMISSION_MAP
    value *= XE_TRANSMISSION_MAP.r;
#endif
    return value;
}

float xe_coat() {
    float value = u_clear_coat;
#ifdef XE_CLEAR_COAT_MAP
    value *= XE_CLEAR_COAT_MAP.r;
#endif
    return value;
}

float xe_coat_roughness() {
    float value = u_clear_coat_roughness;
#ifdef XE_CLEAR_COAT_ROUGHNESS_MAP
    value *= XE_CLEAR_COAT_ROUGHNESS_MAP.g;
#endif
    return value;
}

vec3 xe_coat_normal(Fragment fragment) {
#ifdef XE_CLEAR_COAT_NORMAL_MAP
    float side = gl_FrontFacing ? 1.0 : -1.0;
    vec3 stored = xe_unpack_normal(XE_CLEAR_COAT_NORMAL_MAP, XE_COAT_NORMAL_ENCODING);
    return xe_mapped_normal(fragment.normal * side, XE_CLEAR_COAT_NORMAL_UV, stored, u_clear_coat_normal_scale) * side;
#else
    return fragment.normal;
#endif
}
